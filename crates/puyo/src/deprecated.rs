//! The earlier names of renamed items, which keep released programs compiling.

use std::ops::ControlFlow;

use send_wrapper::SendWrapper;

use crate::{Cell, Field, Game, Group, ShareError, Site, Solver};

/// The earlier name of [`GarbageCounter`](crate::GarbageCounter).
#[deprecated = "renamed to `GarbageCounter`"]
pub type Purse = crate::GarbageCounter;

/// The earlier name of [`ChainScore`](crate::ChainScore).
#[deprecated = "renamed to `ChainScore`"]
pub type Outcome = crate::ChainScore;

/// The earlier name of [`ShareError`].
#[deprecated = "renamed to `ShareError`"]
pub type CannotHold = ShareError;

/// The earlier name of [`UnreachablePlacement`](crate::UnreachablePlacement).
#[deprecated = "renamed to `UnreachablePlacement`"]
pub type Unreachable = crate::UnreachablePlacement;

#[deprecated = "renamed to `describe_groups`"]
#[doc(hidden)]
pub fn describe(groups: &[Group]) -> String {
    crate::describe_groups(groups)
}

impl Field {
    /// The earlier name of [`Field::drop_cells`].
    #[deprecated = "renamed to `drop_cells`"]
    pub fn pour(&mut self, cell: Cell, counts: [u8; Self::WIDTH]) {
        self.drop_cells(cell, counts);
    }
}

impl Game {
    /// The earlier name of [`Game::is_share_url`].
    #[deprecated = "renamed to `is_share_url`"]
    pub fn is_link(text: &str) -> bool {
        Self::is_share_url(text)
    }

    /// The earlier name of [`Game::to_share_url`].
    #[deprecated = "renamed to `to_share_url`"]
    pub fn to_link(&self, site: Site) -> Result<String, ShareError> {
        self.to_share_url(site)
    }

    /// The earlier name of [`Game::to_any_share_url`].
    #[deprecated = "renamed to `to_any_share_url`"]
    pub fn to_any_link(&self) -> String {
        self.to_any_share_url()
    }
}

impl<'a> Solver<'a> {
    /// [`Solver::on_progress`] for a callback that need not be `Send`.
    ///
    /// # Panics
    /// The solver panics if it is then run or dropped on another thread.
    #[deprecated = "use `on_progress`, which lets the solver move to another thread"]
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        let mut progress = SendWrapper::new(progress);
        self.on_progress(move |fraction| (*progress)(fraction))
    }
}

pub(crate) mod chain {
    /// The earlier name of [`ChainOptions`](crate::chain::ChainOptions).
    #[deprecated = "renamed to `ChainOptions`"]
    pub type Options = crate::chain::ChainOptions;

    /// The earlier name of [`LinkView`](crate::chain::LinkView).
    #[deprecated = "renamed to `LinkView`"]
    pub type Link<'a> = crate::chain::LinkView<'a>;

    /// The earlier name of [`ChainEnd`](crate::chain::ChainEnd).
    #[deprecated = "renamed to `ChainEnd`"]
    pub type Ending = crate::chain::ChainEnd;
}

pub(crate) mod replay {
    /// The earlier name of [`ScoredLink`](crate::replay::ScoredLink).
    #[deprecated = "renamed to `ScoredLink`"]
    pub type Link = crate::replay::ScoredLink;
}
