//! Beam search: playing a line of pairs, and keeping the best few fields after each.

use gridfall_grid::set_bits;
use gridfall_puyo::{ChainScore, Field, Pair, Placement};

use crate::evaluate::{Evaluator, Network, SCORE_UNIT, param};

/// The most moves that a pair has.
pub const MAX_MOVES: usize = 22;

/// A number for each first move, in the order of [`Field::placements`].
pub type MoveValues = [f32; MAX_MOVES];

/// A chain of this many links uses up what was built, so it ends a line.
pub const MAIN_CHAIN_LINKS: u32 = 4;

/// The value of the moves that a beam has not reached.
const NO_VALUE: f32 = -1.0;

pub struct P {
    pub success: f32,
    pub miss: f32,
    pub delay: f32,
    pub width: usize,
    pub depth: usize,
    pub known: usize,
    pub z: f32,
    pub round: usize,
    pub taper: usize,
    pub floor: f32,
    pub late: usize,
    pub late_depth: usize,
    pub late_width: usize,
}
pub static P: std::sync::LazyLock<P> = std::sync::LazyLock::new(|| P {
    success: param("SUCCESS", 1.3),
    miss: param("MISS", 0.5),
    delay: param("DELAY", 0.01),
    width: param("WIDTH", 8.0) as usize,
    depth: param("DEPTH", 5.0) as usize,
    known: param("KNOWN", 16.0) as usize,
    z: param("Z", 2.0),
    round: param("ROUND", 4.0) as usize,
    taper: param("TAPER", 0.0) as usize,
    floor: param("FLOOR", 0.01),
    late: param("LATE", 99.0) as usize,
    late_depth: param("LDEPTH", 5.0) as usize,
    late_width: param("LWIDTH", 8.0) as usize,
});

/// A field in a beam.
#[derive(Clone, Copy)]
struct Node {
    field: Field,
    value: f32,
    /// The first moves that lead to the field, one bit each.
    first_moves: u32,
}

/// The best fields after some pairs, and what the search has shown about each first move.
#[derive(Clone)]
pub struct Beam {
    /// Best first.
    nodes: Vec<Node>,
    depth: usize,
    /// The value of the best line that has ended in a main chain.
    fired: MoveValues,
    /// How far the move's best field was behind the best of all, when the move was last in the beam.
    deficit: MoveValues,
}

impl Beam {
    /// The beam before the first move.
    pub fn new(field: Field) -> Self {
        let nodes = vec![Node { field, value: 0.0, first_moves: 0 }];
        Self { nodes, depth: 0, fired: [NO_VALUE; _], deficit: [-NO_VALUE; _] }
    }

    /// A copy with only the best `width` fields that one of `first_moves` leads to.
    pub fn narrowed(&self, first_moves: u32, width: usize) -> Self {
        let nodes = self.nodes.iter().filter(|node| node.first_moves & first_moves != 0);
        Self { nodes: nodes.take(width).copied().collect(), ..*self }
    }

    /// The best field that a first move leads to, if one is left in the beam.
    pub fn best_field(&self, first_move: usize) -> Option<Field> {
        let leads_there = |node: &&Node| node.first_moves >> first_move & 1 != 0;
        self.nodes.iter().find(leads_there).map(|node| node.field)
    }

    /// The value of each first move. A move that has left the beam is taken to stay as far behind
    /// as it was then.
    pub fn move_values(&self) -> MoveValues {
        let best = self.nodes.first().map_or(0.0, |node| node.value);
        std::array::from_fn(|n| self.fired[n].max(best - self.deficit[n]))
    }

    /// Whether a line has reached the target score.
    pub fn has_succeeded(&self) -> bool {
        self.fired.iter().any(|&value| value >= P.success - P.delay * self.depth as f32)
    }
}

/// Advances beams, and keeps its buffers from one pair to the next.
pub struct BeamSearch<'a> {
    network: &'a Network,
    target: u32,
    evaluator: Evaluator,
    fields: Vec<Field>,
    first_moves: Vec<u32>,
    chains: Vec<ChainScore>,
    values: Vec<f32>,
}

impl<'a> BeamSearch<'a> {
    /// A search for a chain that scores `target` or more.
    pub fn new(network: &'a Network, target: u32) -> Self {
        let (evaluator, fields, first_moves, chains, values) = Default::default();
        Self { network, target, evaluator, fields, first_moves, chains, values }
    }

    /// Places `pair` in every way on every field of `beam`, and keeps the best `width` results.
    pub fn advance(&mut self, beam: &mut Beam, pair: Pair, width: usize) {
        self.place_everywhere(beam, pair);
        beam.depth += 1;
        self.remove_ended_lines(beam);
        self.evaluator.evaluate(self.network, &self.fields, &mut self.values);

        let mut order: Vec<_> = (0..self.fields.len()).collect();
        order.sort_by(|&a, &b| self.values[b].total_cmp(&self.values[a]));
        let mut seen_moves = 0;
        beam.nodes.clear();
        for &n in &order {
            let (field, value, first_moves) = (self.fields[n], self.values[n], self.first_moves[n]);
            for first_move in set_bits((first_moves & !seen_moves).into()) {
                beam.deficit[first_move] = self.values[order[0]] - value;
            }
            seen_moves |= first_moves;
            // Equal fields have equal values, so they are next to each other.
            let mut ties = beam.nodes.iter_mut().rev().take_while(|node| node.value == value);
            if let Some(same) = ties.find(|node| node.field == field) {
                same.first_moves |= first_moves;
            } else if beam.nodes.len() < width {
                beam.nodes.push(Node { field, value, first_moves });
            }
        }
    }

    fn place_everywhere(&mut self, beam: &Beam, pair: Pair) {
        self.fields.clear();
        self.first_moves.clear();
        for node in &beam.nodes {
            for (n, placement) in node.field.placements(pair).enumerate() {
                self.fields.push(placed(node.field, pair, placement));
                self.first_moves.push(if beam.depth == 0 { 1 << n } else { node.first_moves });
            }
        }
        self.chains.resize(self.fields.len(), ChainScore::default());
        Field::simulate_many(&mut self.fields, &mut self.chains);
    }

    /// Removes the fields that are lost or have fired a main chain, and records the chains.
    fn remove_ended_lines(&mut self, beam: &mut Beam) {
        let mut kept = 0;
        for n in 0..self.fields.len() {
            if self.fields[n].is_dead() {
                continue;
            }
            if let Some(value) = self.value_of_firing(self.chains[n], beam.depth) {
                for first_move in set_bits(self.first_moves[n].into()) {
                    beam.fired[first_move] = beam.fired[first_move].max(value);
                }
            } else {
                (self.fields[kept], self.first_moves[kept]) = (self.fields[n], self.first_moves[n]);
                kept += 1;
            }
        }
        self.fields.truncate(kept);
    }

    /// The value of a line that fires `chain` with its pair number `depth`, if that ends it.
    fn value_of_firing(&self, chain: ChainScore, depth: usize) -> Option<f32> {
        let score = chain.score as f32 / SCORE_UNIT;
        if chain.links > 0 && chain.score >= self.target {
            Some(P.success - P.delay * depth as f32 + 0.001 * score)
        } else {
            (chain.links >= MAIN_CHAIN_LINKS).then_some(P.miss * score)
        }
    }
}

/// `field` with `pair` in a placement that it listed.
#[inline]
pub fn placed(mut field: Field, pair: Pair, placement: Placement) -> Field {
    field.place(pair, placement).expect("the field listed the placement");
    field
}
