//! Deciding what is worth a trace, and which traces are worth compiling.

use super::interpret::Registers;
use super::{Compiler, Node, Trace, build};
use crate::graph::{Graph, State};
use crate::{Dialect, Stack};

/// Making a trace costs about as much as taking its steps this many times.
const WARM: u8 = 8;

/// The steps that all traces together may hold. Past it, new paths stay plain.
const STEP_BUDGET: u64 = 1 << 24;

pub(crate) struct Traces {
    dialect: Dialect,
    /// By state.
    marks: Vec<Mark>,
    nodes: Vec<Entry>,
    /// The nodes that have a trace which is not compiled.
    interpreted: Vec<Node>,
    registers: Box<Registers>,
    budget: u64,
    compiler: Option<Box<dyn Compiler>>,
    patience: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    visits: u8,
    node: Option<Node>,
}

struct Entry {
    state: State,
    trace: Option<Trace>,
    runs: u32,
    is_compiled: bool,
}

impl Traces {
    pub fn new(dialect: Dialect) -> Self {
        let (marks, nodes, interpreted, registers) =
            (Vec::new(), Vec::new(), Vec::new(), Box::new([0; _]));
        Self {
            dialect,
            marks,
            nodes,
            interpreted,
            registers,
            budget: STEP_BUDGET,
            compiler: None,
            patience: u32::MAX,
        }
    }

    pub fn with_compiler(self, compiler: Box<dyn Compiler>) -> Self {
        Self { patience: compiler.patience(), compiler: Some(compiler), ..self }
    }

    /// Moves `state` along traces for fewer steps than `fuel`. Gives how many it took, and how many
    /// plain steps must follow.
    #[inline]
    pub fn run(
        &mut self,
        graph: &mut Graph,
        state: &mut State,
        stack: &mut Stack,
        fuel: u64,
    ) -> (u64, u64) {
        let Some(mut node) = self.visit(graph, *state) else { return (0, 1) };
        let Some(Trace { steps, needs, grows, .. }) = self.nodes[node as usize].trace else {
            return (0, 1);
        };
        let (mut window, mut left) = (stack.window(needs as usize, grows as usize), fuel);
        loop {
            if let (Entry { is_compiled: true, .. }, Some(compiler)) =
                (&self.nodes[node as usize], &mut self.compiler)
            {
                node = compiler.run(node, &mut window, &mut left);
            }
            let Entry { trace: Some(trace), is_compiled: false, runs, .. } =
                &mut self.nodes[node as usize]
            else {
                break;
            };
            let Some(next) = trace.interpret(&mut self.registers, &mut window, &mut left) else {
                break;
            };
            *runs = runs.wrapping_add(1);
            if *runs == self.patience {
                self.compile();
            }
            node = next;
        }
        *state = self.nodes[node as usize].state;
        // A trace that failed later on may only have needed a new window.
        if left < fuel { (fuel - left, 0) } else { (0, steps.max(1).into()) }
    }

    /// The node of `state`, if it has one. It gets its trace on the visit that makes it warm.
    #[inline]
    fn visit(&mut self, graph: &mut Graph, state: State) -> Option<Node> {
        let mark = self.mark(state);
        mark.visits = mark.visits.saturating_add(1);
        if mark.visits == WARM {
            self.build(graph, state);
        }
        self.marks[state.index()].node
    }

    #[cold]
    fn build(&mut self, graph: &mut Graph, state: State) {
        if self.budget > 0
            && let Some(trace) = build::trace(graph, state, self.dialect, |state| self.node(state))
        {
            self.budget = self.budget.saturating_sub(u64::from(trace.steps) + 1);
            let node = self.node(state);
            self.nodes[node as usize].trace = Some(trace);
            self.interpreted.push(node);
        }
    }

    /// Compiles the hot traces, with those that soon would be: each batch has a cost of its own.
    #[cold]
    fn compile(&mut self) {
        let Self { nodes, interpreted, compiler: Some(compiler), patience, .. } = self else {
            return;
        };
        let hot: Vec<_> =
            interpreted.extract_if(.., |node| nodes[*node as usize].runs > *patience / 3).collect();
        let traces: Vec<_> = hot
            .iter()
            .filter_map(|&node| Some((node, nodes[node as usize].trace.as_ref()?)))
            .collect();
        if compiler.compile(&traces) {
            hot.into_iter().for_each(|node| nodes[node as usize].is_compiled = true);
        }
    }

    fn node(&mut self, state: State) -> Node {
        let fresh = self.nodes.len() as Node;
        let node = *self.mark(state).node.get_or_insert(fresh);
        if node == fresh {
            self.nodes.push(Entry { state, trace: None, runs: 0, is_compiled: false });
        }
        node
    }

    #[inline]
    fn mark(&mut self, state: State) -> &mut Mark {
        if state.index() >= self.marks.len() {
            self.marks.resize((state.index() + 1).next_multiple_of(64), Mark::default());
        }
        &mut self.marks[state.index()]
    }
}
