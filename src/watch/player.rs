//! The position and the speed of playback.

use std::fmt;
use std::time::Duration;

/// The screen is redrawn no more often than this. Faster playback skips scenes.
const MIN_FRAME_DURATION: Duration = Duration::from_millis(33);

pub struct Player {
    /// The index of the current scene, plus the fraction of its time that has passed.
    position: f64,
    /// The index of the last scene.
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

    /// The time until the next scene is due, or `None` while playback is paused.
    pub fn time_to_next_scene(&self) -> Option<Duration> {
        let remaining = self.pace.mul_f64((1.0 - self.position.fract()) / self.speed);
        self.is_playing.then_some(remaining.max(MIN_FRAME_DURATION))
    }

    /// Moves playback on by the `time` that has passed, unless it is paused.
    pub fn advance(&mut self, time: Duration) {
        if self.is_playing {
            let scenes = time.div_duration_f64(self.pace) * self.speed;
            self.position = (self.position + scenes).min(self.last as f64);
            self.is_playing = self.index() < self.last;
        }
    }

    /// Pauses or plays. At the end, it restarts from the first scene.
    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.index() == self.last {
            self.position = 0.0;
        }
    }

    /// Pauses, and moves forward or back by a number of `scenes`.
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
        player.advance(SECOND * 2);
        player.scale_speed(2.0);
        player.advance(SECOND * 2);
        assert_eq!(player.to_string(), "7/10 playing ×2");
        assert_eq!(player.time_to_next_scene(), Some(SECOND / 2));
        player.advance(SECOND * 60);
        assert_eq!((player.index(), player.time_to_next_scene()), (9, None));
        player.toggle();
        assert_eq!(player.to_string(), "1/10 playing ×2");
    }

    #[test]
    fn a_step_pauses_and_stays_inside_the_animation() {
        let mut player = Player::new(3, SECOND);
        player.step(-1);
        player.scale_speed(0.5);
        player.advance(SECOND * 5);
        assert_eq!(player.to_string(), "1/3 paused ×1/2");
        player.step(isize::MAX);
        player.step(-1);
        assert_eq!(player.index(), 1);
    }
}
