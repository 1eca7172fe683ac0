//! A file that holds a game: rows of cells, or one line with a link or a text form.

use gridfall_grid::text::{self, GridFormat, Parsed, ReadError, ReadErrorKind};

use super::field::{CELLS, too_tall, wrong_width};
use super::is_blank;
use crate::{Cell, Field, Game};

const FORMAT: GridFormat = GridFormat::new("RGBYPOH.", CELLS);

/// A row that stands in for a game's one line, so that the grid reader judges the lines around it.
const STAND_IN: &str = "......";

impl Game {
    /// Reads a file as people save and paste it. It holds a field a row to a line, or one line with
    /// a link or the text form.
    pub fn read(file: &[u8]) -> Result<Parsed<Self>, ReadError> {
        let decoded = text::decode(file);
        let mut lines: Vec<_> = decoded.lines().collect();
        let Some(index) = lines.iter().position(|line| is_whole_game(line)) else {
            return read_rows(file);
        };
        let game: Self =
            lines[index].parse().map_err(|error: ReadError| error.on_line(index + 1))?;
        if let Some(second) = (index + 1..lines.len()).find(|&later| is_whole_game(lines[later])) {
            let problem =
                ReadErrorKind::Rule("a second game starts here: a batch reads one a line".into());
            return Err(problem.at(text::Location::in_line(second + 1, lines[second], 0)));
        }
        lines[index] = STAND_IN;
        let around = text::read(lines.join("\n").as_bytes(), &FORMAT)?;
        if around.value.height() > 1 {
            let problem = format!("line {} is a whole game, so no rows may join it", index + 1);
            return Err(ReadErrorKind::Rule(problem).at(around.first_cell));
        }
        Ok(around.map(|_| game))
    }
}

/// Whether a line is a link, or begins with rows joined by `/`, or with a row and a column of steps.
fn is_whole_game(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    let is_row = |text: &str| {
        let cells = text.bytes().filter(|&byte| Cell::from_letter(byte).is_some()).count();
        cells >= Field::WIDTH - 1 && text.trim_end().len() <= cells + 1
    };
    Game::is_share_url(line) || line.split_once(['/', '\t']).is_some_and(|(first, _)| is_row(first))
}

fn read_rows(file: &[u8]) -> Result<Parsed<Game>, ReadError> {
    let parsed = text::read(file, &FORMAT)?;
    let grid = &parsed.value;
    match Field::from_grid(grid) {
        Some(field) => Ok(parsed.map(|_| field.into())),
        None if grid.width() == Field::WIDTH => {
            Err(ReadErrorKind::Rule(too_tall(grid.height())).at(parsed.first_cell))
        }
        None => Err(ReadErrorKind::Rule(wrong_width(grid.width())).at(parsed.first_cell)),
    }
}
