//! Where in a animation we are, and how fast it plays.

use std::fmt;
use std::time::Duration;

/// Scenes that pass faster than this are skipped.
const SHORTEST_FRAME: Duration = Duration::from_millis(33);

pub struct Player {
    /// The scene on show, and how much of it has passed.
    position: f64,
    last: usize,
    pace: Duration,
    speed: f64,
    is_playing: bool,
}

impl Player {
    pub fn new(scenes: usize, pace: Duration) -> Self {
        Self { position: 0.0, last: scenes - 1, pace, speed: 1.0, is_playing: scenes > 1 }
    }

    pub fn index(&self) -> usize {
        self.position as usize
    }

    /// How long the scene on show has left. None if it stays.
    pub fn time_to_next(&self) -> Option<Duration> {
        let left = self.pace.mul_f64((1.0 - self.position.fract()) / self.speed);
        self.is_playing.then_some(left.max(SHORTEST_FRAME))
    }

    pub fn pass(&mut self, time: Duration) {
        if self.is_playing {
            let scenes = time.div_duration_f64(self.pace) * self.speed;
            self.position = (self.position + scenes).min(self.last as f64);
            self.is_playing = self.index() < self.last;
        }
    }

    /// Pauses or plays. From the end, it plays again.
    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.index() == self.last {
            self.position = 0.0;
        }
    }

    /// Pauses, and moves by some `scenes`.
    pub fn step(&mut self, scenes: isize) {
        self.is_playing = false;
        self.position = self.index().saturating_add_signed(scenes).min(self.last) as f64;
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(1.0 / 4096.0, 256.0);
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.is_playing { "playing" } else { "paused" };
        write!(f, "{}/{} {state} ", self.index() + 1, self.last + 1)?;
        match self.speed {
            ..1.0 => write!(f, "×1/{}", self.speed.recip()),
            speed => write!(f, "×{speed}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn plays_at_its_speed_and_stops_at_the_end() {
        let mut player = Player::new(10, SECOND);
        player.pass(SECOND * 2);
        player.scale_speed(2.0);
        player.pass(SECOND * 2);
        assert_eq!(player.to_string(), "7/10 playing ×2");
        assert_eq!(player.time_to_next(), Some(SECOND / 2));
        player.pass(SECOND * 60);
        assert_eq!((player.index(), player.time_to_next()), (9, None));
        player.toggle();
        assert_eq!(player.to_string(), "1/10 playing ×2");
    }

    #[test]
    fn a_step_pauses_and_stays_inside_the_film() {
        let mut player = Player::new(3, SECOND);
        player.step(-1);
        player.scale_speed(0.5);
        player.pass(SECOND * 5);
        assert_eq!(player.to_string(), "1/3 paused ×1/2");
        player.step(isize::MAX);
        player.step(-1);
        assert_eq!(player.index(), 1);
    }
}
