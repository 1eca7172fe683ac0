//! The first lines of a text: tells titles, code fences and the size line from the first rows.
//!
//! Piet's cells are letters, so a title can look much like a row. Dropping a damaged row would give
//! a wrong answer, so whatever is in doubt is kept as a row, where its fault is reported.

use std::io::Read;

use super::line::{Line, is_binary, is_separator};
use super::lines::Lines;
use super::size::Size;
use super::{Format, Problem, ReadError, Skipped};

/// How many lines, blank ones aside, may come before the grid.
const MOST_LINES: usize = 32;

pub struct Head {
    pub skipped: Vec<Skipped>,
    pub size: Option<Size>,
    /// The lines already taken that belong to the grid. There is at least one.
    pub rows: Vec<Line>,
}

impl Head {
    pub fn read(lines: &mut Lines<impl Read>, format: &Format) -> Result<Self, ReadError> {
        let mut rows = look_ahead(lines, format)?;
        let size_line = rows.iter().find(|line| Size::is_on(line)).map(|line| line.number);
        let model = Model::of(&rows, format);
        let (mut skipped, mut size) = (Vec::new(), None);

        while let Some(line) = rows.first() {
            let above_size = size_line.is_some_and(|number| line.number < number);
            if size_line == Some(line.number) {
                size = Some(Size::read(line)?);
            } else if line.is_fence() || model.is_title(line, above_size) {
                skipped.push(line.skipped());
            } else if size.is_none() && model.is_title_or_row(line) {
                return Err(Problem::TitleOrRow.at(line.location(0)));
            } else {
                return Ok(Self { skipped, size, rows });
            }
            rows.remove(0);
        }
        Err(lines.error(Problem::Empty))
    }
}

/// Takes lines that are not blank, until two rows agree on a width.
fn look_ahead(lines: &mut Lines<impl Read>, format: &Format) -> Result<Vec<Line>, ReadError> {
    let (mut taken, mut last_width) = (Vec::new(), None);
    while taken.len() < MOST_LINES
        && let Some(line) = lines.next()?
    {
        if line.content().is_empty() {
            continue;
        }
        let width = line.row(format).ok().map(|row| row.len());
        let agrees = width.is_some() && width == last_width && !has_prose(&line);
        let is_last = agrees || width.is_none() && line.content().contains(is_binary);
        taken.push(line);
        if is_last {
            break;
        }
        last_width = width;
    }
    Ok(taken)
}

/// The line most sure to be a row, against which the lines above it are judged.
struct Model<'a> {
    format: &'a Format,
    number: usize,
    width: usize,
    has_lower_case: bool,
}

impl<'a> Model<'a> {
    fn of(lines: &[Line], format: &'a Format) -> Self {
        let mut candidates = lines.iter().rev().filter(|line| !line.is_fence());
        let row = candidates.clone().find(|line| line.row(format).is_ok());
        let line = row.or_else(|| candidates.next());
        Self {
            format,
            number: line.map_or(0, |line| line.number),
            width: line.map_or(0, |line| line.words().map(|word| word.chars().count()).sum()),
            has_lower_case: line.is_some_and(has_lower_case),
        }
    }

    /// A title contains a word, and is not within two characters of being a row. Above a size line
    /// there is less room for doubt, because that line vouches for the rows.
    fn is_title(&self, line: &Line, above_size: bool) -> bool {
        let is_above_grid = above_size || line.number < self.number;
        if !is_above_grid || !has_word(line) || line.content().contains(is_binary) {
            return false;
        }
        let is_cell = |c| self.format.cell(c).is_some();
        let is_all_cells = line.row(self.format).is_ok();
        let characters = line.content().chars();
        if above_size {
            has_prose(line) || self.is_far_from_row(characters, is_cell)
        } else if has_prose(line) && !self.has_lower_case {
            self.is_far_from_row(characters, is_cell)
        } else {
            let packed = characters.filter(|&c| !is_separator(c));
            // Letters that spell nothing may be mistyped cells.
            let is_prose = has_prose(line);
            let may_be_cell = |c: char| is_cell(c) || !is_prose && c.is_ascii_alphabetic();
            !is_all_cells && self.is_far_from_row(packed, may_be_cell)
        }
    }

    /// `Sample` above upper-case rows of six cells is a good row, but is hardly meant as one.
    fn is_title_or_row(&self, line: &Line) -> bool {
        let fits = || line.row(self.format).is_ok_and(|row| row.len() == self.width);
        !self.has_lower_case && self.width > 3 && is_capitalised(line.content()) && fits()
    }

    /// Whether more than two characters must be added, removed or changed to make a row.
    fn is_far_from_row(
        &self,
        text: impl Iterator<Item = char>,
        is_cell: impl Fn(char) -> bool,
    ) -> bool {
        let (length, cells) =
            text.fold((0, 0), |(n, cells), c| (n + 1, cells + usize::from(is_cell(c))));
        self.width.max(length) - self.width.min(cells) > 2
    }
}

fn letter_runs(line: &Line) -> impl Iterator<Item = &str> {
    line.content().split(|c: char| !c.is_alphabetic())
}

fn has_word(line: &Line) -> bool {
    let is_vowel = |c: char| "aeiou".contains(c.to_ascii_lowercase());
    let can_be_said = |run: &str| run.contains(is_vowel) && run.contains(|c| !is_vowel(c));
    has_prose(line)
        || letter_runs(line).any(|run| run.is_ascii() && run.len() >= 3 && can_be_said(run))
}

/// Whether the line has a word that nobody would type as cells: a capitalised one, or one in
/// another script. Full-width letters are cells typed in the wrong input mode.
fn has_prose(line: &Line) -> bool {
    let is_foreign = |c: &char| !c.is_ascii() && !('Ａ'..='ｚ').contains(c);
    let is_plain = line.text.is_ascii() && !has_lower_case(line);
    !is_plain
        && letter_runs(line)
            .any(|run| is_capitalised(run) || run.chars().filter(is_foreign).count() >= 2)
}

fn has_lower_case(line: &Line) -> bool {
    // No early exit, so that the loop becomes vector instructions.
    line.text.bytes().fold(false, |any, byte| any | byte.is_ascii_lowercase())
}

fn is_capitalised(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', rest @ ..]
        if rest.len() >= 2 && rest.iter().all(u8::is_ascii_lowercase))
}
