//! Turning score into garbage for the opponent.

const POINTS_PER_GARBAGE: u32 = 70;
const ALL_CLEAR_GARBAGE: u32 = 30;

/// What a player carries from one pop to the next.
///
/// ```
/// let mut purse = gridfall_puyo::GarbageCounter::default();
/// assert_eq!([purse.send(40), purse.send(40), purse.leftover()], [0, 1, 10]);
/// purse.earn_all_clear();
/// assert_eq!(purse.send(40), 30);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GarbageCounter {
    leftover: u32,
    has_all_clear: bool,
}

impl GarbageCounter {
    /// The garbage that a link or a whole chain of this `score` sends.
    pub fn send(&mut self, score: u32) -> u32 {
        let points = score.saturating_add(self.leftover);
        self.leftover = points % POINTS_PER_GARBAGE;
        let is_due = score > 0 && std::mem::take(&mut self.has_all_clear);
        points / POINTS_PER_GARBAGE + u32::from(is_due) * ALL_CLEAR_GARBAGE
    }

    /// Adds 30 garbage to the next pop. Call it after sending the chain that emptied the field.
    pub fn earn_all_clear(&mut self) {
        self.has_all_clear = true;
    }

    /// Whether an all clear's 30 garbage waits for the next pop.
    pub fn has_all_clear(&self) -> bool {
        self.has_all_clear
    }

    /// The points that were too few to make a garbage puyo.
    pub fn leftover(&self) -> u32 {
        self.leftover
    }
}
