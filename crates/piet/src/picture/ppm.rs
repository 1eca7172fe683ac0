//! PPM: a header of numbers, then the samples as bytes (P6) or as more numbers (P3).

use gridfall_grid::text::{Location, ReadErrorKind};

use super::canvas::Canvas;
use super::{LoadError, LoadOptions, Picture};

pub(super) fn read_binary(file: &[u8], options: &LoadOptions) -> Result<Picture, LoadError> {
    let mut numbers = Numbers { file, offset: "P6".len() };
    let (mut canvas, [width, height, most]) = numbers.header(options)?;
    let line = width.saturating_mul(if most > 255 { 6 } else { 3 });
    // One blank ends the header. Windows writes two, which only the file's length can tell.
    let rest = &file[numbers.offset..];
    let is_crlf = rest.starts_with(b"\r\n") && rest.len() - 2 >= line.saturating_mul(height);
    let samples = rest.get(1 + usize::from(is_crlf)..).unwrap_or_default();
    if samples.len() / line < height {
        let cause = format!("it has {} of its {height} rows", samples.len() / line);
        return Err(LoadError::damaged("PPM", cause));
    }
    samples.chunks_exact(line).take(height).try_for_each(|row| match most {
        255 => canvas.push(row, |&rgb| rgb),
        ..255 => canvas.push(row, |rgb| rgb.map(|sample| scaled(sample.into(), most))),
        _ => canvas.push(row, |&[r, r2, g, g2, b, b2]| {
            [[r, r2], [g, g2], [b, b2]]
                .map(|sample| scaled(u16::from_be_bytes(sample).into(), most))
        }),
    })?;
    canvas.finish()
}

pub(super) fn read_plain(text: &str, options: &LoadOptions) -> Result<Picture, LoadError> {
    let offset = text.len() - text.trim_start().len() + "P3".len();
    let mut numbers = Numbers { file: text.as_bytes(), offset };
    let (mut canvas, [width, height, most]) = numbers.header(options)?;
    let mut row = Vec::new();
    for _ in 0..height {
        row.clear();
        for _ in 0..width.saturating_mul(3) {
            row.push(scaled(numbers.next("a sample", 0, most)?, most));
        }
        canvas.push(&row, |&rgb| rgb)?;
    }
    canvas.finish()
}

/// A sample out of `most` as one out of 255.
fn scaled(sample: usize, most: usize) -> u8 {
    (sample.min(most) * 256 / most).min(255) as u8
}

struct Numbers<'a> {
    file: &'a [u8],
    offset: usize,
}

impl Numbers<'_> {
    fn header<'o>(
        &mut self,
        options: &'o LoadOptions,
    ) -> Result<(Canvas<'o>, [usize; 3]), LoadError> {
        let width = self.next("the width", 1, u32::MAX as usize)?;
        let height = self.next("the height", 1, u32::MAX as usize)?;
        let most = self.next("the largest sample", 1, 65_535)?;
        Ok((Canvas::new(width, height, options)?, [width, height, most]))
    }

    fn next(&mut self, what: &str, least: usize, most: usize) -> Result<usize, LoadError> {
        self.skip(u8::is_ascii_whitespace);
        while self.file.get(self.offset) == Some(&b'#') {
            self.skip(|byte| !matches!(byte, b'\n' | b'\r'));
            self.skip(u8::is_ascii_whitespace);
        }
        let start = self.offset;
        self.skip(|byte| byte.is_ascii_graphic() && *byte != b'#');
        let number =
            str::from_utf8(&self.file[start..self.offset]).ok().and_then(|word| word.parse().ok());
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            let message = if start == self.file.len() {
                format!("this PPM file is cut short: {what} should follow")
            } else {
                format!("in a PPM file this is {what}, a number from {least} to {most}")
            };
            let before = String::from_utf8_lossy(&self.file[..start]);
            let text = String::from_utf8_lossy(&self.file[start..self.offset]);
            ReadErrorKind::Rule(message)
                .at(Location::in_text(&format!("{before}{text}"), before.len()))
                .into()
        })
    }

    fn skip(&mut self, is_skipped: impl Fn(&u8) -> bool) {
        self.offset += self.file[self.offset..].iter().take_while(|byte| is_skipped(byte)).count();
    }
}
