//! Shrinking a failing input under its format.
//!
//! Each candidate is an [`Edit`] of the input's columns, replayed through the builder. The builder
//! mends counts, bounds and conditions or rejects the candidate, so every candidate is valid.

mod edit;
mod replay;
mod rows;

use std::ops::Range;

use self::edit::{Adjustment, Edit, Place, Transform, bounded_by, counted_by};
use self::replay::Replay;
use super::ast::{Ast, ConditionKind, FieldKind};
use super::expr::{Expr, FieldId};
use super::generate::{Builder, Constraints, Role};
use super::state::Input;
use crate::oracle::Oracle;

/// Values are lowered in groups only when there are at most this many.
const MAX_GROUPED_VALUES: usize = 100;

pub struct InputShrinker<'a, O> {
    pub ast: &'a Ast,
    pub constraints: &'a Constraints,
    pub oracle: &'a mut O,
    /// The smallest failing input so far.
    pub input: Input,
}

/// Which values move together with the one that is being lowered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Alone,
    /// Keeps ties.
    Equal,
    /// All that are at least as far from zero on the same side, which keeps their differences.
    Further,
}

impl<O: Oracle> InputShrinker<'_, O> {
    /// Shrinks until no edit helps or the time is over.
    pub fn run(&mut self) -> Result<(), O::Error> {
        let mut previous = Vec::new();
        while previous != self.input.text && !self.oracle.is_spent() {
            previous.clone_from(&self.input.text);
            // Coarse edits of all fields come before fine edits of any.
            let mut parts = 2;
            while parts == 2 || (parts / 2 < self.longest_column() && !self.oracle.is_spent()) {
                self.remove_parts(parts)?;
                self.contract_parts(parts)?;
                self.simplify_parts(parts)?;
                if parts == 2 {
                    self.lower_sizes()?;
                    self.transform_columns()?;
                }
                parts *= 2;
            }
            self.lower_values()?;
            self.move_amounts()?;
        }
        Ok(())
    }

    fn longest_column(&self) -> usize {
        self.input.columns.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Keeps the first edit that gives a smaller failing input, and returns its key.
    fn try_edits<K: Send>(
        &mut self,
        edits: impl Iterator<Item = (K, Edit)> + Send,
    ) -> Result<Option<K>, O::Error> {
        if self.oracle.is_spent() {
            return Ok(None);
        }
        let (ast, constraints, current) = (self.ast, self.constraints, &self.input);
        let rebuild = |edit: &Edit| {
            let columns =
                Some(edit.apply(ast, &current.columns)).filter(|it| *it != current.columns)?;
            let input =
                Builder::new(ast, constraints, &mut Replay::new(ast, &columns)).build().ok()?;
            (complexity(ast, &input) < complexity(ast, current)).then_some(input)
        };
        let found = self.oracle.first_failing(edits, |(_, edit)| Some(rebuild(edit)?.text))?;
        let Some((key, edit)) = found else { return Ok(None) };
        self.input = rebuild(&edit).expect("an edit gives the same input each time");
        Ok(Some(key))
    }

    /// Tries edits of `0..length` in `parts` parts, from the last part to the first.
    fn sweep<I: IntoIterator<Item = Edit, IntoIter: Send>>(
        &mut self,
        parts: usize,
        length: impl Fn(&Input) -> i128,
        edits: impl Fn(Range<i128>) -> I + Sync,
    ) -> Result<(), O::Error> {
        let mut end = length(&self.input);
        let step = ((end + parts as i128 - 1) / parts as i128).max(1);
        loop {
            let ends = std::iter::successors(Some(end), |end| Some(end - step));
            let ranges = ends.take_while(|&end| end > 0).map(|end| (end - step).max(0)..end);
            let keyed = |range: Range<i128>| {
                edits(range.clone()).into_iter().map(move |it| (range.start, it))
            };
            match self.try_edits(ranges.flat_map(keyed))? {
                Some(start) => end = start.min(length(&self.input)),
                None => return Ok(()),
            }
        }
    }

    fn remove_parts(&mut self, parts: usize) -> Result<(), O::Error> {
        let ast = self.ast;
        for (id, field) in ast.fields.iter().enumerate() {
            let is_size = match field.kind {
                FieldKind::Length(repeat) => ast.has_free_length(&ast.repeats[repeat]),
                _ => field.is_number() && self.constraints.fields[id].role != Role::Value,
            };
            // An inner size waits until the rows around it are few, or are edited one by one.
            if !is_size || self.input.columns[id].len() > parts {
                continue;
            }
            let mut adjustments = vec![Adjustment::None];
            if !bounded_by(ast, id).is_empty() {
                adjustments = vec![Adjustment::Renumber, Adjustment::None, Adjustment::Rank];
            }
            if parts == 2 && !counted_by(ast, id).is_empty() {
                adjustments.push(Adjustment::Maximize);
            }
            for index in 0..self.input.columns[id].len() {
                let size =
                    |input: &Input| input.columns[id].get(index).map_or(0, |&size| size.max(0));
                self.sweep(parts, size, |positions| {
                    let size = (id, index);
                    adjustments.iter().map(move |&then| Edit::Remove {
                        size,
                        positions: positions.clone(),
                        then,
                    })
                })?;
            }
        }
        Ok(())
    }

    fn contract_parts(&mut self, parts: usize) -> Result<(), O::Error> {
        for condition in &self.ast.conditions {
            if let ConditionKind::Connected { vertices: Expr::Field(vertices), ends, .. } =
                condition.kind
                && let [&[u], &[v]] = ends.map(|list| &self.ast.lists[list].fields[..])
                && self.ast.fields[vertices].repeat == condition.repeat
                && self.ast.fields[u].repeat == self.ast.fields[v].repeat
                && self.input.columns[vertices].len() == 1
            {
                let edges = |input: &Input| input.columns[u].len() as i128;
                self.sweep(parts, edges, |edges| {
                    [Edit::Contract { vertices, ends, edges: indices(edges) }]
                })?;
            }
        }
        Ok(())
    }

    fn simplify_parts(&mut self, parts: usize) -> Result<(), O::Error> {
        for field in self.value_fields() {
            let length = |input: &Input| input.columns[field].len() as i128;
            // The first sweep takes the whole column at once.
            for parts in if parts == 2 { vec![1, 2] } else { vec![parts] } {
                self.sweep(parts, length, |part| {
                    [Edit::Simplify { field, indices: indices(part) }]
                })?;
            }
        }
        Ok(())
    }

    /// The printed fields that count nothing.
    fn value_fields(&self) -> Vec<FieldId> {
        let is_value = |&field: &FieldId| {
            self.ast.fields[field].is_printed() && self.constraints.fields[field].role != Role::Size
        };
        (0..self.ast.fields.len()).filter(is_value).collect()
    }

    fn transform_columns(&mut self) -> Result<(), O::Error> {
        use Transform::{Divide, Rank, Remainder, Sort, Translate};
        let mut numbers = self.value_fields();
        numbers.retain(|&field| self.ast.fields[field].is_number());
        // Fields with the same upper bound are likely to be compared with one another.
        let alike = |field: FieldId| {
            let high = &self.ast.fields[field].high;
            numbers.iter().copied().filter(|&it| self.ast.fields[it].high == *high).collect()
        };
        let mut groups = vec![numbers.clone()];
        let others = numbers.iter().map(|&it| alike(it)).chain(numbers.iter().map(|&it| vec![it]));
        for group in others {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        let transforms =
            [Rank, Remainder(10), Remainder(1000), Translate, Divide(1000), Divide(10), Sort];
        for fields in groups {
            let edit = |transform| ((), Edit::Transform { fields: fields.clone(), transform });
            while self.try_edits(transforms.into_iter().map(edit))?.is_some() {}
        }
        Ok(())
    }

    /// The place of each printed value.
    fn places(&self) -> Vec<Place> {
        let fields = (0..self.ast.fields.len()).filter(|&it| self.ast.fields[it].is_printed());
        fields
            .flat_map(|it| (0..self.input.columns[it].len()).map(move |index| (it, index)))
            .collect()
    }

    fn value(&self, (field, index): Place) -> Option<i128> {
        self.input.columns[field].get(index).copied()
    }

    /// Cuts off the ends of lists, which soon finds the length that a failure needs.
    fn lower_sizes(&mut self) -> Result<(), O::Error> {
        for (id, field) in self.ast.fields.iter().enumerate() {
            let is_size = field.is_number() && self.constraints.fields[id].role == Role::Size;
            if is_size && self.input.columns[id].len() == 1 {
                self.lower((id, 0), Group::Alone)?;
            }
        }
        Ok(())
    }

    fn lower_values(&mut self) -> Result<(), O::Error> {
        let places = self.places();
        let is_few = places.len() <= MAX_GROUPED_VALUES;
        for group in [Group::Further, Group::Equal, Group::Alone] {
            for &place in places.iter().filter(|_| is_few || group == Group::Alone) {
                self.lower(place, group)?;
            }
        }
        Ok(())
    }

    /// Moves a value towards the simplest one: all the way, or else by binary search.
    fn lower(&mut self, place: Place, group: Group) -> Result<(), O::Error> {
        let field = &self.ast.fields[place.0];
        let (target, mut largest_step) = (field.hull.clamp(field.origin), i128::MAX);
        while let Some(value) = self.value(place).filter(|&value| value != target) {
            let (distance, direction) = ((value - target).abs(), (value - target).signum());
            let members = self.members(place, value, direction, group);
            if group != Group::Alone && members.len() < 2 {
                break;
            }
            // Short numbers are tried first, as a failure may not be monotonic in the value.
            let short = [0, 1, 2, 3, 4, 9, 99].map(|rest| distance - rest);
            let halving = (0..=distance.ilog2()).rev().map(|bit| 1 << bit);
            let steps = short.into_iter().filter(|_| largest_step == i128::MAX).chain(halving);
            let edit = |step: i128| {
                let moved = members.iter().map(|&(place, value)| (place, value - direction * step));
                (step, Edit::Set(moved.collect()))
            };
            let positive = (value < 0 && group == Group::Alone)
                .then(|| (i128::MAX, Edit::Set(vec![(place, -value)])));
            let edits = steps.filter(|&step| 0 < step && step <= largest_step).map(edit);
            match self.try_edits(edits.chain(positive))? {
                Some(step) => largest_step = step,
                None => break,
            }
        }
        Ok(())
    }

    /// The values that move with the one at `place`, and that value itself.
    fn members(
        &self,
        place: Place,
        value: i128,
        direction: i128,
        group: Group,
    ) -> Vec<(Place, i128)> {
        if group == Group::Alone {
            return vec![(place, value)];
        }
        let is_member = |&((field, _), other): &(Place, i128)| {
            let is_alike = self.ast.fields[field].kind == self.ast.fields[place.0].kind;
            let is_further = group == Group::Further && (other - value).signum() == direction;
            let is_size = self.constraints.fields[field].role == Role::Size;
            is_alike && !is_size && (other == value || is_further)
        };
        let values = self.places().into_iter().filter_map(|it| Some((it, self.value(it)?)));
        let members: Vec<_> = values.filter(is_member).collect();
        // Equal values have the same group, so only the first of them tries it.
        let is_first = members.iter().find(|it| it.1 == value).is_some_and(|it| it.0 == place);
        if is_first { members } else { Vec::new() }
    }

    /// Moves as much as possible of each number to the next, so that a sum needs fewer of them.
    fn move_amounts(&mut self) -> Result<(), O::Error> {
        for (id, index) in self.places() {
            let field = &self.ast.fields[id];
            if field.is_number()
                && self.constraints.fields[id].role == Role::Value
                && let (Some(from), Some(to)) =
                    (self.value((id, index)), self.value((id, index + 1)))
            {
                let filled = field.hull.clamp(to + from - field.hull.clamp(0));
                let moved = vec![((id, index), from - (filled - to)), ((id, index + 1), filled)];
                self.try_edits([((), Edit::Set(moved))].into_iter())?;
            }
        }
        Ok(())
    }
}

fn indices(range: Range<i128>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// An input is simpler if it is shorter, then if its values are nearer to the simplest ones.
fn complexity<'a>(ast: &Ast, input: &'a Input) -> (usize, i128, &'a [u8]) {
    let columns = ast.fields.iter().zip(&input.columns).filter(|(field, _)| field.is_printed());
    let distances =
        columns.flat_map(|(field, column)| column.iter().map(|it| (it - field.origin).abs()));
    (input.text.len(), distances.sum(), &input.text)
}
