//! Typing rules that depend on the types of their operands.
//!
//! `a + b` may add numbers or join strings, and which it does may only show later in the program.
//! So a rule waits until the types that it needs are known.

use std::collections::HashMap;

use gridfall_grid::pluralize;

use super::tree::Operator;
use super::types::{Length, Type, TypeId, Types};
use super::unsupported::unsupported;
use crate::error::{Checked, CompileErrorKind};
use crate::source::Span;

#[derive(Clone, Debug)]
pub enum Constraint {
    /// An `int` or a `bool`.
    Number(TypeId),
    Text(TypeId),
    /// A string or a list.
    Sequence(TypeId),
    /// A number or a string.
    NumberOrText(TypeId),
    /// A value that a variable or a list can hold.
    Storable(TypeId),
    /// A value that a function can return, or a conditional expression can give.
    NotIterator(TypeId),
    /// A value that `str` converts.
    Printable(TypeId),
    /// An element of a list that is printed. If it is a string, it is held on the heap.
    Quoted(TypeId),
    Comparable(TypeId, TypeId),
    Binary {
        operator: Operator,
        left: TypeId,
        right: TypeId,
        result: TypeId,
    },
    /// The target of an augmented assignment, which changes a list in place.
    Updated(Operator, TypeId),
    /// What a loop over `iterable` gives.
    Item {
        iterable: TypeId,
        item: TypeId,
    },
    Contains {
        item: TypeId,
        container: TypeId,
    },
    Unpack {
        whole: TypeId,
        parts: Vec<TypeId>,
    },
}

/// Whether a constraint has been applied, or which unknown type it needs.
enum Progress {
    Done,
    Needs(TypeId),
}

#[derive(Default)]
pub struct Solver {
    /// Those that have been applied are `None`.
    constraints: Vec<Option<(Constraint, Span)>>,
    /// The constraints that wait for each unknown root.
    waiting: HashMap<usize, Vec<usize>>,
    ready: Vec<usize>,
}

impl Solver {
    pub fn require(
        &mut self,
        types: &mut Types,
        constraint: Constraint,
        span: Span,
    ) -> Checked<()> {
        self.add(constraint, span);
        self.propagate(types)
    }

    /// Picks a type wherever a constraint still waits to relate several. No value has such a type,
    /// as for the elements of a list that stays empty, so any that fits will do.
    pub fn finish(&mut self, types: &mut Types) -> Checked<()> {
        self.propagate(types)?;
        for default in [default_to_list, default_operand] {
            let mut index = 0;
            while let Some(entry) = self.constraints.get(index) {
                if let Some((unknown, ty)) =
                    entry.as_ref().and_then(|(constraint, _)| default(constraint, types))
                {
                    let ty = types.add(ty);
                    types.unify(unknown, ty);
                }
                // A constraint that has made progress may need a second default.
                index += usize::from(types.changed.is_empty());
                self.propagate(types)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, constraint: Constraint, span: Span) {
        self.ready.push(self.constraints.len());
        self.constraints.push(Some((constraint, span)));
    }

    fn propagate(&mut self, types: &mut Types) -> Checked<()> {
        loop {
            for old in std::mem::take(&mut types.changed) {
                let root = types.root(old);
                let mut woken = self.waiting.remove(&old.0).unwrap_or_default();
                if *types.get(root) != Type::Unknown {
                    self.ready.extend(woken.into_iter().rev());
                    continue;
                }
                let waiting = self.waiting.entry(root.0).or_default();
                if waiting.len() < woken.len() {
                    std::mem::swap(waiting, &mut woken);
                }
                waiting.append(&mut woken);
            }
            let Some(index) = self.ready.pop() else { return Ok(()) };
            let Some((constraint, span)) = self.constraints[index].take() else { continue };
            let mut rules = Rules { types, span, implied: Vec::new() };
            let progress = rules.apply(&constraint)?;
            rules.implied.into_iter().for_each(|implied| self.add(implied, span));
            if let Progress::Needs(ty) = progress {
                self.waiting.entry(types.root(ty).0).or_default().push(index);
                self.constraints[index] = Some((constraint, span));
            }
        }
    }
}

/// The type that a waiting loop, index or unpacking needs, and a list type for it.
fn default_to_list(constraint: &Constraint, _: &Types) -> Option<(TypeId, Type)> {
    let (unknown, element) = match constraint {
        Constraint::Item { iterable, item } => (*iterable, *item),
        Constraint::Unpack { whole, parts } => (*whole, *parts.first()?),
        _ => return None,
    };
    Some((unknown, Type::List { element, is_resized: false }))
}

/// The operand that a waiting operator needs, and a type for it that suits the result.
fn default_operand(constraint: &Constraint, types: &Types) -> Option<(TypeId, Type)> {
    let Constraint::Binary { left, right, result, .. } = *constraint else { return None };
    let (unknown, other) =
        if *types.get(left) == Type::Unknown { (left, right) } else { (right, left) };
    let is_sequence = !types.get(result).is_number() && types.get(other).is_number();
    Some((unknown, if is_sequence { types.get(result).clone() } else { Type::Int }))
}

/// Makes two types the same, or reports that the value at `span` has the wrong one.
pub fn unify(types: &mut Types, expected: TypeId, found: TypeId, span: Span) -> Checked<()> {
    if types.unify(expected, found) {
        return Ok(());
    }
    let (expected, found) = (types.name(expected), types.name(found));
    let advice = match (expected.as_str(), found.as_str()) {
        ("int", "bool") => "write `int(…)` around it",
        ("bool", "int") => "compare it, as in `x != 0`, or use `0` and `1` throughout",
        _ => "each name, list and function keeps one type, so use another for this value",
    };
    Err(CompileErrorKind::TypeMismatch(format!("expected `{expected}`, found `{found}`: {advice}"))
        .at(span))
}

struct Rules<'a> {
    types: &'a mut Types,
    span: Span,
    /// Further constraints that the applied one implies.
    implied: Vec<Constraint>,
}

impl Rules<'_> {
    fn apply(&mut self, constraint: &Constraint) -> Checked<Progress> {
        use Constraint::*;
        let needed = match *constraint {
            Binary { operator, left, right, result } => {
                return self.binary(operator, left, right, result);
            }
            Comparable(_, right) if *self.types.get(right) == Type::Unknown => right,
            Number(ty)
            | Text(ty)
            | Sequence(ty)
            | NumberOrText(ty)
            | Storable(ty)
            | NotIterator(ty)
            | Printable(ty)
            | Quoted(ty)
            | Comparable(ty, _)
            | Updated(_, ty) => ty,
            Item { iterable: ty, .. }
            | Contains { container: ty, .. }
            | Unpack { whole: ty, .. } => ty,
        };
        match (constraint, self.types.get(needed).clone()) {
            (Text(_), Type::Unknown) => self.unify_with(needed, Type::Str(Length::One))?,
            (_, Type::Unknown) => return Ok(Progress::Needs(needed)),
            (Number(_) | NumberOrText(_), Type::Int | Type::Bool) => {}
            (Text(_) | NumberOrText(_) | Sequence(_), Type::Str(_)) => {}
            (Sequence(_), Type::List { .. }) => {}
            (NotIterator(_) | Storable(_) | Printable(_), Type::Iterator(_)) => {
                return unsupported(
                    "a range, map or generator as a value",
                    "write `list(…)` around it",
                    self.span,
                );
            }
            (NotIterator(_), Type::Tuple(parts)) => {
                self.implied.extend(parts.into_iter().map(NotIterator))
            }
            (Storable(_) | Printable(_), Type::Tuple(_)) => {
                return unsupported("a tuple as a value", "unpack it, or write a list", self.span);
            }
            (Printable(_) | Quoted(_), Type::List { element, .. }) => {
                self.implied.push(Quoted(element))
            }
            (Quoted(_), Type::Str(_)) => self.unify_with(needed, Type::Str(Length::Any))?,
            (Storable(_) | Printable(_), Type::None) => return self.expected("a value", needed),
            (NotIterator(_) | Storable(_) | Printable(_) | Quoted(_), _) => {}
            (&Comparable(left, right), ty) => self.comparable(ty, left, right)?,
            (Updated(Operator::Multiply, _), Type::List { .. }) => {
                return unsupported("`*=` on a list", "write `a = a * n`", self.span);
            }
            (Updated(..), Type::List { element, .. }) => {
                self.unify_with(needed, Type::List { element, is_resized: true })?;
            }
            (Updated(..), _) => {}
            (&Item { item, .. }, ty) => self.item(needed, ty, item)?,
            (&Contains { item, .. }, Type::Str(_)) => self.implied.push(Text(item)),
            (&Contains { item, container }, _) => {
                let candidate = self.types.add(Type::Unknown);
                let items = Item { iterable: container, item: candidate };
                self.implied.extend([items, Comparable(item, candidate)]);
            }
            (Unpack { parts, .. }, Type::Tuple(values)) if parts.len() != values.len() => {
                return self.expected(&pluralize(parts.len(), "value").to_string(), needed);
            }
            (Unpack { parts, .. }, Type::Tuple(values)) => {
                for (&part, value) in parts.iter().zip(values) {
                    unify(self.types, part, value, self.span)?;
                }
            }
            (Unpack { parts, .. }, _) => {
                self.implied.extend(parts.iter().map(|&item| Item { iterable: needed, item }));
            }
            (Number(_), _) => return self.expected("a number", needed),
            (Text(_), _) => return self.expected("a string", needed),
            (Sequence(_), _) => return self.expected("a string or a list", needed),
            _ => return self.expected("a number or a string", needed),
        }
        Ok(Progress::Done)
    }

    fn item(&mut self, iterable: TypeId, ty: Type, item: TypeId) -> Checked<()> {
        match ty {
            Type::Str(_) => self.unify_with(item, Type::Str(Length::One)),
            Type::List { element, .. } | Type::Iterator(element) => {
                unify(self.types, item, element, self.span)
            }
            _ => self.expected("a range, a list or a string", iterable),
        }
    }

    fn comparable(&mut self, left_type: Type, left: TypeId, right: TypeId) -> Checked<()> {
        let are_comparable = match (left_type, self.types.get(right).clone()) {
            (Type::Int | Type::Bool, Type::Int | Type::Bool) | (Type::Str(_), Type::Str(_)) => true,
            (Type::List { element, .. }, Type::List { element: other, .. }) => {
                self.implied.push(Constraint::Comparable(element, other));
                true
            }
            (Type::Tuple(_), _) | (_, Type::Tuple(_)) => {
                return unsupported("comparing tuples", "compare their parts", self.span);
            }
            _ => false,
        };
        if are_comparable { Ok(()) } else { self.mismatch("compare", left, right) }
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: TypeId,
        right: TypeId,
        result: TypeId,
    ) -> Checked<Progress> {
        use Type::{Bool, Int, List, Str, Unknown};
        let (left_type, right_type) = (self.types.get(left).clone(), self.types.get(right).clone());
        let result_type = match (operator, left_type, right_type) {
            (Operator::Modulo, Str(_), _) => {
                return unsupported("formatting with `%`", "write an f-string", self.span);
            }
            (Operator::Add, Str(_), _) | (Operator::Add, _, Str(_)) => {
                self.implied.extend([left, right].map(Constraint::Text));
                Str(Length::Any)
            }
            (Operator::Add, List { element, .. }, Unknown | List { .. })
            | (Operator::Add, Unknown, List { element, .. }) => {
                let list = List { element, is_resized: false };
                self.unify_with(left, list.clone())?;
                self.unify_with(right, list.clone())?;
                list
            }
            (Operator::Multiply, Str(_), Int | Bool) | (Operator::Multiply, Int | Bool, Str(_)) => {
                Str(Length::Any)
            }
            (Operator::Multiply, List { element, .. }, Int | Bool)
            | (Operator::Multiply, Int | Bool, List { element, .. }) => {
                List { element, is_resized: false }
            }
            (Operator::Multiply | Operator::Modulo, Unknown, _)
            | (Operator::Add, Unknown, Unknown) => {
                return Ok(Progress::Needs(left));
            }
            (Operator::Multiply, _, Unknown) => return Ok(Progress::Needs(right)),
            (_, Int | Bool | Unknown, Int | Bool | Unknown) => {
                self.implied.extend([left, right].map(Constraint::Number));
                Int
            }
            _ => return self.mismatch("use this operator on", left, right),
        };
        self.unify_with(result, result_type).map(|()| Progress::Done)
    }

    fn unify_with(&mut self, expected: TypeId, found: Type) -> Checked<()> {
        let found = self.types.add(found);
        unify(self.types, expected, found, self.span)
    }

    fn expected<T>(&self, what: &str, found: TypeId) -> Checked<T> {
        let message = format!("expected {what}, found `{}`", self.types.name(found));
        Err(CompileErrorKind::TypeMismatch(message).at(self.span))
    }

    fn mismatch<T>(&self, verb: &str, left: TypeId, right: TypeId) -> Checked<T> {
        let (left, right) = (self.types.name(left), self.types.name(right));
        let message = format!("cannot {verb} `{left}` and `{right}`: convert one of them");
        Err(CompileErrorKind::TypeMismatch(message).at(self.span))
    }
}
