//! Tuning by self-play.
mod gradient;
pub use crate::evaluate::{Network, OFF, param};
use crate::evaluate::{network::*, *};
use gradient::*;
use gridfall_puyo::{Cell, ChainScore, Color, Field, Pair};

fn pair(rng: &mut fastrand::Rng) -> Pair {
    Pair::new(Color::ALL[rng.usize(..4)], Color::ALL[rng.usize(..4)])
}

#[derive(Default)]
struct Actor {
    ev: Evaluator,
    fields: Vec<Field>,
    chains: Vec<ChainScore>,
    values: Vec<f32>,
    gamma: f32,
    evals: u64,
}
impl Actor {
    // (value, field, terminal score)
    fn options(
        &mut self,
        net: &Network,
        field: &Field,
        pair: Pair,
    ) -> Vec<(f32, Field, Option<u32>)> {
        self.fields.clear();
        for p in field.placements(pair) {
            let mut f = *field;
            f.place(pair, p).unwrap();
            self.fields.push(f);
        }
        self.chains.resize(self.fields.len(), ChainScore::default());
        Field::simulate_many(&mut self.fields, &mut self.chains);
        self.ev.evaluate(net, &self.fields, &mut self.values);
        self.evals += self.fields.len() as u64;
        (0..self.fields.len())
            .map(|n| {
                let (f, c) = (self.fields[n], self.chains[n]);
                if c.links >= 4 || f.is_dead() {
                    (c.score as f32 / SCORE_UNIT, f, Some(c.score))
                } else {
                    (self.values[n] * self.gamma, f, None)
                }
            })
            .collect()
    }
}

pub fn train(start: Option<Network>) -> Network {
    let mut rng = fastrand::Rng::with_seed(param("SEED", 1.0) as u64);
    let mut net = start.unwrap_or_else(|| Network {
        rows: (0..ROW_COUNT)
            .map(|r| {
                Row(std::array::from_fn(|_| {
                    (rng.f32() - 0.5)
                        * if r < SECOND_WEIGHTS {
                            0.04
                        } else if r < SECOND_BIASES {
                            0.5
                        } else {
                            0.1
                        }
                }))
            })
            .collect(),
    });
    let (rounds, lr, lambda, width) = (
        param("ROUNDS", 300.0) as usize,
        param("LR", 0.001),
        param("LAMBDA", 0.6),
        param("W", 1.0) as usize,
    );
    let (batch, passes, explore, games) = (
        param("BATCH", 512.0) as usize,
        param("PASSES", 2.0) as usize,
        param("EXPLORE", 0.0),
        param("GAMES", 100.0) as usize,
    );
    let lr_end = param("LREND", 0.03);
    let keep = param("KEEP", 200000.0) as usize;
    let mut actor = Actor { gamma: param("GAMMA", 0.995), ..Actor::default() };
    let mut opt = Optimizer::new();
    let mut replay = std::collections::VecDeque::new();
    let (mut sum, mut n, mut moves, mut over) = (0.0, 0, 0, [0; 2]);
    for round in 0..rounds {
        let mut fresh = 0;
        for _ in 0..games {
            let mut field = Field::EMPTY;
            let messy = rng.f32() < 0.1;
            let garbage_at = rng.usize(..25);
            let mut path: Vec<(Field, f32, bool)> = vec![];
            let mut next = pair(&mut rng);
            let mut score = 0;
            for m in 0..70 {
                let cur = next;
                next = pair(&mut rng);
                let mut disturbed = false;
                if messy && m == garbage_at {
                    let (rows, extra) = (rng.u8(..3), rng.u8(1..=3));
                    field.drop_cells(
                        Cell::Garbage,
                        std::array::from_fn(|_| rows + u8::from(rng.u8(..6) < extra)),
                    );
                    disturbed = true;
                }
                let mut o = actor.options(&net, &field, cur);
                if o.is_empty() {
                    break;
                }
                o.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
                let mut pick = 0;
                if width > 1 {
                    let mut best = -9.0;
                    for (k, c) in o.iter().enumerate().take(width) {
                        let v = if c.2.is_some() {
                            c.0
                        } else {
                            actor.gamma
                                * actor
                                    .options(&net, &c.1, next)
                                    .iter()
                                    .map(|x| x.0)
                                    .fold(0.0, f32::max)
                        };
                        if v > best {
                            best = v;
                            pick = k;
                        }
                    }
                }
                let v = o[pick].0;
                if rng.f32() < explore {
                    let k = rng.usize(..o.len().min(6));
                    if o[k].2.is_none() && k != pick {
                        pick = k;
                        disturbed = true;
                    }
                }
                if m > 0 {
                    let l = path.last_mut().unwrap();
                    l.1 = v;
                    l.2 = disturbed;
                    if messy && m == garbage_at {
                        l.1 = f32::NAN;
                    }
                }
                if let Some(s) = o[pick].2 {
                    score = s;
                    break;
                }
                field = o[pick].1;
                path.push((field, f32::NAN, true));
            }
            if !messy {
                sum += score as f64;
                n += 1;
                moves += path.len();
                over[0] += usize::from(score >= 80000);
                over[1] += usize::from(score >= 100000);
            }
            let mut ret = f32::NAN;
            for (f, v, cut) in path.iter().rev() {
                ret = if *cut || ret.is_nan() {
                    *v
                } else {
                    (1.0 - lambda) * v + lambda * actor.gamma * ret
                };
                if !ret.is_nan() {
                    replay.push_back(Example { features: actor.ev.features(f), value: ret });
                    fresh += 1;
                }
            }
        }
        while replay.len() > keep.min(4000 + round * 1000) {
            replay.pop_front();
        }
        let t = round as f32 / rounds as f32;
        let rate = lr * (1.0 - t * (1.0 - lr_end)) * ((round + 1) as f32 / 10.0).min(1.0);
        for _ in 0..(fresh * passes).div_ceil(batch) {
            let b: Vec<&Example> = (0..batch).map(|_| &replay[rng.usize(..replay.len())]).collect();
            opt.step(&mut net, &b, rate);
        }
        if (round + 1) % (rounds / 10) == 0 {
            eprint!("{:.1}k/{} ", sum / n as f64 / 1000.0, moves / n);
            if round + 1 == rounds {
                eprintln!(
                    "80k {:.3} 100k {:.3} evals {}M",
                    over[0] as f32 / n as f32,
                    over[1] as f32 / n as f32,
                    actor.evals / 1000000
                );
            }
            (sum, n, moves, over) = (0.0, 0, 0, [0; 2]);
        }
    }
    net
}
pub fn potential(f: &Field) -> u32 {
    Evaluator::default().main_chain(f).map_or(0, |x| x.1.score)
}
