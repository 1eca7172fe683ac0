//! The whole terminal, borrowed and given back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use crossterm::event::{self, Event};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use gridfall_draw::{ColorSupport, Scene, Terminal};
use signal_hook::consts::SIGINT;

use crate::signals::{self, DeferredSignals};

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(50);

pub struct Screen {
    colours: ColorSupport,
    signals: DeferredSignals,
    events: Receiver<io::Result<Option<Event>>>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let screen = Self { colours: colours(), signals: DeferredSignals::new()?, events };
        // A panic aborts, so it would not drop the screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        execute!(
            io::stderr(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        // crossterm never returns from a terminal that has been closed, so only this thread asks it.
        let next = || event::poll(POLL)?.then(event::read).transpose();
        thread::spawn(move || while sender.send(next()).is_ok() {});
        Ok(screen)
    }

    /// Shows `scene`, with `status` on the bottom line.
    pub fn show(&mut self, scene: &Scene, status: &str) -> io::Result<()> {
        let (width, height) =
            terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
        let (width, height) = (usize::from(width), usize::from(height) - 1);
        let mut lines = Terminal { width, height, colours: self.colours }.draw(scene);
        lines.resize(height, String::new());
        lines.push(status.chars().take(width).collect());

        let mut frame = Vec::new();
        queue!(frame, terminal::BeginSynchronizedUpdate)?;
        for (row, line) in (0..).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            frame.extend(line.as_bytes());
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        io::stderr().write_all(&frame)
    }

    /// The next key or resize, unless `limit` passes first.
    pub fn wait(&mut self, limit: Option<Duration>) -> io::Result<Option<Event>> {
        let start = Instant::now();
        loop {
            if self.signals.is_pending() {
                restore();
                self.signals.exit_if_pending();
            }
            if !io::stderr().is_terminal() {
                return Err(io::Error::other("it has been closed"));
            }
            let left = limit.map_or(POLL, |limit| limit.saturating_sub(start.elapsed()));
            match self.events.recv_timeout(left.min(POLL)) {
                Ok(Ok(None)) | Err(_) if !left.is_zero() => {}
                Ok(event) => return event,
                Err(_) => return Ok(None),
            }
        }
    }

    /// Does what Ctrl-C would, which in raw mode is only a key.
    pub fn interrupt(&mut self) -> ! {
        restore();
        signals::exit_by_signal(SIGINT)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(
        io::stderr(),
        cursor::Show,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}

fn colours() -> ColorSupport {
    if anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never {
        ColorSupport::None
    } else if env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit") {
        ColorSupport::True
    } else {
        ColorSupport::Indexed
    }
}
