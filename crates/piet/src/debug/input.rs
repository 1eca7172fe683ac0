//! Input that is given while a program runs, and recorded so that it can be read again.

use std::io::{self, ErrorKind, Read};

#[derive(Default)]
pub(super) struct RecordedInput {
    pub bytes: Vec<u8>,
    pub position: usize,
    /// Whether no more will be given.
    pub is_ended: bool,
}

impl Read for RecordedInput {
    /// Fails with [`ErrorKind::WouldBlock`] if it must wait for more. The machine leaves the step
    /// that reads untaken then, and can try it again.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position == self.bytes.len() && !self.is_ended {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = (&self.bytes[self.position..]).read(buffer)?;
        self.position += length;
        Ok(length)
    }
}
