//! A program's input and output.

use std::io::{ErrorKind, Read, Write};

use super::number::Number;
use super::{Encoding, RunError};

const BUFFER: usize = 32 * 1024;

pub(super) struct Console<R, W> {
    input: R,
    output: W,
    encoding: Encoding,
    received: Vec<u8>,
    /// How much of `received` the program has read.
    consumed: usize,
    is_at_end: bool,
    pub unsent: Vec<u8>,
}

impl<R: Read, W: Write> Console<R, W> {
    pub fn new(input: R, output: W, encoding: Encoding) -> Self {
        Self {
            input,
            output,
            encoding,
            received: Vec::new(),
            consumed: 0,
            is_at_end: false,
            unsent: Vec::new(),
        }
    }

    pub fn flush(&mut self) -> Result<(), RunError> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        let written = self.output.write_all(self.unsent.drain(..).as_slice());
        written.and_then(|()| self.output.flush()).map_err(RunError::Output)
    }

    /// Writes the output if there is much of it, so that the next command only adds to `unsent`.
    pub fn make_room(&mut self) -> Result<(), RunError> {
        if self.unsent.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    pub fn write_number(&mut self, number: &Number) -> Result<(), RunError> {
        self.make_room()?;
        write!(self.unsent, "{number}").map_err(RunError::Output)
    }

    /// Says whether `number` is a character.
    pub fn write_char(&mut self, number: &Number) -> Result<bool, RunError> {
        self.make_room()?;
        if self.encoding == Encoding::Bytes {
            self.unsent.push(number.modulo(256) as u8);
            return Ok(true);
        }
        let character = u32::try_from(number.clamped()).ok().and_then(char::from_u32);
        Ok(character.inspect(|c| self.unsent.extend(c.encode_utf8(&mut [0; 4]).bytes())).is_some())
    }

    pub fn read_char(&mut self) -> Result<Option<i64>, RunError> {
        let Some(first) = self.peek(0)? else { return Ok(None) };
        let (mut value, mut length) = (u32::from(first), 1);
        while self.encoding == Encoding::Utf8 {
            let error = match str::from_utf8(&self.received[self.consumed..][..length]) {
                Ok(text) => {
                    value = text.chars().next().map_or(value, u32::from);
                    break;
                }
                Err(error) => error,
            };
            if error.error_len().is_some() || self.peek(length)?.is_none() {
                (value, length) =
                    (char::REPLACEMENT_CHARACTER.into(), error.error_len().unwrap_or(length));
                break;
            }
            length += 1;
        }
        self.consumed += length;
        Ok(Some(value.into()))
    }

    /// Skips whitespace, and reads a number if one follows.
    pub fn read_number(&mut self, most_bits: usize) -> Result<Option<Number>, RunError> {
        while matches!(self.peek(0)?, Some(b' ' | b'\t'..=b'\r')) {
            self.consumed += 1;
        }
        let sign = usize::from(matches!(self.peek(0)?, Some(b'+' | b'-')));
        let mut length = sign;
        while self.peek(length)?.is_some_and(|byte| byte.is_ascii_digit()) {
            length += 1;
            // A digit is worth more than three bits.
            if length > most_bits / 3 + 64 {
                return Err(RunError::IntegerLimit(most_bits));
            }
        }
        let text = str::from_utf8(&self.received[self.consumed..][..length]);
        let Some(number) = text.ok().filter(|_| length > sign).and_then(|text| text.parse().ok())
        else {
            return Ok(None);
        };
        self.consumed += length;
        Number::within(number, most_bits).map(Some)
    }

    /// The unread byte that lies `ahead` of the next one.
    fn peek(&mut self, ahead: usize) -> Result<Option<u8>, RunError> {
        while self.consumed + ahead >= self.received.len() && !self.is_at_end {
            // Whoever is to answer must see the question first.
            self.flush()?;
            self.received.drain(..std::mem::take(&mut self.consumed));
            let mut chunk = [0; 4096];
            match self.input.read(&mut chunk) {
                Ok(0) => self.is_at_end = true,
                Ok(length) => self.received.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(RunError::Input(error)),
            }
        }
        Ok(self.received.get(self.consumed + ahead).copied())
    }
}
