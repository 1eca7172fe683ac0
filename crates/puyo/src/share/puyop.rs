//! `puyop.com/s/FIELD_STEPS`

use gridfall_grid::Direction;

use super::cells::{Digits, Legend};
use super::{Writing, cut, parameters};
use crate::text::{SyntaxResult, read_steps, syntax_error};
use crate::{Color, Game, Pair, Placement, Step};

const DIGITS: Digits = Digits(['[', ']']);

/// For a field that starts with `=`.
const LEGEND: Legend =
    Legend { letters: b"01234567", foreign: &[('8', "iron puyos"), ('9', "walls")] };

pub(super) fn read(path: &str) -> SyntaxResult<'_, Game> {
    let (path, query) = cut(path, '?');
    parameters(query, [])?;
    let data = path.strip_prefix("/s/").or(path.strip_prefix("/s").filter(|rest| rest.is_empty()));
    let data = data.ok_or_else(|| syntax_error(path, "a puyop link has /s/ before its field"))?;
    let (field, steps) = cut(data.strip_suffix('/').unwrap_or(data), '_');
    let field =
        field.strip_prefix('=').map_or_else(|| DIGITS.unpack(field), |text| LEGEND.read(text))?;
    Ok(Game::new(field, read_steps(steps, read_step)?, None))
}

fn read_step(text: &str) -> SyntaxResult<'_, (Step, &str)> {
    let ([low, high], rest) = DIGITS.step(text)?;
    let value = low + 64 * high;
    let (colors, turns, column) = (value & 127, value >> 7 & 3, value >> 9);
    if column == 7 {
        return Err(syntax_error(text, "puyop's garbage steps are not supported"));
    }
    let axis =
        *Color::ALL.get(colors / 5).ok_or_else(|| syntax_error(text, "this step is not a pair"))?;
    let placement = column.checked_sub(1).map(|column| {
        let placement = Placement::new(column, Direction::Up.turned(turns as i64));
        placement.ok_or_else(|| syntax_error(text, "this pair is placed outside the field"))
    });
    Ok((Step::Pair(Pair::new(axis, Color::ALL[colors % 5]), placement.transpose()?), rest))
}

pub(super) fn write(game: &Game) -> Writing {
    if game.goal.is_some() {
        return Err("a goal".into());
    }
    let mut link = format!("https://www.puyop.com/s/{}", DIGITS.pack(&game.field)?);
    link.extend((!game.steps.is_empty()).then_some('_'));
    for step in &game.steps {
        let &Step::Pair(Pair { axis, child }, placement) = step else {
            return Err(format!("the garbage step {step}"));
        };
        let pose =
            placement.map_or(0, |placement| (placement.column() + 1) << 2 | placement.turns());
        let value = pose << 7 | (5 * axis as usize + child as usize);
        link.extend([DIGITS.digit(value % 64), DIGITS.digit(value / 64)]);
    }
    Ok(link)
}
