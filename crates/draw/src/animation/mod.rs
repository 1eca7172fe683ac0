//! One animation for each simulation, made from the events of its real run.

mod chain;
mod comparison;
mod fall;
mod game;
mod reel;
mod route;
mod run;
mod walk;

use std::time::Duration;

pub use self::chain::chain;
pub use self::comparison::comparison;
pub use self::fall::fall;
pub use self::game::game;
pub use self::run::Recorder;
pub use self::walk::walk;
use crate::Scene;

/// The moments of one run, to be looked at in any order.
pub trait Animation {
    /// The number of scenes. There is at least one.
    fn scenes(&self) -> usize;

    /// The scene at `index`, from 0. Past the end it is the last.
    fn scene(&self, index: usize) -> Scene;

    /// The one picture that best tells the whole run.
    fn still(&self) -> Scene {
        self.scene(usize::MAX)
    }

    /// How long a scene lasts when the animation plays. It is shorter in a long animation.
    fn pace(&self) -> Duration {
        pace(self.scenes(), Duration::from_millis(700), Duration::from_secs(24))
    }
}

impl Animation for Box<dyn Animation> {
    fn scenes(&self) -> usize {
        (**self).scenes()
    }

    fn scene(&self, index: usize) -> Scene {
        (**self).scene(index)
    }

    fn still(&self) -> Scene {
        (**self).still()
    }

    fn pace(&self) -> Duration {
        (**self).pace()
    }
}

/// `leisurely`, unless that would make the `scenes` take longer than `whole`.
fn pace(scenes: usize, leisurely: Duration, whole: Duration) -> Duration {
    leisurely.min(whole.div_f64(scenes as f64)).max(Duration::from_nanos(1))
}

/// The last `most` characters of `text`, after an ellipsis if there are more.
fn tail(text: &str, most: usize) -> String {
    match text.char_indices().nth_back(most - 1) {
        Some((start @ 1.., _)) => format!("…{}", &text[start..]),
        _ => text.to_owned(),
    }
}
