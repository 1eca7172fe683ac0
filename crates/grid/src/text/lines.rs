//! Cuts a stream of bytes into lines, in constant memory but for the longest line.

use std::io::{ErrorKind, Read};

use super::line::Line;
use super::utf16::Utf16;
use super::{Location, MAX_SIDE, Problem, ReadError};

/// Reads grow from one page, so that small input touches little memory, to what fits in cache.
const FIRST_READ: usize = 4096;
const LARGEST_READ: usize = 128 * 1024;
/// Room for the widest row with a comma and a space after each cell.
const LONGEST_LINE: usize = 3 * MAX_SIDE;

/// The lines of a text in UTF-8 or UTF-16, whatever their endings.
#[derive(Debug)]
pub struct Lines<R> {
    input: R,
    utf16: Option<Utf16>,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    read_size: usize,
    at_end: bool,
    after_carriage_return: bool,
    /// How many lines have been taken.
    taken: usize,
}

impl<R: Read> Lines<R> {
    /// The lines of `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        Self {
            input,
            utf16: None,
            buffer: Vec::new(),
            unread: 0..0,
            read_size: FIRST_READ,
            at_end: false,
            after_carriage_return: false,
            taken: 0,
        }
    }

    /// The next line's number and bytes, without its ending: LF, CRLF or CR.
    pub fn next_bytes(&mut self) -> Result<Option<(usize, &[u8])>, ReadError> {
        if self.buffer.is_empty() {
            self.detect_encoding()?;
        }
        self.finish_line_ending()?;
        let mut searched = 0;
        let length = loop {
            let fresh = &self.unread()[searched..];
            if let Some(ending) = memchr::memchr2(b'\n', b'\r', fresh) {
                break searched + ending;
            }
            searched += fresh.len();
            // Binary input may never reach a line ending, and will be refused anyway.
            if searched > LARGEST_READ && memchr::memchr(0, fresh).is_some() || self.at_end {
                break searched;
            }
            if searched > LONGEST_LINE {
                return Err(
                    self.error(Problem::TooLarge { limit: MAX_SIDE as u64, unit: "columns" })
                );
            }
            self.fill()?;
        };
        if self.unread.is_empty() {
            return Ok(None);
        }
        let start = self.unread.start;
        self.take(length);
        Ok(Some((self.taken, &self.buffer[start..start + length])))
    }

    /// Whether all that has arrived is taken, so that asking for more may wait.
    pub fn is_drained(&self) -> bool {
        self.unread.len() <= usize::from(self.after_carriage_return)
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        Ok(self.next_bytes()?.map(|(number, bytes)| Line::new(number, bytes)))
    }

    /// The next `length` bytes, if a line ending follows them. Clean rows are found this way, with
    /// no search: the caller checks every byte anyway, and a line ending is no cell.
    #[inline]
    pub(super) fn peek(&mut self, length: usize) -> Result<Option<&[u8]>, ReadError> {
        self.finish_line_ending()?;
        self.fill_to(length + 1)?;
        let unread = self.unread();
        Ok(matches!(unread.get(length), Some(b'\n' | b'\r')).then(|| &unread[..length]))
    }

    /// Moves past a line of `length` bytes and its ending.
    #[inline]
    pub(super) fn take(&mut self, length: usize) {
        self.after_carriage_return = self.unread().get(length) == Some(&b'\r');
        self.unread.start = self.unread.end.min(self.unread.start + length + 1);
        self.taken += 1;
    }

    /// `problem`, at the start of the next line.
    pub(super) fn error(&self, problem: Problem) -> ReadError {
        problem.at(Location::in_line(self.taken + 1, "", 0))
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    fn detect_encoding(&mut self) -> Result<(), ReadError> {
        self.fill_to(4)?;
        if let Some(mut utf16) = Utf16::detect(self.unread()) {
            self.buffer = utf16.decode(self.unread()).into_bytes();
            self.unread = 0..self.buffer.len();
            self.utf16 = Some(utf16);
        }
        let byte_order_mark = "\u{feff}".as_bytes();
        if self.unread().starts_with(byte_order_mark) {
            self.unread.start += byte_order_mark.len();
        }
        Ok(())
    }

    #[inline]
    fn finish_line_ending(&mut self) -> Result<(), ReadError> {
        if std::mem::take(&mut self.after_carriage_return) {
            self.fill_to(1)?;
            self.unread.start += usize::from(self.unread().starts_with(b"\n"));
        }
        Ok(())
    }

    #[inline]
    fn fill_to(&mut self, length: usize) -> Result<(), ReadError> {
        while self.unread.len() < length && !self.at_end {
            self.fill()?;
        }
        Ok(())
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        self.make_room()?;
        let end = self.unread.end;
        let mut length = loop {
            match self.input.read(&mut self.buffer[end..end + self.read_size]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| self.error(Problem::Io(error)))?,
            }
        };
        self.at_end = length == 0;
        if length == self.read_size {
            self.read_size = LARGEST_READ.min(length * 4);
        }
        if let Some(utf16) = &mut self.utf16 {
            let text = utf16.decode(&self.buffer[end..end + length]);
            self.buffer.truncate(end);
            self.buffer.extend_from_slice(text.as_bytes());
            length = text.len();
        }
        self.unread.end += length;
        Ok(())
    }

    /// Moves the unread bytes to the front, so that they end on a cache line: the kernel copies
    /// fastest to an aligned address.
    fn make_room(&mut self) -> Result<(), ReadError> {
        const CACHE_LINE: usize = 64;
        let kept = self.unread.len();
        let needed = CACHE_LINE + kept + self.read_size;
        if let Some(missing) = needed.checked_sub(self.buffer.len()) {
            self.buffer.try_reserve(missing).map_err(|_| self.error(Problem::OutOfMemory))?;
            self.buffer.resize(needed, 0);
        }
        // A long line that is still arriving is already at the front.
        if kept == 0 || self.unread.start >= CACHE_LINE {
            let start = (self.buffer.as_ptr().addr() + kept).wrapping_neg() % CACHE_LINE;
            self.buffer.copy_within(self.unread.clone(), start);
            self.unread = start..start + kept;
        }
        Ok(())
    }
}
