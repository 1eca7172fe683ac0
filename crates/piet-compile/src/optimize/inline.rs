//! Replaces a call by the code of its function, wherever that makes the picture smaller.

use std::collections::HashMap;

use super::call_graph::{CallGraph, routines_using_heap};
use crate::code::{Code, Instruction, Line};
use crate::expand::constants;
use crate::integer_code::{FunctionId, Op, Program, Routine, VariableId, Variables};
use crate::source::Span;

/// About how many codels of moves would fill the room that a call and its return take.
const CALL_COST: usize = 90;
/// What it adds to a call to move the caller's variables out of the way of the heap.
const HEAP_CALL_COST: usize = 60;

pub fn inline_calls(program: &mut Program) {
    let (graph, uses_heap) = (CallGraph::new(program), routines_using_heap(program));
    let mut is_inlined = vec![false; program.routines.len()];
    // What a call of each routine costs, once it is known whether that is inlined.
    let mut call_costs: Vec<_> =
        uses_heap.iter().map(|&heap| CALL_COST + usize::from(heap) * HEAP_CALL_COST).collect();
    for &id in &graph.bottom_up {
        let lines = &program.routines[id.0].code.lines;
        let size: usize = lines.iter().map(|line| cost(&line.instruction, &call_costs)).sum();
        let calls = graph.callers[id.0].len();
        if calls > 0 && !graph.breaks_cycle[id.0] && (calls - 1) * size <= calls * call_costs[id.0]
        {
            (is_inlined[id.0], call_costs[id.0]) = (true, size);
        }
    }
    let mut routines = vec![Routine::default(); program.routines.len()];
    for id in graph.bottom_up.into_iter().filter(|id| !is_inlined[id.0]) {
        let code = expand(&program.routines, id, &is_inlined, &mut program.variables);
        routines[id.0] = Routine { code, ..program.routines[id.0] };
    }
    program.routines = routines;
}

/// About how many codels an instruction takes.
fn cost(instruction: &Instruction<Op>, call_costs: &[usize]) -> usize {
    match instruction {
        Instruction::Op(Op::Const(value)) => constants::cost(value),
        Instruction::Op(Op::Print(text)) => 8 * text.len(),
        Instruction::Op(Op::Call(id)) => call_costs[id.0],
        Instruction::Op(Op::Command(_) | Op::Store(_) | Op::AssumeNonNegative) => 1,
        Instruction::Op(Op::Load(_) | Op::Raise(_) | Op::Modulo) => 8,
        Instruction::Op(_) => 25,
        Instruction::Label(_) => 25,
        _ => 10,
    }
}

/// A routine whose code is being copied.
struct Expansion<'a> {
    lines: std::slice::Iter<'a, Line<Op>>,
    first_label: usize,
    /// The copies of its local variables.
    locals: HashMap<VariableId, VariableId>,
    /// The source of the call, for code that has none of its own.
    call_span: Option<Span>,
}

/// The code of a routine, with the inlined routines in place of their calls.
fn expand(
    routines: &[Routine],
    root: FunctionId,
    is_inlined: &[bool],
    variables: &mut Variables,
) -> Code<Op> {
    let begin = |id: FunctionId, call_span, code: &mut Code<Op>| Expansion {
        lines: routines[id.0].code.lines.iter(),
        first_label: code.reserve_labels(routines[id.0].code.label_count),
        locals: HashMap::new(),
        call_span,
    };
    let mut code = Code::default();
    let mut expansions = vec![begin(root, None, &mut code)];
    while let Some(expansion) = expansions.last_mut() {
        let Some(Line { mut instruction, span }) = expansion.lines.next().cloned() else {
            expansions.pop();
            continue;
        };
        let span = span.or(expansion.call_span);
        if let Instruction::Op(Op::Call(callee)) = instruction
            && is_inlined[callee.0]
        {
            expansions.push(begin(callee, span, &mut code));
            continue;
        }
        if let Some(label) = instruction.label_mut() {
            label.0 += expansion.first_label;
        } else if let Instruction::Op(Op::Load(variable) | Op::Store(variable)) = &mut instruction
            && !variables.is_global[variable.0]
        {
            *variable = *expansion.locals.entry(*variable).or_insert_with(|| variables.add_local());
        }
        code.lines.push(Line { instruction, span });
    }
    code
}
