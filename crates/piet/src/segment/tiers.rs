//! Deciding what is worth a segment, and which segments are worth compiling.

use super::interpret::Registers;
use super::{Compiler, Node, Segment, build};
use crate::graph::{Graph, State};
use crate::{Dialect, Stack};

/// Making a segment costs about as much as taking its steps this many times.
const WARM: u8 = 8;

/// The steps that all segments together may hold. Past it, new paths stay plain.
const STEP_BUDGET: u64 = 1 << 24;

pub(crate) struct SegmentCache {
    dialect: Dialect,
    /// By state.
    marks: Vec<Mark>,
    nodes: Vec<Entry>,
    /// The nodes that have a segment which is not compiled.
    interpreted: Vec<Node>,
    registers: Box<Registers>,
    budget: u64,
    compiler: Option<Box<dyn Compiler>>,
    compile_threshold: u32,
    stats: CompilerStats,
}

/// What a [`Compiler`] has done for a machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompilerStats {
    /// How many steps ran as compiled code.
    pub steps: u64,
    /// Why compiling failed, if it did. The machine then interprets the remaining segments.
    pub error: Option<String>,
}

pub(crate) struct Progress {
    pub steps: u64,
    pub single_steps_needed: u64,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    visits: u8,
    node: Option<Node>,
}

struct Entry {
    state: State,
    segment: Option<Segment>,
    runs: u32,
    is_compiled: bool,
}

impl SegmentCache {
    pub fn new(dialect: Dialect, compiler: Option<Box<dyn Compiler>>) -> Self {
        Self {
            dialect,
            marks: Vec::new(),
            nodes: Vec::new(),
            interpreted: Vec::new(),
            registers: Box::new([0; _]),
            budget: STEP_BUDGET,
            compile_threshold: compiler.as_ref().map_or(u32::MAX, |it| it.compile_threshold()),
            compiler,
            stats: CompilerStats::default(),
        }
    }

    pub fn stats(&self) -> &CompilerStats {
        &self.stats
    }

    /// Moves `state` along segments for fewer steps than `fuel`. Gives how many it took, and how many
    /// plain steps must follow.
    #[inline]
    pub fn run(
        &mut self,
        graph: &mut Graph,
        state: &mut State,
        stack: &mut Stack,
        fuel: u64,
    ) -> Progress {
        const NONE: Progress = Progress { steps: 0, single_steps_needed: 1 };
        let Some(mut node) = self.visit(graph, *state) else { return NONE };
        let Some(Segment { steps, needs, grows, .. }) = self.nodes[node as usize].segment else {
            return NONE;
        };
        let (mut window, mut left) = (stack.window(needs as usize, grows as usize), fuel);
        loop {
            if let (Entry { is_compiled: true, .. }, Some(compiler)) =
                (&self.nodes[node as usize], &mut self.compiler)
            {
                let before = left;
                node = compiler.run(node, &mut window, &mut left);
                self.stats.steps += before - left;
            }
            let Entry { segment: Some(segment), is_compiled: false, runs, .. } =
                &mut self.nodes[node as usize]
            else {
                break;
            };
            let Some(next) = segment.interpret(&mut self.registers, &mut window, &mut left) else {
                break;
            };
            *runs = runs.wrapping_add(1);
            if *runs == self.compile_threshold {
                self.compile();
            }
            node = next;
        }
        *state = self.nodes[node as usize].state;
        // A segment that failed later on may only have needed a new window.
        Progress {
            steps: fuel - left,
            single_steps_needed: if left < fuel { 0 } else { steps.max(1).into() },
        }
    }

    /// The node of `state`, if it has one. It gets its segment on the visit that makes it warm.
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
            && let Some(segment) =
                build::segment(graph, state, self.dialect, |state| self.node(state))
        {
            self.budget = self.budget.saturating_sub(u64::from(segment.steps) + 1);
            let node = self.node(state);
            self.nodes[node as usize].segment = Some(segment);
            self.interpreted.push(node);
        }
    }

    /// Compiles the hot segments, with those that soon would be: each batch has a cost of its own.
    #[cold]
    fn compile(&mut self) {
        let Self { nodes, interpreted, compiler: Some(compiler), compile_threshold, .. } = self
        else {
            return;
        };
        let hot: Vec<_> = interpreted
            .extract_if(.., |node| nodes[*node as usize].runs > *compile_threshold / 3)
            .collect();
        let segments: Vec<_> = hot
            .iter()
            .filter_map(|&node| Some((node, nodes[node as usize].segment.as_ref()?)))
            .collect();
        match compiler.compile(&segments) {
            Ok(()) => hot.into_iter().for_each(|node| nodes[node as usize].is_compiled = true),
            Err(error) => self.stats.error = Some(error),
        }
    }

    fn node(&mut self, state: State) -> Node {
        let fresh = self.nodes.len() as Node;
        let node = *self.mark(state).node.get_or_insert(fresh);
        if node == fresh {
            self.nodes.push(Entry { state, segment: None, runs: 0, is_compiled: false });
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
