//! The value of a field: the score of the chain that it is expected to end in.

mod bitboard;
mod features;
pub(crate) mod network;
mod patterns;
mod triggers;

use fearless_simd::dispatch;
use gridfall_grid::Backend;
use gridfall_puyo::{ChainScore, Field};

pub(crate) use features::Features;
pub use network::Network;
pub use triggers::Trigger;

pub static OFF: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
#[inline(always)]
pub fn off(n: u32) -> bool {
    OFF.load(std::sync::atomic::Ordering::Relaxed) >> n & 1 != 0
}
pub fn param(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// The score that a value of 1 stands for.
pub(crate) const SCORE_UNIT: f32 = 100_000.0;

/// Values fields, and keeps its buffers from one batch to the next.
#[derive(Default)]
pub(crate) struct Evaluator {
    triggers: Vec<Trigger>,
    remainders: Vec<Field>,
    chains: Vec<ChainScore>,
    ends: Vec<usize>,
}

impl Evaluator {
    pub fn evaluate(&mut self, network: &Network, fields: &[Field], values: &mut Vec<f32>) {
        values.clear();
        for fields in fields.chunks(32) {
            dispatch!(Backend::current().level(), _simd => {
                self.fire_triggers(fields);
                let mut features = Features::EMPTY;
                for (n, field) in fields.iter().enumerate() {
                    self.describe(n, field, &mut features);
                    values.push(network.forward(&features).value);
                }
            });
        }
    }

    pub fn features(&mut self, field: &Field) -> Features {
        let mut features = Features::EMPTY;
        self.fire_triggers(&[*field]);
        self.describe(0, field, &mut features);
        features
    }

    pub fn main_chain(&mut self, field: &Field) -> Option<(Trigger, ChainScore)> {
        self.fire_triggers(&[*field]);
        main_chain(&self.triggers, &self.chains).map(|n| (self.triggers[n], self.chains[n]))
    }

    #[inline(always)]
    fn fire_triggers(&mut self, fields: &[Field]) {
        self.triggers.clear();
        self.remainders.clear();
        self.ends.clear();
        self.ends.push(0);
        for field in fields {
            triggers::for_each_trigger(
                field,
                #[inline(always)]
                |trigger| {
                    self.triggers.push(trigger);
                    self.remainders.push(trigger.added_to(*field));
                },
            );
            self.ends.push(self.triggers.len());
        }
        self.chains.resize(self.triggers.len(), ChainScore::default());
        Field::simulate_many(&mut self.remainders, &mut self.chains);
    }

    #[inline(always)]
    fn describe(&self, n: usize, field: &Field, features: &mut Features) {
        let own = self.ends[n]..self.ends[n + 1];
        features.describe(
            field,
            &self.triggers[own.clone()],
            &self.chains[own.clone()],
            &self.remainders[own],
        );
    }
}

#[inline(always)]
fn main_chain(triggers: &[Trigger], chains: &[ChainScore]) -> Option<usize> {
    (0..triggers.len()).max_by_key(|&n| {
        chains[n].links << 24 | u32::from(3 - triggers[n].count) << 20 | chains[n].score
    })
}
