//! A progress bar on standard error, for work that turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(250);
const TEMPLATE: &str = "{bar:30} {percent:>3}% {elapsed:>4} {wide_msg}";
/// The position of a full bar.
const LENGTH: u64 = 1000;

/// A progress bar that shows only on a terminal, and is cleared when dropped.
pub struct Progress {
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), bar: None }
    }

    /// Shows that a `fraction` of the work, from 0 to 1, is done.
    pub fn show(&mut self, activity: &str, fraction: f64) {
        let elapsed = self.start.elapsed();
        if elapsed < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            ProgressBar::new(LENGTH)
                .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
                .with_elapsed(elapsed)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((fraction * LENGTH as f64) as u64);
        bar.set_message(activity.to_owned());
    }

    /// Removes the bar from the screen until the next [`Progress::show`], to make way for output.
    pub fn clear(&mut self) {
        self.bar = None;
    }
}
