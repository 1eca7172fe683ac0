//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Quicker work is over before anyone would wonder.
const PATIENCE: Duration = Duration::from_millis(250);
const STEPS: u64 = 1000;

/// It shows only on a terminal, and is wiped when dropped.
pub struct Progress {
    start: Instant,
    is_visible: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), is_visible: io::stderr().is_terminal(), bar: None }
    }

    /// Shows that a `share` of the work, from 0 to 1, is done.
    pub fn show(&mut self, activity: &str, share: f64) {
        if self.is_visible && self.start.elapsed() >= PATIENCE {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.start.elapsed()));
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(activity.to_owned());
        }
    }

    /// Takes the bar off the screen until the next [`Progress::show`], to make way for output.
    pub fn wipe(&mut self) {
        self.bar = None;
    }
}

fn new_bar(elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30.cyan/blue} {percent:>3}% {elapsed:>4} {msg}");
    ProgressBar::new(STEPS)
        .with_style(style.expect("the template is well formed"))
        .with_elapsed(elapsed)
        .with_finish(ProgressFinish::AndClear)
}
