//! Puyo Puyo by the rules of Tsu: games, puzzles and their share URLs.

use std::ops::ControlFlow;

use gridfall_draw::{BoardView, animation};
use gridfall_grid::{Direction, Grid, pluralize};
use gridfall_puyo::{Field, Game, GameReader, Placement, Rules, Site, Solution, Solver, Step};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{from_js, to_js};
use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::{RecordedRun, Report};
use crate::rows::grid_to_rows;
use crate::tool::{Tool, named_symbols};

const LISTED_SOLUTIONS: usize = 200;

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tsu {
    /// All 13 rows.
    rows: Vec<String>,
    /// The steps and the goal are as the user typed them, so they may not be valid.
    steps: String,
    goal: String,
    clear_hidden_garbage: bool,
}

impl Tool for Tsu {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let names = [
            "red",
            "green",
            "blue",
            "yellow",
            "purple",
            "garbage",
            "hard garbage",
            "iron",
            "wall",
            "empty",
        ];
        named_symbols(b"RGBYPOHIW.", &names)
    }

    fn check(&self, grid: &Grid) -> JsResult<()> {
        let is_field = (grid.width(), grid.height()) == (Field::WIDTH, Field::HEIGHT);
        is_field
            .then_some(())
            .ok_or_else(|| JsDiagnostic::error("field-size", "a field has 13 rows of 6 cells"))
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::tsu_cells(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let parsed = GameReader::new().read(file).map_err(JsDiagnostic::from_game_error)?;
        let (game, notes) =
            (&parsed.value, parsed.skipped.into_iter().map(JsDiagnostic::from).collect());
        let (rows, steps) = (grid_to_rows(&game.field.to_grid())?, Step::format_list(&game.steps));
        let goal = game.goal.map(|goal| goal.to_string()).unwrap_or_default();
        Ok((Self { rows, steps, goal, ..*self }, notes))
    }

    fn run(&self, _: Grid) -> JsResult<RecordedRun> {
        let replay = self.game()?.replay_with(self.rules())?;
        let (links, garbage) = (pluralize(replay.chains, "link"), replay.garbage);
        let report = Report {
            answer: Some(format!("{links}, {} points, {garbage} garbage\n", replay.score)),
            explanation: replay.to_string(),
            warnings: replay.warnings().into_iter().map(JsDiagnostic::from).collect(),
            ..Report::default()
        };
        Ok(RecordedRun::new(animation::game(replay), report))
    }
}

impl Tsu {
    fn game(&self) -> JsResult<Game> {
        let field = self.rows.join("/");
        let parts =
            GameReader::new().parse_parts(Some(&field), Some(&self.steps), Some(&self.goal));
        let parts = parts
            .map_err(|error| JsDiagnostic::in_part(&format!("the {}", error.part), error.error))?;
        Ok(parts.applied_to(Game::default()))
    }

    fn rules(&self) -> Rules {
        Rules::default().with_clear_hidden_garbage(self.clear_hidden_garbage)
    }
}

/// The next pair to be placed, such as `RG`.
#[wasm_bindgen(js_name = waitingPair)]
pub fn waiting_pair(tsu: Ts<Tsu>) -> Option<String> {
    from_js(tsu).ok()?.game().ok()?.next_pair().map(|(_, pair)| pair.to_string())
}

/// Whether a pair fits in `column` after so many quarter turns clockwise from upright.
#[wasm_bindgen(js_name = pairFits)]
pub fn pair_fits(column: usize, turns: i32) -> bool {
    placement(column, turns).is_some()
}

fn placement(column: usize, turns: i32) -> Option<Placement> {
    Placement::new(column, Direction::Up.turned(turns.into()))
}

/// The steps after the next pair has been placed. If the steps have no next pair, `pair` is added.
#[wasm_bindgen(js_name = playPair)]
pub fn play_pair(tsu: Ts<Tsu>, pair: &str, column: usize, turns: i32) -> JsResult<String> {
    let tsu = from_js(tsu)?;
    let (mut game, placement) = (tsu.game()?, placement(column, turns));
    if placement.is_none() {
        return Err(JsDiagnostic::error("placement", "the pair does not fit there"));
    }
    match game.next_pair() {
        Some((index, pair)) => game.steps[index] = Step::Pair(pair, placement),
        None => game.steps.push(Step::Pair(pair.parse()?, placement)),
    }
    match game.replay_with(tsu.rules())?.cut_off {
        0 => Ok(Step::format_list(&game.steps)),
        _ => Err(JsDiagnostic::error("game-lost", "the game is lost, so no more can be played")),
    }
}

/// A game's share URL for one site, or the reason why it has none.
#[derive(Serialize, Tsify)]
pub struct SiteUrl {
    site: &'static str,
    text: String,
    exists: bool,
}

/// The game's share URL for each site.
#[wasm_bindgen(js_name = siteLinks)]
pub fn site_urls(tsu: Ts<Tsu>) -> JsResult<Vec<Ts<SiteUrl>>> {
    let game = from_js(tsu)?.game()?;
    let site_url = |&site: &Site| {
        let url = game.to_share_url(site);
        let exists = url.is_ok();
        let text = url.unwrap_or_else(|error| error.to_string());
        to_js(&SiteUrl { site: site.name(), text, exists })
    };
    Site::ALL.iter().map(site_url).collect()
}

/// The library's summary of a puzzle's solutions, in the form that the page shows.
#[derive(Serialize, Tsify)]
pub struct Solutions {
    /// In digits, because it may be too large for a JavaScript number.
    count: String,
    /// The first solutions: each one's text, and the steps that replay it.
    listed: Vec<(String, String)>,
    warnings: Vec<JsDiagnostic>,
}

/// Solves the puzzle, which may take long. `progress` is called with the fraction that is done.
#[wasm_bindgen]
pub fn solve(
    tsu: Ts<Tsu>,
    #[wasm_bindgen(unchecked_param_type = "(fraction: number) => void")] progress: &Function,
) -> JsResult<Ts<Solutions>> {
    let tsu = from_js(tsu)?;
    let puzzle = tsu.game()?;
    let mut solver = Solver::new(&puzzle)?.rules(tsu.rules()).on_progress(|fraction| {
        // An exception in the callback must not stop the search.
        let _ = progress.call1(&JsValue::NULL, &fraction.into());
        ControlFlow::Continue(())
    });
    let summary = solver.summary(LISTED_SOLUTIONS)?;
    let with_steps = |solution: &Solution| {
        (solution.to_string(), Step::format_list(&solution.applied_to(&puzzle).steps))
    };
    to_js(&Solutions {
        count: summary.count.to_string(),
        listed: summary.solutions.iter().map(with_steps).collect(),
        warnings: solver.warnings().into_iter().map(JsDiagnostic::from).collect(),
    })
}
