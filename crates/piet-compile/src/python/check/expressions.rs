//! Checks expressions other than calls.

use dashu_int::IBig;
use ruff_python_ast::{self as ast, CmpOp, UnaryOp};

use super::Checker;
use super::scope::Bindings;
use crate::error::{Checked, CompileErrorKind};
use crate::python::constraints::Constraint;
use crate::python::parse::span;
use crate::python::tree::{Clause, Comparison, Expr, ExprKind, Operation, Operator};
use crate::python::types::{Length, Type, TypeId};
use crate::python::unsupported::{self, unsupported};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let place = span(expr);
        match expr {
            ast::Expr::NumberLiteral(ast::ExprNumberLiteral {
                value: ast::Number::Int(int),
                ..
            }) => {
                let digits = int.to_string().replace('_', "").to_lowercase();
                let (value, _) = IBig::from_str_with_radix_prefix(&digits)
                    .map_err(|error| CompileErrorKind::Syntax(error.to_string()).at(place))?;
                Ok(self.integer(value, place))
            }
            ast::Expr::BooleanLiteral(literal) => Ok(self.boolean(literal.value, place)),
            ast::Expr::StringLiteral(literal) => Ok(self.text(literal.value.to_str(), place)),
            ast::Expr::FString(string) => self.f_string(string),
            ast::Expr::Name(name) => self.name(name),
            ast::Expr::BinOp(binary) => {
                let left = self.expr(&binary.left)?;
                let operator = operator(binary.op, place)?;
                let right = self.expr(&binary.right)?;
                self.binary(operator, left, right, place)
            }
            ast::Expr::UnaryOp(unary) if unary.op != UnaryOp::Invert => self.unary(unary),
            ast::Expr::BoolOp(logical) => self.logical(logical, Self::expr),
            ast::Expr::Compare(chain) => self.comparisons(chain),
            ast::Expr::If(conditional) => self.conditional(conditional),
            ast::Expr::Subscript(subscript) => {
                let (sequence, index) =
                    (self.expr(&subscript.value)?, self.number(&subscript.slice)?);
                self.require_of(Constraint::Sequence, &sequence)?;
                let item = self.item_of(&sequence)?;
                Ok(Expr::new(ExprKind::Apply(Operation::Index, vec![sequence, index]), item, place))
            }
            ast::Expr::List(list) => self.list(&list.elts, place),
            ast::Expr::Tuple(tuple) => {
                let parts = self.exprs(&tuple.elts)?;
                parts.iter().try_for_each(|part| self.require_of(Constraint::NotIterator, part))?;
                let ty = Type::Tuple(parts.iter().map(|part| part.ty).collect());
                Ok(self.apply(Operation::Tuple, parts, ty, place))
            }
            ast::Expr::ListComp(list) => {
                let generator = self.generator(&list.elt, &list.generators, place)?;
                self.collect(generator, place)
            }
            ast::Expr::Generator(generator) => {
                self.generator(&generator.elt, &generator.generators, place)
            }
            ast::Expr::Call(call) => self.call(call, true),
            _ => unsupported::expression(expr),
        }
    }

    pub(super) fn exprs(&mut self, exprs: &'a [ast::Expr]) -> Checked<Vec<Expr>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// Checks an expression whose value is not used.
    pub(super) fn discarded(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let checked = match expr {
            ast::Expr::Call(call) => self.call(call, false)?,
            _ => self.expr(expr)?,
        };
        self.require_of(Constraint::NotIterator, &checked).map(|()| checked)
    }

    /// Checks an expression that is looped over or searched. There a tuple stands for a list.
    pub(super) fn iterable(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        match expr {
            ast::Expr::Tuple(tuple) => self.list(&tuple.elts, span(expr)),
            _ => self.expr(expr),
        }
    }

    pub(super) fn number(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let number = self.expr(expr)?;
        self.require_of(Constraint::Number, &number).map(|()| number)
    }

    /// Checks an expression of which only the truth matters, and gives it the type `bool`.
    pub(super) fn condition(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        if let ast::Expr::BoolOp(logical) = expr {
            return self.logical(logical, Self::condition);
        }
        let value = self.expr(expr)?;
        self.require_of(Constraint::Storable, &value)?;
        Ok(match value.as_constant() {
            Some(constant) => self.boolean(constant != 0, value.span),
            None if *self.module.types.get(value.ty) == Type::Bool => value,
            None => self.apply(Operation::Truth, vec![value], Type::Bool, span(expr)),
        })
    }

    pub(super) fn integer(&mut self, value: impl Into<IBig>, span: Span) -> Expr {
        Expr::new(ExprKind::Number(value.into()), self.new_type(Type::Int), span)
    }

    fn boolean(&mut self, value: bool, span: Span) -> Expr {
        Expr::new(ExprKind::Number(value.into()), self.new_type(Type::Bool), span)
    }

    fn text(&mut self, text: &str, span: Span) -> Expr {
        let length = match text.chars().take(2).count() {
            0 => Length::AtMostOne,
            1 => Length::One,
            _ => Length::Any,
        };
        Expr::new(ExprKind::Text(text.into()), self.new_type(Type::Str(length)), span)
    }

    /// The type of the items that a loop over `iterable` gives.
    pub(super) fn item_of(&mut self, iterable: &Expr) -> Checked<TypeId> {
        let item = self.new_type(Type::Unknown);
        self.require(Constraint::Item { iterable: iterable.ty, item }, iterable.span).map(|()| item)
    }

    /// Requires that `list` is a list, and returns the type of its elements.
    pub(super) fn element_of(&mut self, list: &Expr, is_resized: bool) -> Checked<TypeId> {
        let element = self.new_type(Type::Unknown);
        let expected = self.new_type(Type::List { element, is_resized });
        self.unify(expected, list.ty, list.span).map(|()| element)
    }

    /// `list(iterable)`.
    pub(super) fn collect(&mut self, iterable: Expr, span: Span) -> Checked<Expr> {
        let element = self.item_of(&iterable)?;
        self.require(Constraint::Storable(element), span)?;
        let ty = Type::List { element, is_resized: false };
        Ok(self.apply(Operation::ToList, vec![iterable], ty, span))
    }

    /// The string that joins `str(x)` of each part.
    pub(super) fn format(&mut self, parts: Vec<Expr>, span: Span) -> Checked<Expr> {
        parts.iter().try_for_each(|part| self.require_of(Constraint::Printable, part))?;
        Ok(self.apply(Operation::Format, parts, Type::Str(Length::Any), span))
    }

    fn name(&mut self, name: &ast::ExprName) -> Checked<Expr> {
        let (id, span) = (name.id.as_str(), span(name));
        match self.find_variable(id) {
            Some(variable) => {
                if !self.scope.loop_variables.contains(&variable) {
                    self.module.variables[variable.0].is_loop_local = false;
                }
                Ok(self.variable_expr(variable, span))
            }
            None if id == "__name__" => Ok(self.text("__main__", span)),
            None if self.functions.contains_key(id) || super::calls::is_builtin(id) => {
                unsupported(format!("`{id}` as a value"), "call it by name where you need it", span)
            }
            None => Err(CompileErrorKind::UndefinedName(id.into()).at(span)),
        }
    }

    fn f_string(&mut self, string: &'a ast::ExprFString) -> Checked<Expr> {
        let mut parts = Vec::new();
        for part in &string.value {
            let elements = match part {
                ast::FStringPart::FString(inner) => &inner.elements,
                ast::FStringPart::Literal(literal) => {
                    parts.push(self.text(&literal.value, span(literal)));
                    continue;
                }
            };
            for element in elements {
                parts.push(match element {
                    ast::InterpolatedStringElement::Literal(literal) => {
                        self.text(&literal.value, span(literal))
                    }
                    ast::InterpolatedStringElement::Interpolation(field) => self.field(field)?,
                });
            }
        }
        self.format(parts, span(string))
    }

    fn field(&mut self, field: &'a ast::InterpolatedElement) -> Checked<Expr> {
        if field.format_spec.is_some() {
            unsupported("a format spec", "pad with `\" \" * (width - len(str(x)))`", span(field))
        } else if field.debug_text.is_some() || field.conversion != ast::ConversionFlag::None {
            unsupported(
                "`=` or `!` in an f-string",
                "write the name or the quotes as text",
                span(field),
            )
        } else {
            self.expr(&field.expression)
        }
    }

    fn binary(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        if operator == Operator::Power && right.as_constant().is_some_and(|exponent| exponent < 0) {
            return unsupported("a negative exponent", "divide with `//`", right.span);
        }
        let result = self.new_type(Type::Unknown);
        self.require(
            Constraint::Binary { operator, left: left.ty, right: right.ty, result },
            span,
        )?;
        Ok(Expr::new(ExprKind::Apply(Operation::Binary(operator), vec![left, right]), result, span))
    }

    fn unary(&mut self, unary: &'a ast::ExprUnaryOp) -> Checked<Expr> {
        let span = span(unary);
        if unary.op == UnaryOp::Not {
            let operand = self.condition(&unary.operand)?;
            return Ok(self.apply(Operation::Not, vec![operand], Type::Bool, span));
        }
        let operand = self.number(&unary.operand)?;
        match (unary.op, &operand.kind) {
            (UnaryOp::USub, ExprKind::Number(value)) => Ok(self.integer(-value, span)),
            (UnaryOp::USub, _) => {
                let minus_one = self.integer(-1, span);
                self.binary(Operator::Multiply, operand, minus_one, span)
            }
            _ => Ok(self.apply(Operation::Int, vec![operand], Type::Int, span)),
        }
    }

    fn logical(
        &mut self,
        logical: &'a ast::ExprBoolOp,
        check: fn(&mut Self, &'a ast::Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let ty = self.new_type(Type::Unknown);
        let mut operands = Vec::new();
        for value in &logical.values {
            let operand = check(self, value)?;
            self.require_of(Constraint::Storable, &operand)?;
            self.unify(ty, operand.ty, operand.span)?;
            operands.push(operand);
        }
        let operation = if logical.op == ast::BoolOp::And { Operation::And } else { Operation::Or };
        Ok(Expr::new(ExprKind::Apply(operation, operands), ty, span(logical)))
    }

    fn conditional(&mut self, conditional: &'a ast::ExprIf) -> Checked<Expr> {
        let (if_true, condition) =
            (self.expr(&conditional.body)?, self.condition(&conditional.test)?);
        let (if_false, ty) = (self.expr(&conditional.orelse)?, if_true.ty);
        self.require_of(Constraint::NotIterator, &if_true)?;
        self.unify(ty, if_false.ty, if_false.span)?;
        let operands = vec![condition, if_true, if_false];
        Ok(Expr::new(ExprKind::Apply(Operation::Conditional, operands), ty, span(conditional)))
    }

    /// Turns `a < b < c` into `a < b and b < c`, where `b` is evaluated once.
    fn comparisons(&mut self, chain: &'a ast::ExprCompare) -> Checked<Expr> {
        let mut left = self.expr(&chain.left)?;
        let mut links = Vec::new();
        for (&operator, operand) in chain.ops.iter().zip(&chain.comparators) {
            let is_search = matches!(operator, CmpOp::In | CmpOp::NotIn);
            let mut right = if is_search { self.iterable(operand)? } else { self.expr(operand)? };
            let mut next_left = right.is_simple().then(|| right.clone());
            if next_left.is_none() && links.len() + 1 < chain.ops.len() {
                let (kept, ty, span) = (self.new_variable(false), right.ty, right.span);
                self.require_of(Constraint::Storable, &right)?;
                self.module.variables[kept.0].ty = ty;
                right = Expr::new(ExprKind::Keep(kept, right.into()), ty, span);
                next_left = Some(self.variable_expr(kept, span));
            }
            links.push(self.comparison(left, operator, right)?);
            let Some(next_left) = next_left else { break };
            left = next_left;
        }
        match <[Expr; 1]>::try_from(links) {
            Ok([only]) => Ok(only),
            Err(links) => Ok(self.apply(Operation::And, links, Type::Bool, span(chain))),
        }
    }

    fn comparison(&mut self, left: Expr, operator: CmpOp, right: Expr) -> Checked<Expr> {
        let span = Span { start: left.span.start, end: right.span.end };
        let operation = match operator {
            CmpOp::Eq | CmpOp::NotEq => Operation::Compare(Comparison::Equal),
            CmpOp::Lt | CmpOp::GtE => Operation::Compare(Comparison::Less),
            CmpOp::Gt | CmpOp::LtE => Operation::Compare(Comparison::Greater),
            CmpOp::In | CmpOp::NotIn => Operation::Contains,
            CmpOp::Is | CmpOp::IsNot => return unsupported("`is`", "write `==` or `!=`", span),
        };
        let constraint = match operation {
            Operation::Contains => Constraint::Contains { item: left.ty, container: right.ty },
            _ => Constraint::Comparable(left.ty, right.ty),
        };
        self.require(constraint, span)?;
        let test = self.apply(operation, vec![left, right], Type::Bool, span);
        let is_negated = matches!(operator, CmpOp::NotEq | CmpOp::GtE | CmpOp::LtE | CmpOp::NotIn);
        Ok(if is_negated { self.apply(Operation::Not, vec![test], Type::Bool, span) } else { test })
    }

    pub(super) fn list(&mut self, elements: &'a [ast::Expr], span: Span) -> Checked<Expr> {
        let (elements, element) = (self.exprs(elements)?, self.new_type(Type::Unknown));
        for value in &elements {
            self.require_of(Constraint::Storable, value)?;
            self.unify(element, value.ty, value.span)?;
        }
        Ok(self.apply(Operation::List, elements, Type::List { element, is_resized: false }, span))
    }

    pub(super) fn generator(
        &mut self,
        element: &'a ast::Expr,
        generators: &'a [ast::Comprehension],
        span: Span,
    ) -> Checked<Expr> {
        let (outer_variables, mut clauses) = (self.scope.loop_variables.len(), Vec::new());
        for generator in generators {
            // The first iterable is evaluated outside the scope of the comprehension.
            let iterable = self.iterable(&generator.iter)?;
            if clauses.is_empty() {
                let mut bindings = Bindings::default();
                generators.iter().for_each(|generator| bindings.add_target(&generator.target));
                let names = self.declare(&bindings.assigned, false);
                self.scope.comprehensions.push(names);
            }
            let target = self.loop_target(&generator.target, &iterable)?;
            let conditions = generator.ifs.iter().map(|test| self.condition(test));
            clauses.push(Clause {
                target,
                iterable,
                conditions: conditions.collect::<Checked<_>>()?,
            });
        }
        let element = self.expr(element)?;
        self.require_of(Constraint::Storable, &element)?;
        self.scope.comprehensions.pop();
        self.scope.loop_variables.truncate(outer_variables);
        let ty = self.new_type(Type::Iterator(element.ty));
        Ok(Expr::new(ExprKind::Generator { clauses, element: element.into() }, ty, span))
    }
}

pub fn operator(operator: ast::Operator, span: Span) -> Checked<Operator> {
    Ok(match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::FloorDiv => Operator::FloorDivide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        _ => return unsupported::operator(operator, span),
    })
}
