//! Abstract interpretation: following every path of a program until nothing new is learnt.

use rustc_hash::FxHashMap;

use super::abstract_stack::AbstractStack;
use crate::command::Command;
use crate::graph::{Graph, State};
use crate::settings::{EofRule, RunSettings};

/// The states that can be reached from one state, with what is known about the stack at each.
pub(crate) struct Paths {
    settings: RunSettings,
    /// For each state, one more than the index of its stack in `stacks`, or 0 if it is not reached.
    /// Most states share a few stacks, so this takes far less memory than a stack for each.
    stack_numbers: Vec<u32>,
    stacks: Vec<AbstractStack>,
    number_of_stack: FxHashMap<AbstractStack, u32>,
    /// The states whose stacks have changed since their moves were last followed.
    pending: Vec<State>,
    can_end: bool,
}

impl Paths {
    pub fn starting_at(state: State, stack: AbstractStack, settings: RunSettings) -> Self {
        let mut paths = Self {
            settings,
            stack_numbers: Vec::new(),
            stacks: Vec::new(),
            number_of_stack: FxHashMap::default(),
            pending: Vec::new(),
            can_end: false,
        };
        paths.reach(state, stack);
        paths
    }

    /// Follows every path. Returns whether any of them ends.
    pub fn follow_all(&mut self, graph: &mut Graph) -> bool {
        while let Some(state) = self.pending.pop() {
            self.follow_move(graph, state);
        }
        self.can_end
    }

    /// Whether any path ends, or `None` if following `max_moves` moves does not settle that.
    pub fn search_for_end(mut self, graph: &mut Graph, max_moves: u64) -> Option<bool> {
        for _ in 0..max_moves {
            let Some(state) = self.pending.pop() else { return Some(false) };
            self.follow_move(graph, state);
            if self.can_end {
                return Some(true);
            }
        }
        None
    }

    /// The reached states and their stacks, in the order of [`State::index`].
    pub fn reached(&self) -> impl Iterator<Item = (State, AbstractStack)> {
        (0..self.stack_numbers.len())
            .map(State::from_index)
            .filter_map(|state| Some((state, self.stack_at(state)?)))
    }

    pub fn stack_at(&self, state: State) -> Option<AbstractStack> {
        let index = self.stack_numbers.get(state.index())?.checked_sub(1)?;
        Some(self.stacks[index as usize])
    }

    fn follow_move(&mut self, graph: &mut Graph, state: State) {
        let stack = self.stack_at(state).expect("a pending state has been reached");
        let Some(step) = graph.next_move(state) else {
            self.can_end = true;
            return;
        };
        let Some(command) = step.command else { return self.reach(step.next, stack) };
        let after = stack.after(command, step.size, &self.settings);
        if let Command::Pointer | Command::Switch = command {
            for value in stack.steering_values(self.settings.dialect) {
                self.reach(step.next.steered(command, value), after);
            }
        } else {
            let reads = matches!(command, Command::InChar | Command::InNumber);
            self.can_end |= reads && self.settings.eof == EofRule::Halt;
            self.reach(step.next, after);
        }
    }

    fn reach(&mut self, state: State, stack: AbstractStack) {
        let before = self.stack_at(state);
        let stack = before.map_or(stack, |before| before.widen(stack));
        if before == Some(stack) {
            return;
        }
        self.stack_numbers.resize(self.stack_numbers.len().max(state.index() + 1), 0);
        self.stack_numbers[state.index()] =
            *self.number_of_stack.entry(stack).or_insert_with(|| {
                self.stacks.push(stack);
                self.stacks.len() as u32
            });
        self.pending.push(state);
    }
}
