//! `24ik.github.io/pon2/stable/studio/?field=RULE_CELLS&steps=STEPS&goal=GOAL`

use super::cells::Legend;
use super::{cut, parameters};
use crate::goal::{Condition, Measure, Target};
use crate::text::{
    SyntaxResult, garbage_counts, number, pair, placement, read_steps, syntax_error,
};
use crate::{Field, Game, Goal, Step};

const LEGEND: Legend = Legend { letters: b".rgbypoh", foreign: &[] };

const OLDER: &str =
    "this is not pon2 1.2's format, and links from older versions are not supported";

pub(super) fn read(path: &str) -> SyntaxResult<'_, Game> {
    let (page, query) = cut(path, '?');
    let folder = page.trim_end_matches("index.html").trim_end_matches('/');
    if !(folder.starts_with("/pon2/") && folder.ends_with("/studio")) {
        return Err(syntax_error(page, "only the page /pon2/stable/studio/ is supported"));
    }
    let [mode, field, steps, goal] = parameters(query, ["mode", "field", "steps", "goal"])?;
    if let Some(mode) = mode.filter(|mode| !matches!(*mode, "" | "0" | "1" | "2" | "3" | "4")) {
        return Err(syntax_error(mode, OLDER));
    }
    let field = read_field(field.unwrap_or_default())?;
    let steps = read_steps(steps.unwrap_or_default(), read_step)?;
    Ok(Game::new(field, steps, read_goal(goal.unwrap_or_default())?))
}

fn read_field(text: &str) -> SyntaxResult<'_, Field> {
    let (rule, cells) = cut(text, '_');
    let name = match rule {
        _ if text.is_empty() => return Ok(Field::EMPTY),
        "0" => return LEGEND.read(cells),
        "1" => "Spinner",
        "2" => "Cross Spinner",
        "3" => "Water",
        _ => return Err(syntax_error(rule, OLDER)),
    };
    Err(syntax_error(rule, format!("the {name} rule is not supported, only Tsu")))
}

fn read_step(text: &str) -> SyntaxResult<'_, (Step, &str)> {
    let two = |text| str::split_at_checked(text, 2).unwrap_or((text, ""));
    if text.starts_with(['R', 'C']) {
        return Err(syntax_error(text, "steps that rotate the field are not supported"));
    }
    for (mark, step) in [('o', Step::Garbage as fn(_) -> _), ('h', Step::Hard)] {
        if let Some(inner) = text.strip_prefix(mark) {
            let parts = inner.split_once(mark);
            let (counts, rest) =
                parts.ok_or_else(|| syntax_error(text, "this garbage step is cut short"))?;
            return Ok((step(garbage_counts(counts, counts.split('_'))?), rest));
        }
    }
    let (colors, rest) = two(text);
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((Step::Pair(pair(colors)?, None), rest));
    }
    let (place, rest) = two(rest);
    Ok((Step::Pair(pair(colors)?, Some(placement(place)?)), rest))
}

fn read_goal(text: &str) -> SyntaxResult<'_, Option<Goal>> {
    let (condition, clear) = match text.splitn(6, '_').collect::<Vec<_>>()[..] {
        [""] => return Ok(None),
        ["", clear] => (None, clear),
        [kind, target, amount, operator, clear] => {
            let condition = Condition::new(
                pick(kind, &Measure::ALL, "kind")?,
                pick(target, &Target::ALL, "colour")?,
                number(amount)
                    .ok_or_else(|| syntax_error(amount, "use a number from 0 to 65535"))?,
                pick(operator, &[false, true], "operator")?,
            );
            (Some(condition.map_err(|why| syntax_error(text, why))?), clear)
        }
        _ => {
            return Err(syntax_error(
                text,
                "a goal is KIND_COLOUR_NUMBER_OPERATOR_CLEAR, or _CLEAR",
            ));
        }
    };
    let clear = (!clear.is_empty()).then(|| pick(clear, &Target::ALL, "colour"));
    Ok(Goal::new(condition, clear.transpose()?))
}

fn pick<'a, T: Copy>(index: &'a str, choices: &[T], what: &str) -> SyntaxResult<'a, T> {
    let choice = number::<usize>(index).and_then(|index| choices.get(index).copied());
    choice.ok_or_else(|| syntax_error(index, format!("this is not a goal's {what}")))
}

pub(super) fn write(game: &Game) -> String {
    let field = LEGEND.write(&game.field);
    let mut link = format!("https://24ik.github.io/pon2/stable/studio/?field=0_{field}");
    if !game.steps.is_empty() {
        link += "&steps=";
        link.extend(game.steps.iter().map(write_step));
    }
    link.extend(game.goal.map(write_goal));
    link
}

fn write_step(step: &Step) -> String {
    let (mark, counts) = match step {
        Step::Pair(pair, placement) => {
            let placement = placement.map(|placement| placement.to_string());
            return pair.to_string().to_lowercase() + &placement.unwrap_or_default();
        }
        Step::Garbage(counts) => ('o', counts),
        Step::Hard(counts) => ('h', counts),
    };
    format!("{mark}{}{mark}", counts.map(|count| count.to_string()).join("_"))
}

fn write_goal(goal: Goal) -> String {
    let code = |target| Target::ALL.iter().take_while(|&&known| known != target).count();
    let condition = goal.condition.map(|Condition { measure, target, amount, at_least }| {
        format!("{}_{}_{amount}_{}", measure as usize, code(target), u8::from(at_least))
    });
    let clear = goal.clear.map(|clear| code(clear).to_string());
    format!("&goal={}_{}", condition.unwrap_or_default(), clear.unwrap_or_default())
}
