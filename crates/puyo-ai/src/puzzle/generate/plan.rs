//! Choosing the links of a chain that comes close to a goal.
//!
//! Every planned group has four puyos. A goal that counts puyos is reached afterwards, by adding
//! them one at a time.

use gridfall_puyo::{Color, Condition, Measure, Target};

use super::random::Random;
use super::request::{MIN_GROUP, PuzzleRequest};

/// The colours of the groups that each link pops, last link first.
pub(super) type Plan = Vec<Vec<Color>>;

/// The most links that are planned for a goal that leaves their number open.
const MAX_FREE_LINKS: usize = 10;

/// A random plan. What the goal counts pops in the last link, so that it takes the whole chain.
pub(super) fn plan(request: &PuzzleRequest, colors: &[Color], random: &mut Random) -> Plan {
    let mut colors = colors.to_vec();
    random.shuffle(&mut colors);
    // A chain needs about a link for each pair, if each puyo of the pairs is to matter.
    let free_links = random.number(request.pairs..=2 * request.pairs + 1).min(MAX_FREE_LINKS);
    let to_clear = request.goal.to_clear().and_then(named_color);
    let Some(Condition { measure, target, amount, at_least, .. }) = request.goal.condition() else {
        return followed_by(
            Vec::from_iter(to_clear.map(|color| vec![color])),
            free_links,
            &colors,
            random,
        );
    };
    let amount = usize::from(amount);
    let named = named_color(target);
    let others: Vec<_> = colors.iter().copied().filter(|&color| Some(color) != named).collect();
    let mut counted = |groups: usize| -> Vec<Color> {
        (0..groups).map(|_| named.unwrap_or_else(|| random.choose(&colors))).collect()
    };
    let (last_link, links, earlier_colors) = match measure {
        Measure::Chain => {
            (Vec::from_iter(to_clear), if amount == 0 { free_links } else { amount }, &colors[..])
        }
        Measure::Colors => (colors[..amount].to_vec(), free_links, &colors[..]),
        Measure::Places => (counted(amount), free_links, &colors[..]),
        Measure::AccumColors => {
            let (last, earlier) = colors[..amount.max(1)].split_at(1);
            let mut plan: Plan = last.iter().chain(earlier).map(|&color| vec![color]).collect();
            plan = followed_by(plan, free_links, earlier, random);
            return plan;
        }
        Measure::AccumCount if target != Target::Garbage => {
            let most = (amount / MIN_GROUP).max(usize::from(at_least));
            let fewest = most.min(amount.div_ceil(MIN_GROUP + 1));
            let groups = counted(most);
            let mut plan: Plan = groups.into_iter().map(|color| vec![color]).collect();
            plan.truncate(random.number(fewest..=most));
            return if named.is_some() {
                followed_by(plan, free_links, &others, random)
            } else {
                plan
            };
        }
        Measure::Count if target != Target::Garbage => {
            let most = amount / MIN_GROUP;
            let mut groups = counted(most);
            groups.truncate(random.number(amount.div_ceil(3 * MIN_GROUP).min(most)..=most));
            (groups, free_links, &colors[..])
        }
        Measure::Group => (counted(1), free_links, &colors[..]),
        _ => (Vec::new(), free_links, &colors[..]),
    };
    // The fewer puyos of the counted colour there are, the fewer other ways to meet the goal.
    let earlier_colors =
        if others.is_empty() || random.one_in(3) { earlier_colors } else { &others };
    let links = if last_link.len() > 2 { links.max(2) } else { links };
    let plan = if last_link.is_empty() { Vec::new() } else { vec![last_link] };
    followed_by(plan, links, earlier_colors, random)
}

/// `plan` with earlier links of one group each, until it has `links`.
fn followed_by(mut plan: Plan, links: usize, colors: &[Color], random: &mut Random) -> Plan {
    while plan.len() < links && !colors.is_empty() {
        // The better of two draws spreads the links over the colours.
        let uses = |color: &Color| plan.iter().flatten().filter(|&used| used == color).count();
        let drawn = [random.choose(colors), random.choose(colors)];
        plan.push(Vec::from_iter(drawn.into_iter().min_by_key(uses)));
    }
    plan
}

fn named_color(target: Target) -> Option<Color> {
    match target {
        Target::Color(color) => Some(color),
        _ => None,
    }
}
