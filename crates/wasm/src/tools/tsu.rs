//! Puyo Puyo by the rules of Tsu: games, puzzles and their links.

use std::ops::ControlFlow;

use gridfall_draw::{BoardView, animation};
use gridfall_grid::{Direction, Grid, pluralize};
use gridfall_puyo::{Field, Game, Placement, Rules, Site, Solver, Step};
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
    /// All 13.
    rows: Vec<String>,
    /// As typed, so perhaps not valid.
    steps: String,
    goal: String,
    clear_hidden_garbage: bool,
}

impl Tool for Tsu {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let names =
            ["red", "green", "blue", "yellow", "purple", "garbage", "hard garbage", "empty"];
        named_symbols(b"RGBYPOH.", &names)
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
        let parsed = Game::read(file)?;
        let (game, notes) =
            (&parsed.value, parsed.skipped.into_iter().map(JsDiagnostic::from).collect());
        let (rows, steps) = (grid_to_rows(&game.field.to_grid())?, written(&game.steps));
        let goal = game.goal.map(|goal| goal.to_string()).unwrap_or_default();
        Ok((Self { rows, steps, goal, ..*self }, notes))
    }

    fn run(&self, _: Grid) -> JsResult<RecordedRun> {
        let replay = self
            .game()?
            .replay_with(self.rules())
            .map_err(|error| JsDiagnostic::error("unreachable", error))?;
        let (links, garbage) = (pluralize(replay.chains, "link"), replay.garbage);
        let lost = format!(
            "the game is lost with {} still to play",
            pluralize(replay.cut_off, "placed pair")
        );
        let report = Report {
            answer: Some(format!("{links}, {} points, {garbage} garbage\n", replay.score)),
            explanation: replay.to_string(),
            warnings: (replay.cut_off > 0)
                .then(|| JsDiagnostic::warning("game-lost", lost))
                .into_iter()
                .collect(),
            ..Report::default()
        };
        Ok(RecordedRun::new(animation::game(replay), report))
    }
}

impl Tsu {
    fn game(&self) -> JsResult<Game> {
        let field = Grid::from_rows(&self.rows).as_ref().and_then(Field::from_grid);
        let field =
            field.ok_or_else(|| JsDiagnostic::error("not-a-field", "this is not a field"))?;
        let steps = Step::parse_list(&self.steps)
            .map_err(|error| JsDiagnostic::in_part("the steps", error))?;
        let goal = Some(&self.goal).filter(|goal| !goal.trim().is_empty()).map(|goal| goal.parse());
        Ok(Game::new(
            field,
            steps,
            goal.transpose().map_err(|error| JsDiagnostic::in_part("the goal", error))?,
        ))
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.clear_hidden_garbage = self.clear_hidden_garbage;
        rules
    }
}

fn written(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" ")
}

/// The first pair after the last one that is placed, and its index.
fn waiting(game: &Game) -> Option<(usize, gridfall_puyo::Pair)> {
    let placed = game.steps.iter().rposition(|step| matches!(step, Step::Pair(_, Some(_))));
    let mut rest = game.steps.iter().enumerate().skip(placed.map_or(0, |last| last + 1));
    rest.find_map(
        |(index, step)| if let Step::Pair(pair, _) = step { Some((index, *pair)) } else { None },
    )
}

/// The pair that the steps say comes next, such as `RG`.
#[wasm_bindgen(js_name = waitingPair)]
pub fn waiting_pair(tsu: Ts<Tsu>) -> Option<String> {
    waiting(&from_js(tsu).ok()?.game().ok()?).map(|(_, pair)| pair.to_string())
}

/// Whether a pair fits in `column` after so many quarter turns clockwise from upright.
#[wasm_bindgen(js_name = pairFits)]
pub fn pair_fits(column: usize, turns: i32) -> bool {
    placement(column, turns).is_some()
}

fn placement(column: usize, turns: i32) -> Option<Placement> {
    Placement::new(column, Direction::Up.turned(turns.into()))
}

/// The steps once the waiting pair is played, or else `pair`.
#[wasm_bindgen(js_name = playPair)]
pub fn play_pair(tsu: Ts<Tsu>, pair: &str, column: usize, turns: i32) -> JsResult<String> {
    let tsu = from_js(tsu)?;
    let (mut game, placement) = (tsu.game()?, placement(column, turns));
    match waiting(&game) {
        Some((index, pair)) => game.steps[index] = Step::Pair(pair, placement),
        None => game.steps.push(Step::Pair(pair.parse()?, placement)),
    }
    match game
        .replay_with(tsu.rules())
        .map_err(|error| JsDiagnostic::error("unreachable", error))?
        .cut_off
    {
        0 => Ok(written(&game.steps)),
        _ => Err(JsDiagnostic::error("game-lost", "the game is lost, so no more can be played")),
    }
}

/// A site's link to a game, or why it has none.
#[derive(Serialize, Tsify)]
pub struct SiteLink {
    site: &'static str,
    text: String,
    exists: bool,
}

#[wasm_bindgen(js_name = siteLinks)]
pub fn site_links(tsu: Ts<Tsu>) -> JsResult<Vec<Ts<SiteLink>>> {
    let game = from_js(tsu)?.game()?;
    let link = |&site: &Site| {
        let link = game.to_share_url(site);
        let exists = link.is_ok();
        to_js(&SiteLink {
            site: site.name(),
            exists,
            text: link.unwrap_or_else(|lack| lack.to_string()),
        })
    };
    Site::ALL.iter().map(link).collect()
}

#[derive(Serialize, Tsify)]
pub struct Solutions {
    /// In digits, as it may be too large for a JavaScript number.
    count: String,
    /// The first ones: each one's text, and the steps that replay it.
    listed: Vec<(String, String)>,
}

/// Solves the puzzle, which may take long. `progress` is told the share that is done.
#[wasm_bindgen]
pub fn solve(
    tsu: Ts<Tsu>,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &Function,
) -> JsResult<Ts<Solutions>> {
    let tsu = from_js(tsu)?;
    let (puzzle, mut listed) = (tsu.game()?, Vec::new());
    let mut solver = Solver::new(&puzzle)
        .map_err(|error| JsDiagnostic::error("cannot-solve", error))?
        .rules(tsu.rules())
        .progress(|share| {
            let _unheard_is_harmless = progress.call1(&JsValue::NULL, &share.into());
            ControlFlow::Continue(())
        });
    let searched = solver.for_each(|solution| {
        listed.push((solution.to_string(), written(&solution.applied_to(&puzzle).steps)));
        if listed.len() < LISTED_SOLUTIONS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let count = searched.and_then(|()| match listed.len() {
        LISTED_SOLUTIONS => solver.count(),
        all => Ok(all as u64),
    });
    to_js(&Solutions {
        count: count.map_err(|error| JsDiagnostic::error("cannot-solve", error))?.to_string(),
        listed,
    })
}
