//! A recording of bounded size, however long the run.

/// Keeps every moment while it has room, then every second one, then every fourth, and so on.
#[derive(Clone, Debug)]
pub struct Reel<T> {
    pub moments: Vec<T>,
    capacity: usize,
    stride: u64,
    offered: u64,
}

impl<T> Reel<T> {
    pub fn new(capacity: usize) -> Self {
        Self { moments: Vec::new(), capacity: capacity.max(2), stride: 1, offered: 0 }
    }

    /// Offers the next moment, which is made only if it is kept.
    pub fn offer(&mut self, moment: impl FnOnce() -> T) {
        if self.offered.is_multiple_of(self.stride) && self.moments.len() == self.capacity {
            self.moments = std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
        if self.offered.is_multiple_of(self.stride) {
            self.moments.push(moment());
        }
        self.offered += 1;
    }

    /// Tells that moments are missing, if they are. `noun` is what one is called.
    pub fn note(&self, noun: &str) -> Option<String> {
        (self.stride > 1).then(|| format!("Sampled: one {noun} in {} was kept.", self.stride))
    }
}
