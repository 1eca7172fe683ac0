//! Ranking the first moves by how they do over many invented futures.

use std::ops::ControlFlow;

use gridfall_grid::set_bits;
use gridfall_puyo::{Field, Pair};

use super::Builder;
use super::beam::{Beam, BeamSearch, MAX_MOVES, MoveValues, P};
use super::futures::Futures;
use crate::parallel::{OnProgress, Poll, Stopped, run_in_order};

/// The result of a search.
pub struct Ranking {
    /// How far each first move is behind the best. A losing move's number means nothing.
    pub deficits: MoveValues,
    /// The beam after the visible pairs.
    pub visible_beam: Beam,
    /// Whether the search ran to its end.
    pub is_complete: bool,
}

/// Ranks the `moves` of `pairs[0]`, which are one bit each in the order of [`Field::placements`].
pub fn rank(
    builder: &Builder,
    field: Field,
    pairs: &[Pair],
    mut moves: u32,
    on_progress: &mut OnProgress<'_>,
) -> Ranking {
    let (network, target) = (builder.network(), builder.target);
    let mut visible_beam = Beam::new(field);
    let mut search = BeamSearch::new(network, target);
    for (n, &pair) in pairs.iter().enumerate() {
        let width = if n == 0 { P.known } else { 500 };
        search.advance(&mut visible_beam, pair, width);
        if visible_beam.has_succeeded() {
            moves = 0;
            break;
        }
    }
    let mut deficits = visible_beam.move_values();
    let best = deficits.iter().copied().fold(f32::MIN, f32::max);
    deficits = deficits.map(|value| best - value);

    let futures = Futures::new(&field, pairs);
    let (effort, mut samples) = (builder.effort as usize, Vec::new());
    let mut outcome = Ok(());
    let late = field.heights().iter().sum::<usize>() >= P.late;
    let (depth, width) = if late { (P.late_depth, P.late_width) } else { (P.depth, P.width) };
    while moves.count_ones() > 1 && samples.len() < effort && outcome.is_ok() {
        let first = samples.len();
        let round = P.round.max(first / 4).min(effort - first);
        let play_future = |n: usize, poll: &mut Poll<'_>| {
            poll().continue_value().ok_or(Stopped)?;
            let mut beam = visible_beam.narrowed(moves, width);
            let mut search = BeamSearch::new(network, target);
            for d in 0..depth {
                search.advance(
                    &mut beam,
                    futures.pair(first + n, d),
                    width - P.taper * width * (d + 1) / depth / 100,
                );
            }
            Ok(beam.move_values())
        };
        let mut report = |done: f64| on_progress(done.max(first as f64 / effort as f64));
        outcome = run_in_order(builder.threads, round, &mut report, play_future, |values| {
            samples.push(values);
            ControlFlow::Continue(samples.len() as f64 / effort as f64)
        });
        if samples.len() > first {
            moves = eliminate(moves, &samples, &mut deficits);
        }
    }
    Ranking { deficits, visible_beam, is_complete: outcome.is_ok() }
}

/// Updates the deficits of `moves`, and returns those that could still prove to be the best.
fn eliminate(moves: u32, samples: &[MoveValues], deficits: &mut MoveValues) -> u32 {
    let count = samples.len() as f32;
    let mean = |value: &dyn Fn(&MoveValues) -> f32| samples.iter().map(value).sum::<f32>() / count;
    let means: [f32; MAX_MOVES] = std::array::from_fn(|n| mean(&|values| values[n]));
    let leader = set_bits(moves.into())
        .max_by(|&a, &b| means[a].total_cmp(&means[b]))
        .expect("a move is left");
    let mut kept = 0;
    for n in 0..MAX_MOVES {
        if moves >> n & 1 == 0 {
            deficits[n] = deficits[n].max(1e-6);
            continue;
        }
        deficits[n] = means[leader] - means[n];
        let variance = mean(&|values| {
            let d = values[leader] - values[n] - deficits[n];
            d * d
        });
        let error = ((variance + P.floor * P.floor / count) / count).sqrt();
        let is_twin = n != leader && deficits[n] == 0.0 && variance == 0.0;
        kept |= u32::from(deficits[n] <= P.z * error && !is_twin) << n;
    }
    kept
}
