//! A progress bar on standard error, for work that turns out to be long.
//!
//! It is drawn by hand because indicatif needs the C maths library, and loading that would add a
//! tenth to the time of every small job.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};

/// Quicker work is over before anyone would wonder.
const PATIENCE: Duration = Duration::from_millis(250);
const FRAME: Duration = Duration::from_millis(50);
const WIDTH: usize = 30;

/// It shows only on a terminal, and is wiped when dropped.
pub struct Progress {
    start: Instant,
    is_visible: bool,
    /// When the bar that is on the screen was drawn.
    drawn: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        Self {
            start: Instant::now(),
            is_visible: io::stderr().is_terminal() && !is_dumb,
            drawn: None,
        }
    }

    /// Shows that a `share` of the work, from 0 to 1, is done.
    pub fn show(&mut self, activity: &str, share: f64) {
        let is_due = self.drawn.is_none_or(|drawn| drawn.elapsed() >= FRAME);
        if self.is_visible && is_due && self.start.elapsed() >= PATIENCE {
            let done = "█".repeat((share * WIDTH as f64) as usize);
            let (percent, seconds) = (100.0 * share, self.start.elapsed().as_secs());
            let line = format!("{done:░<WIDTH$} {percent:3.0}% {seconds:3}s {activity}");
            let columns = terminal::size().map_or(0, |(columns, _)| usize::from(columns));
            replace_line(&format!("{line:.0$}", columns.checked_sub(1).unwrap_or(79)));
            self.drawn = Some(Instant::now());
        }
    }

    /// Takes the bar off the screen until the next [`Progress::show`], to make way for output.
    pub fn wipe(&mut self) {
        if self.drawn.take().is_some() {
            replace_line("");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.wipe();
    }
}

fn replace_line(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = execute!(io::stderr(), Print('\r'), Print(text), Clear(ClearType::UntilNewLine));
}
