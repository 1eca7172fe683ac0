//! Whole games, played by the builder.

use std::ops::ControlFlow::{self, Break, Continue};

use gridfall_puyo::Queue;

use super::Builder;
use crate::parallel::{Poll, Stopped, run_in_order};
use crate::{GameResult, Trial};

impl Builder {
    /// Plays one game of `trial`. The builder sees only the pairs that the trial shows.
    pub fn play(&self, trial: &Trial, queue: &Queue) -> GameResult {
        let (Continue(result) | Break(result)) =
            self.play_with_progress(trial, queue, |_| Continue(()));
        result
    }

    /// [`Builder::play`], calling `on_progress` on this thread with the fraction of the moves that
    /// is used. After a `Break`, the result is a `Break` with the game so far.
    pub fn play_with_progress(
        &self,
        trial: &Trial,
        queue: &Queue,
        mut on_progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> ControlFlow<GameResult, GameResult> {
        trial.play_until_stopped(queue, |field, pairs, used| {
            on_progress(used)?;
            let ranked = self.rank_moves(*field, pairs, &mut |_| on_progress(used));
            let (candidates, outcome) =
                ranked.expect("a game that is not over has a pair and a move");
            if outcome.is_ok() { Continue(candidates[0].placement) } else { Break(()) }
        })
    }

    /// Plays a game on each of `queues`, one game a thread, and returns the results in order.
    ///
    /// `on_progress` is called on this thread with the fraction of the games that is done. After a
    /// `Break`, only the first results are returned.
    pub fn play_many(
        &self,
        trial: &Trial,
        queues: &[Queue],
        mut on_progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Vec<GameResult> {
        let (player, mut results) = (self.threads(1), Vec::new());
        let play = |n: usize, poll: &mut Poll<'_>| {
            player.play_with_progress(trial, &queues[n], |_| poll()).continue_value().ok_or(Stopped)
        };
        // After a stop, the results so far are the answer.
        let _ = run_in_order(self.threads, queues.len(), &mut on_progress, play, |result| {
            results.push(result);
            Continue(results.len() as f64 / queues.len() as f64)
        });
        results
    }
}
