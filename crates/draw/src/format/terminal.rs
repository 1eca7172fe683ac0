//! Lines of coloured text. A tile is two characters wide, which makes it square.

use std::collections::HashMap;

use anstyle::{Color, RgbColor, Style};
use gridfall_grid::{Pos, centered_range};
use gridfall_piet::Side;
use textwrap::core::display_width;

use crate::board::Mark;
use crate::colour::{ALARM, Colour, GOLD, INK, PANEL, WHITE};
use crate::scene::wrapped;
use crate::theme::{EMPTY, Emblem, Theme};
use crate::{BoardView, Scene};

const SIDEBAR: usize = 30;
const GAP: &str = "  ";

/// A screen to draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    /// The characters in a line.
    pub width: usize,
    /// The lines that may be used.
    pub height: usize,
    /// The colours that it can show.
    pub colours: ColorSupport,
}

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorSupport {
    /// None, or the user wants none.
    None,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    True,
}

/// Lines that all take the same width.
struct Pane {
    width: usize,
    lines: Vec<String>,
}

impl Terminal {
    /// The lines that show `scene`, with no newlines. They fit the screen.
    pub fn draw(self, scene: &Scene) -> Vec<String> {
        let height = self.height.saturating_sub(2).max(1);
        // A close-up adds nothing here, where the main board follows the pointer.
        let follows = scene.boards[0].focus().is_some() && !scene.boards[0].view.is_sampled();
        let mut boards: Vec<_> = scene.boards.iter().collect();
        boards.retain(|board| !(follows && board.view.is_close_up));
        let room = self.width - SIDEBAR.min(self.width / 3);
        let width = (room / boards.len()).saturating_sub(GAP.len()).max(2);
        let panes: Vec<_> = boards.iter().map(|board| self.pane(board, width, height)).collect();
        let taken: usize = panes.iter().map(|pane| pane.width + GAP.len()).sum();
        let Some(spare @ 1..) = self.width.checked_sub(taken) else {
            return wrapped("The window is too small.", self.width, self.height);
        };
        let facts = sidebar(scene, spare.min(2 * SIDEBAR), height + 1);

        let mut lines = wrapped(&scene.caption, self.width, 1);
        for row in 0..=height {
            let mut line = String::new();
            for Pane { width, lines } in &panes {
                line += &lines.get(row).cloned().unwrap_or_else(|| " ".repeat(*width));
                line += GAP;
            }
            lines.push(line + facts.get(row).map_or("", String::as_str));
        }
        lines.truncate(self.height);
        lines
    }

    /// A title line, and as much of `board` as fits in `width` by `height`.
    fn pane(self, board: &BoardView, width: usize, height: usize) -> Pane {
        let (rows, cols) = (board.tiles.height(), board.tiles.width());
        let fits = rows <= height && 2 * cols <= width;
        let (mut lines, used) = match board.focus().filter(|_| !board.view.is_sampled()) {
            None if !fits => self.shrunk(board, width, height),
            focus => self.window(board, focus.unwrap_or_default(), width / 2, height),
        };
        let title = if fits || !board.title.is_empty() { &board.title } else { "(cut or scaled)" };
        let title = wrapped(title, width, 1).concat();
        let width = used.max(display_width(&title));
        lines.iter_mut().for_each(|line| *line += &" ".repeat(width - used));
        lines.insert(0, format!("{title:width$}"));
        Pane { width, lines }
    }

    /// The tiles around `focus`, at full size.
    fn window(
        self,
        board: &BoardView,
        focus: Pos,
        cols: usize,
        rows: usize,
    ) -> (Vec<String>, usize) {
        let rows = centered_range(focus.row, rows, board.tiles.height());
        let cols = centered_range(focus.col, cols, board.tiles.width());
        let trail = board.trail.iter().flatten().map(|&tile| (tile, Mark::From(tile)));
        let marks: HashMap<_, _> = trail.chain(board.marks.iter().copied()).collect();
        let tile = |tile| {
            let (text, ink, ground) =
                look(board.theme, board.tiles[tile], marks.get(&tile).copied());
            self.paint(&String::from_iter(text), ink, ground)
        };
        let line = |row| cols.clone().map(|col| tile(Pos::new(row, col))).collect();
        (rows.map(line).collect(), 2 * cols.len())
    }

    /// The whole board, sampled. With colour, each character shows two dots.
    fn shrunk(self, board: &BoardView, width: usize, height: usize) -> (Vec<String>, usize) {
        let (rows, cols) = (board.tiles.height(), board.tiles.width());
        let step = rows.div_ceil(2 * height).max(cols.div_ceil(width));
        let marked: HashMap<_, _> = board
            .marks
            .iter()
            .map(|&(tile, mark)| ((tile.row / step, tile.col / step), mark))
            .collect();
        let dot = |row: usize, col: usize| {
            let tile = Pos::new(((row + 1) * step).min(rows) - 1, ((col + 1) * step).min(cols) - 1);
            match marked.get(&(row, col)) {
                Some(_) => ('@', WHITE),
                None => (char::from(board.tiles[tile]), board.theme.colour(board.tiles[tile])),
            }
        };
        let character = |line: usize, col| match (dot(2 * line, col), dot(2 * line + 1, col)) {
            ((mark @ '@', _), _) | (_, (mark, _)) if self.colours == ColorSupport::None => {
                mark.into()
            }
            ((_, upper), (_, lower)) => self.paint("▀", upper, lower),
        };
        let line = |line| (0..cols.div_ceil(step)).map(|col| character(line, col)).collect();
        ((0..rows.div_ceil(2 * step)).map(line).collect(), cols.div_ceil(step))
    }

    fn paint(self, text: &str, ink: Colour, ground: Colour) -> String {
        let colour = |Colour { rgb: [red, green, blue], .. }| match self.colours {
            ColorSupport::None => None,
            ColorSupport::Indexed => {
                Some(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into())
            }
            ColorSupport::True => Some(Color::Rgb(RgbColor(red, green, blue))),
        };
        let style = Style::new().fg_color(colour(ink)).bg_color(colour(ground));
        format!("{style}{text}{style:#}")
    }
}

/// A tile's two characters, their colour and the colour behind them. The characters alone tell all.
fn look(theme: Theme, symbol: u8, mark: Option<Mark>) -> ([char; 2], Colour, Colour) {
    let colour = theme.colour(symbol);
    let (glyph, ink, ground) = match (theme, symbol) {
        (Theme::Puyos | Theme::Sky, EMPTY) => ('.', colour.mixed(WHITE, 0.2), colour),
        (Theme::Puyos, _) => (Emblem::of(symbol).glyph(), colour, PANEL),
        _ => (symbol.into(), colour.mixed(colour.contrast(), 0.6), colour),
    };
    match mark {
        None => ([glyph, ' '], ink, ground),
        Some(Mark::From(_)) => ([glyph, '•'], ground.contrast(), ground),
        Some(Mark::Pointer(heading)) => {
            let side = if heading.cc == Side::Left { 'l' } else { 'r' };
            ([heading.dp.arrow(), side], INK, GOLD)
        }
        Some(Mark::Blocked(_) | Mark::Differs) => ([glyph, '×'], WHITE, ALARM),
        Some(Mark::Pops) => ([glyph, '!'], WHITE, colour),
        Some(Mark::Burst(letter)) => (['*', ' '], theme.colour(letter), ground),
        Some(Mark::Contact) => (['@', ' '], ALARM, WHITE),
    }
}

fn sidebar(scene: &Scene, width: usize, height: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for (index, fact) in scene.facts.iter().enumerate() {
        let is_short =
            !fact.value.contains('\n') && fact.label.len() + fact.value.len() + 2 <= width;
        let text = format!("{}:{}{}", fact.label, if is_short { ' ' } else { '\n' }, fact.value);
        // Each later fact keeps room for two lines.
        let room = height.saturating_sub(lines.len() + 2 * (scene.facts.len() - 1 - index));
        lines.extend(wrapped(&text, width, room.max(2)));
    }
    lines.push(String::new());
    lines.extend(wrapped(&scene.notes.join(" "), width, height));
    lines
}
