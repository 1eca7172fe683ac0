//! The deep part of the stack, in chunks, so that a roll moves one chunk's values and not all.

const CHUNK: usize = 128;
pub(super) const LARGEST_CHUNK: usize = 2 * CHUNK;

#[derive(Default)]
pub(super) struct ChunkedStack {
    chunks: Vec<Vec<i64>>,
    len: usize,
    /// The chunk that was found last, and the place of its first value. Programs that keep their
    /// memory down here put a value back where they took it, so the next search starts there.
    finger: (usize, usize),
}

impl ChunkedStack {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &i64> {
        self.chunks.iter().flatten()
    }

    /// Adds `values` on top.
    pub fn extend(&mut self, values: &[i64]) {
        self.chunks.extend(values.chunks(CHUNK).map(<[i64]>::to_vec));
        self.len += values.len();
    }

    /// Takes the top chunk.
    pub fn pop(&mut self) -> Option<Vec<i64>> {
        let chunk = self.chunks.pop()?;
        self.len -= chunk.len();
        if self.finger.0 >= self.chunks.len() {
            self.finger = (self.chunks.len(), self.len);
        }
        Some(chunk)
    }

    /// Puts up to a chunk of `values` under the one at `place`.
    pub fn insert(&mut self, place: usize, values: &[i64]) {
        let (index, offset) = self.find(place);
        self.chunks[index].extend_from_slice(values);
        self.chunks[index][offset..].rotate_right(values.len());
        self.len += values.len();
        if self.chunks[index].len() > LARGEST_CHUNK {
            self.cut(self.finger.1 + CHUNK);
            self.tidy();
        }
    }

    /// Takes the values from `place` upwards, as many as fill `values`.
    pub fn remove(&mut self, place: usize, mut values: &mut [i64]) {
        while !values.is_empty() {
            let (index, offset) = self.find(place);
            let chunk = &mut self.chunks[index];
            let (taken, rest) = values.split_at_mut(values.len().min(chunk.len() - offset));
            taken.copy_from_slice(chunk.drain(offset..offset + taken.len()).as_slice());
            if chunk.is_empty() {
                self.chunks.remove(index);
            }
            self.len -= taken.len();
            values = rest;
        }
    }

    /// Swaps the values from `base` to `middle` with all those above them.
    pub fn swap(&mut self, base: usize, middle: usize) {
        let (first, second) = (self.cut(base), self.cut(middle));
        self.chunks[first..].rotate_left(second - first);
        self.finger = (first, base);
        self.tidy();
    }

    /// The chunk that holds `place`, and how far into it that is.
    fn find(&mut self, place: usize) -> (usize, usize) {
        let nearest = |(_, start): &(usize, usize)| start.abs_diff(place);
        let known = [self.finger, (0, 0), (self.chunks.len(), self.len)];
        let (mut index, mut start) = known.into_iter().min_by_key(nearest).unwrap_or_default();
        while start > place {
            index -= 1;
            start -= self.chunks[index].len();
        }
        while start + self.chunks[index].len() <= place {
            start += self.chunks[index].len();
            index += 1;
        }
        self.finger = (index, start);
        (index, place - start)
    }

    /// Makes a chunk start at `place`, and gives its index.
    fn cut(&mut self, place: usize) -> usize {
        let (index, offset) = self.find(place);
        if offset == 0 {
            return index;
        }
        let upper = self.chunks[index].split_off(offset);
        self.chunks.insert(index + 1, upper);
        index + 1
    }

    /// Cuts the values afresh once the chunks have crumbled.
    fn tidy(&mut self) {
        if self.chunks.len() > 2 * self.len / CHUNK + 8 {
            let values = std::mem::take(self).chunks.concat();
            self.extend(&values);
        }
    }
}
