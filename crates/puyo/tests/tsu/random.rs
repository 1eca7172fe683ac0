//! Seeded fields, steps and goals.

use fastrand::Rng;
use gridfall_puyo::{Cell, Color, Field, Goal, Pair, Placements, Step};

pub fn field(rng: &mut Rng) -> Field {
    let letters =
        rng.choice([&b"RG"[..], b"RGBY", b"RGBYP", b"RRGGBOH", b"RRRRRG", b"RGBYPO."]).unwrap();
    let heights = rng.choice([0..=3, 0..=13, 10..=13, 13..=13]).unwrap();
    let mut field = Field::EMPTY;
    for x in 0..6 {
        for y in 0..rng.usize(heights.clone()) {
            field.set(x, y, Cell::from_letter(*rng.choice(letters).unwrap()).unwrap());
        }
    }
    field
}

pub fn step(rng: &mut Rng, colors: usize) -> Step {
    let mut color = || Color::ALL[rng.usize(..colors)];
    let (pair, least) = (Pair::new(color(), color()), rng.u8(..3));
    let counts = std::array::from_fn(|_| least + rng.u8(..2));
    match rng.u8(..16) {
        0 => Step::Garbage(counts),
        1 => Step::Hard(counts),
        _ => Step::Pair(pair, Placements::ALL.clone().nth(rng.usize(..30))),
    }
}

/// The kinds of goal, with the largest amount that is worth asking for.
pub const KINDS: [(&str, u16); 8] = [
    ("clear", 0),
    ("chain", 3),
    ("colors", 2),
    ("accum-colors", 3),
    ("count", 9),
    ("accum-count", 12),
    ("places", 2),
    ("group", 7),
];

pub fn goal(rng: &mut Rng, (kind, most): (&str, u16)) -> Goal {
    let targets = ["O", "all", "colored", "R", "G"];
    let clear = format!("clear:{}", rng.choice(targets).unwrap());
    let condition = format!("{kind}{}{}", rng.choice(["=", ">="]).unwrap(), rng.u16(..=most));
    let condition = match kind {
        "clear" => return clear.parse().unwrap(),
        "count" | "accum-count" => format!("{condition}:{}", rng.choice(targets).unwrap()),
        "places" | "group" => format!("{condition}:{}", rng.choice(&targets[1..]).unwrap()),
        _ => condition,
    };
    if rng.u8(..4) == 0 { format!("{condition}&{clear}") } else { condition }.parse().unwrap()
}
