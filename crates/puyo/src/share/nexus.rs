//! `puyonexus.com/chainsim/?w=6&h=12&chain=CELLS`, and the older `??(6,12)CELLS`

use super::cells::Legend;
use super::{Writing, cut, parameters};
use crate::Game;
use crate::text::{SyntaxResult, number, syntax_error};

const LEGEND: Legend = Legend {
    letters: b"0475681A",
    foreign: &[('B', "point puyos"), ('C', "sun puyos"), ('3', "iron puyos"), ('2', "blocks")],
};

/// Columns, visible rows and hidden rows.
const SIZE: [usize; 3] = [6, 12, 1];

pub(super) fn read(path: &str) -> SyntaxResult<'_, Game> {
    let (page, query) = cut(path, '?');
    if let Some(key) = page.strip_prefix("/chainsim/chain/") {
        let why = "this is a key to Puyo Nexus's database, and nothing is fetched: \
                   use a link that has chain= in it";
        return Err(syntax_error(key, why));
    } else if !matches!(page, "/chainsim" | "/chainsim/" | "/chainsim/index.php") {
        return Err(syntax_error(page, "only the page /chainsim/ is supported"));
    }
    let (size, cells) = if let Some(older) = query.strip_prefix('?') {
        let (size, cells) = older.strip_prefix('(').map_or(("", older), |rest| cut(rest, ')'));
        let mut size = size.splitn(3, ',').filter(|number| !number.is_empty());
        ([size.next(), size.next(), size.next()], Some(cells))
    } else {
        let [width, height, hidden, cells] = parameters(query, ["w", "h", "hr", "chain"])?;
        ([width, height, hidden], cells)
    };
    for (stated, usual) in size.into_iter().zip(SIZE) {
        if let Some(stated) = stated.filter(|stated| number(stated) != Some(usual)) {
            let why = "this field size is not supported: only 6 columns, 12 rows and 1 hidden row";
            return Err(syntax_error(stated, why));
        }
    }
    Ok(LEGEND.read(cells.unwrap_or_default())?.into())
}

pub(super) fn write(game: &Game) -> Writing {
    match (game.steps.is_empty(), game.goal) {
        (false, Some(_)) => Err("steps or a goal".into()),
        (false, None) => Err("steps".into()),
        (true, Some(_)) => Err("a goal".into()),
        _ => Ok(format!(
            "https://puyonexus.com/chainsim/?w=6&h=12&chain={}",
            LEGEND.write(&game.field)
        )),
    }
}
