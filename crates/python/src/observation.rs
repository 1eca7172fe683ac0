//! What an agent sees of a game, and the numbers of its actions.

use std::sync::LazyLock;

use gridfall_puyo::{Color, Field, Pair, Placement, Placements};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::convert::{choose, to_array};
use crate::error::invalid;

const ACTION_COUNT: usize = 22;
const CELL_COUNT: usize = Field::HEIGHT * Field::WIDTH;

/// The placement of each action.
static PLACEMENTS: LazyLock<[Placement; ACTION_COUNT]> =
    LazyLock::new(|| Vec::from_iter(Placements::ALL).try_into().expect("there are 22"));

#[inline]
pub fn placement_of(action: i64) -> PyResult<Placement> {
    let placement = usize::try_from(action).ok().and_then(|index| PLACEMENTS.get(index).copied());
    placement.ok_or_else(|| {
        invalid("invalid-action", format_args!("an action must be from 0 to 21, not {action}"))
    })
}

/// The fields, the pairs and the action masks of some games.
pub type ObservationArrays<'py> =
    (Bound<'py, PyArrayDyn<u8>>, Bound<'py, PyArrayDyn<u8>>, Bound<'py, PyArrayDyn<i8>>);

/// The form of observations.
#[pyclass(frozen, from_py_object, module = "gridfall._native")]
#[derive(Clone, Copy)]
pub struct Observer {
    /// The number of pairs that are seen, with the one to place.
    pub visible: usize,
    /// Whether each colour has a plane of zeros and ones, in place of a code.
    has_planes: bool,
}

#[pymethods]
impl Observer {
    #[new]
    fn new(visible: usize, observation: &str) -> PyResult<Self> {
        let has_planes = choose("observation", observation, [("codes", false), ("planes", true)])?;
        Ok(Self { visible, has_planes })
    }
}

impl Observer {
    fn planes(self) -> usize {
        if self.has_planes { Color::ALL.len() } else { 1 }
    }

    /// Appends `codes` in this form.
    #[inline(always)]
    fn encode(self, codes: &[u8], output: &mut Vec<u8>) {
        if self.has_planes {
            for color in Color::ALL.map(code_of) {
                output.extend(codes.iter().map(|&code| u8::from(code == color)));
            }
        } else {
            output.extend_from_slice(codes);
        }
    }
}

/// The observations of several games, one after another.
pub struct Observations {
    observer: Observer,
    fields: Vec<u8>,
    pairs: Vec<u8>,
    masks: Vec<[i8; ACTION_COUNT]>,
    /// The codes of one game's pairs, before they are encoded.
    pair_codes: Vec<[u8; 2]>,
}

impl Observations {
    pub fn with_capacity(observer: Observer, games: usize) -> Self {
        Self {
            observer,
            fields: Vec::with_capacity(games * observer.planes() * CELL_COUNT),
            pairs: Vec::with_capacity(games * observer.planes() * observer.visible * 2),
            masks: Vec::with_capacity(games),
            pair_codes: vec![[0; 2]; observer.visible],
        }
    }

    /// Adds a game, in which `pair(n)` is the pair that falls `n` moves from now.
    #[inline]
    pub fn push(&mut self, field: &Field, pair: impl Fn(usize) -> Pair, legal: Placements) {
        self.observer.encode(field.to_codes().as_flattened(), &mut self.fields);
        for (ahead, codes) in self.pair_codes.iter_mut().enumerate() {
            let Pair { axis, child } = pair(ahead);
            *codes = [code_of(axis), code_of(child)];
        }
        self.observer.encode(self.pair_codes.as_flattened(), &mut self.pairs);
        self.masks.push(match legal {
            Placements::ALL => [1; ACTION_COUNT],
            _ => PLACEMENTS.map(|placement| legal.contains(placement).into()),
        });
    }

    /// The arrays. If `is_batch`, the first axis of each is the game. Otherwise there is one game.
    pub fn into_arrays(self, py: Python<'_>, is_batch: bool) -> ObservationArrays<'_> {
        let games = Vec::from_iter(is_batch.then_some(self.masks.len()));
        let planes = Vec::from_iter(self.observer.has_planes.then_some(Color::ALL.len()));
        let shape = |last: [usize; 2]| [&games[..], &planes, &last].concat();
        (
            to_array(py, shape([Field::HEIGHT, Field::WIDTH]), self.fields),
            to_array(py, shape([self.observer.visible, 2]), self.pairs),
            to_array(py, [&games[..], &[ACTION_COUNT]].concat(), self.masks.into_flattened()),
        )
    }
}

/// The colour's code in [`Field::to_codes`].
fn code_of(color: Color) -> u8 {
    color as u8 + 1
}
