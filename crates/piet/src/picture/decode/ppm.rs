//! PPM, which is a header of numbers and then the samples, as bytes (P6) or as more numbers (P3).
//!
//! The image crate parses both. It decodes only whole images, and it rounds when it rescales
//! samples, so each row is given to it as an image of its own with the full range of samples.

use std::io::{self, BufRead, Read};

use gridfall_grid::text::{Location, ReadErrorKind};
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageResult};

use super::buffers::{Source, zeroed};
use crate::picture::error::LoadError;
use crate::picture::format::utf8;
use crate::picture::options::LoadOptions;
use crate::picture::pixels::{PixelSink, Pixels};

pub(super) fn decode(file: &mut dyn Source, options: &LoadOptions) -> Result<Pixels, LoadError> {
    let (file_length, mut magic) = (file.length()?, [0; 2]);
    file.read_exact(&mut magic)?;
    file.rewind()?;
    if &magic == b"P6" {
        decode_binary(file, file_length, options)
    } else {
        decode_plain(NumberText::new(utf8(file)), file_length, options)
    }
}

fn decode_binary(
    file: &mut dyn Source,
    file_length: u64,
    options: &LoadOptions,
) -> Result<Pixels, LoadError> {
    let mut text = NumberText::new(&mut *file);
    let header = Header::read(&mut text)?;
    let ends_in_carriage_return = text.last_byte == b'\r';
    let mut sink = PixelSink::new(header.width, header.height, options)?;

    // One blank ends the header. Windows writes two, which only the file's length reveals.
    let remaining = file_length.saturating_sub(file.stream_position()?);
    let row_bytes = header.row_bytes() as u64;
    if ends_in_carriage_return
        && remaining > row_bytes * header.height as u64
        && file.fill_buf()?.starts_with(b"\n")
    {
        file.consume(1);
    }
    if remaining / row_bytes < header.height as u64 {
        let cause = format!("it has {} of its {} rows", remaining / row_bytes, header.height);
        return Err(LoadError::damaged("PPM", cause));
    }
    let mut row = zeroed(header.row_bytes())?;
    for _ in 0..header.height {
        header
            .read_row("P6", &mut *file, &mut row)
            .map_err(|error| LoadError::damaged("PPM", error))?;
        header.push_row(&row, &mut sink)?;
    }
    sink.finish()
}

fn decode_plain(
    mut text: NumberText<impl BufRead>,
    file_length: u64,
    options: &LoadOptions,
) -> Result<Pixels, LoadError> {
    let header = Header::read(&mut text)?;
    let mut sink = PixelSink::new(header.width, header.height, options)?;
    if header.width as u64 > file_length {
        return Err(LoadError::damaged("PPM", "it is far too short for the size that it states"));
    }
    let expected = format!("a sample, a number from 0 to {}", header.max_sample);
    let mut row = zeroed(header.row_bytes())?;
    for number in 1..=header.height {
        header
            .read_row("P3", &mut text, &mut row)
            .map_err(|_| text.error(&expected, header.max_sample))?;
        if header.samples(&row).any(|sample| sample > header.max_sample) {
            let cause =
                format!("row {number} has a sample above the maximum, {}", header.max_sample);
            return Err(LoadError::damaged("PPM", cause));
        }
        header.push_row(&row, &mut sink)?;
    }
    sink.finish()
}

struct Header {
    width: usize,
    height: usize,
    max_sample: u32,
}

impl Header {
    fn read(text: &mut NumberText<impl BufRead>) -> Result<Self, LoadError> {
        // The format has been recognised, so this skips any blank lines and the magic number.
        let mut byte = [b' '];
        while byte[0].is_ascii_whitespace() {
            text.read_exact(&mut byte)?;
        }
        text.read_exact(&mut byte)?;
        // A grey image has the same header, and the crate accepts any size for it. Our own limit then
        // gives a clearer message.
        let header = PnmDecoder::new(b"P2".chain(&mut *text)).map(|decoder| decoder.into_inner().1);
        let expected = "the width, the height or the largest sample, which is from 1 to 65535";
        let header = header.map_err(|_| text.error(expected, 65_535))?;
        let (width, height) = (header.width() as usize, header.height() as usize);
        Ok(Self { width, height, max_sample: header.maximal_sample() })
    }

    fn sample_bytes(&self) -> usize {
        if self.max_sample > 255 { 2 } else { 1 }
    }

    fn row_bytes(&self) -> usize {
        self.width.saturating_mul(3 * self.sample_bytes())
    }

    fn read_row(&self, magic: &str, input: impl Read, row: &mut [u8]) -> ImageResult<()> {
        let full_range = if self.sample_bytes() == 1 { 255 } else { 65_535 };
        let header = format!("{magic} {} 1 {full_range}\n", self.width);
        PnmDecoder::new(header.as_bytes().chain(input))?.read_image(row)
    }

    fn samples(&self, row: &[u8]) -> impl Iterator<Item = u32> {
        row.chunks_exact(self.sample_bytes()).map(|sample| match *sample {
            [first, second] => u16::from_ne_bytes([first, second]).into(),
            _ => sample[0].into(),
        })
    }

    /// Samples are scaled so that three quarters of any maximum is C0.
    fn push_row(&self, row: &[u8], sink: &mut PixelSink) -> Result<(), LoadError> {
        if self.max_sample == 255 {
            return sink.push_samples(row, 3);
        }
        let scaled =
            self.samples(row).map(|sample| (sample * 256 / self.max_sample).min(255) as u8);
        sink.push_samples(&scaled.collect::<Vec<_>>(), 3)
    }
}

/// The text of a PPM file, one byte at a time, reduced to digits and blanks: the image crate accepts
/// neither comments among the samples nor plus signs. It tracks its position for error messages.
struct NumberText<R> {
    input: R,
    line_number: usize,
    /// The current line, up to the last byte that was read.
    line: Vec<u8>,
    /// Where the last word starts in `line`.
    word_start: usize,
    last_byte: u8,
    is_in_comment: bool,
    is_at_end: bool,
}

impl<R: BufRead> NumberText<R> {
    fn new(input: R) -> Self {
        let (line, last_byte) = (Vec::new(), b' ');
        Self {
            input,
            line_number: 1,
            line,
            word_start: 0,
            last_byte,
            is_in_comment: false,
            is_at_end: false,
        }
    }

    /// The error for the last word, which is not the `expected` number of at most `max`, or for the
    /// end of the file after it.
    fn error(&self, expected: &str, max: u32) -> LoadError {
        let (before, word) = self.line.split_at(self.word_start);
        let (before, word) = (String::from_utf8_lossy(before), String::from_utf8_lossy(word));
        let is_bad_word = self.last_byte.is_ascii_graphic()
            && !self.is_in_comment
            && !word.parse().is_ok_and(|number: u32| number <= max);
        let message = match self.is_at_end && !is_bad_word {
            true => format!("this PPM file is cut short: it needs {expected}"),
            false => format!("here a PPM file needs {expected}"),
        };
        let line = format!("{before}{}", word.trim_end());
        ReadErrorKind::Rule(message)
            .at(Location::in_line(self.line_number, &line, before.len()))
            .into()
    }
}

impl<R: BufRead> Read for NumberText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.input.fill_buf()?.first()) else {
            self.is_at_end = !buffer.is_empty();
            return Ok(0);
        };
        self.input.consume(1);
        let previous = std::mem::replace(&mut self.last_byte, byte);
        if previous == b'\n' || previous == b'\r' && byte != b'\n' {
            self.line.clear();
            (self.line_number, self.word_start, self.is_in_comment) =
                (self.line_number + 1, 0, false);
        }
        let starts_word = previous.is_ascii_whitespace() && !byte.is_ascii_whitespace();
        if starts_word {
            self.word_start = self.line.len();
        }
        self.line.push(byte);
        self.is_in_comment |= byte == b'#';
        // A Ctrl-Z or padding may follow the last number directly.
        let ends_number = previous.is_ascii_digit() && !byte.is_ascii_graphic();
        let is_blank = self.is_in_comment || ends_number || starts_word && byte == b'+';
        *slot = if is_blank { b' ' } else { byte };
        Ok(1)
    }
}
