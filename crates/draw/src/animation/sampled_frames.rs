//! A recording of bounded size, however long the run.

/// Evenly spaced frames of a run whose length is not known in advance. A frame here is one recorded
/// step or link, and not a frame of a GIF.
///
/// It keeps every frame until it is full. Then it drops every second one, and from then on keeps
/// frames half as often.
#[derive(Clone, Debug)]
pub struct SampledFrames<T> {
    kept: Vec<T>,
    capacity: usize,
    /// A frame is kept if its index is a multiple of this.
    stride: u64,
    next_index: u64,
}

impl<T> SampledFrames<T> {
    pub fn new(capacity: usize) -> Self {
        Self { kept: Vec::new(), capacity: capacity.max(2), stride: 1, next_index: 0 }
    }

    pub fn kept(&self) -> &[T] {
        &self.kept
    }

    /// Counts the next frame of the run, and calls `make_frame` only if that frame is kept.
    pub fn push_with(&mut self, make_frame: impl FnOnce() -> T) {
        if self.next_index.is_multiple_of(self.stride) && self.kept.len() == self.capacity {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
        if self.next_index.is_multiple_of(self.stride) {
            self.kept.push(make_frame());
        }
        self.next_index += 1;
    }

    /// A note that tells the reader that frames were dropped, if any were. `noun` is the word for
    /// one frame, such as `step`.
    pub fn sampling_note(&self, noun: &str) -> Option<String> {
        (self.stride > 1).then(|| format!("Sampled: one {noun} in {} was kept.", self.stride))
    }
}
