//! Finding the chain that a move builds toward.

use gridfall_puyo::{ChainScore, Field, Game, Pair, Placement};

use super::advice::Plan;
use super::beam::placed;
use crate::evaluate::{Evaluator, Network};

/// The number of lines that are followed for each move.
const WIDTH: usize = 16;

/// A field, and the placements that lead to it.
#[derive(Clone)]
struct Line {
    field: Field,
    placements: Vec<Placement>,
}

/// The chain of `target` points that `pairs` can fire on `field`. Failing that, the chain that is
/// ready in the best field that they can build.
pub fn plan(network: &Network, target: u32, field: Field, pairs: &[Pair]) -> Option<Plan> {
    let (mut evaluator, mut values) = (Evaluator::default(), Vec::new());
    let mut lines = vec![Line { field, placements: Vec::new() }];
    for &pair in pairs {
        let (mut longer_lines, mut fired) = (Vec::new(), None::<Plan>);
        for line in &lines {
            for placement in line.field.placements(pair) {
                let before = placed(line.field, pair, placement);
                let (mut field, placements) =
                    (before, [&line.placements[..], &[placement]].concat());
                let chain = field.simulate();
                if field.is_dead() {
                    continue;
                } else if !reaches(chain, target) {
                    longer_lines.push(Line { field, placements });
                } else if fired.as_ref().is_none_or(|best| chain.score > best.chain.score) {
                    fired =
                        Some(Plan { placements, trigger: None, chain, game: Game::from(before) });
                }
            }
        }
        if fired.is_some() {
            return fired;
        }
        let fields: Vec<_> = longer_lines.iter().map(|line| line.field).collect();
        evaluator.evaluate(network, &fields, &mut values);
        let mut valued: Vec<_> = values.iter().zip(longer_lines).collect();
        valued.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        lines = valued.into_iter().take(WIDTH).map(|(_, line)| line).collect();
    }
    lines.into_iter().find_map(|Line { field, placements }| {
        let (trigger, chain) = evaluator.main_chain(&field)?;
        Some(Plan {
            placements,
            trigger: Some(trigger),
            chain,
            game: trigger.added_to(field).into(),
        })
    })
}

/// Whether `chain` is one that the player asked for.
pub fn reaches(chain: ChainScore, target: u32) -> bool {
    chain.links > 0 && chain.score >= target
}
