//! UTF-16, as PowerShell and Notepad write it.

/// Turns UTF-16 into UTF-8, a piece at a time.
#[derive(Debug)]
pub struct Utf16 {
    unit_from_bytes: fn([u8; 2]) -> u16,
    /// The bytes of a character that the last piece cut short.
    pending: Vec<u8>,
}

impl Utf16 {
    /// A decoder, if a text that opens with `start` is UTF-16: by its byte order mark, or else by
    /// the zero half of an ASCII character.
    pub fn detect(start: &[u8]) -> Option<Self> {
        let unit_from_bytes = match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { unit_from_bytes, pending: Vec::new() })
    }

    /// Decodes the next piece. An empty piece is the end of the text.
    pub fn decode(&mut self, piece: &[u8]) -> String {
        if piece.is_empty() {
            // Ctrl-Z appended by `copy` is a single byte even here.
            let cut_short = !matches!(std::mem::take(&mut self.pending)[..], [] | [0x1a]);
            return cut_short.then_some(char::REPLACEMENT_CHARACTER).into_iter().collect();
        }
        self.pending.extend_from_slice(piece);
        let pairs = self.pending.as_chunks().0;
        let mut units: Vec<u16> = pairs.iter().copied().map(self.unit_from_bytes).collect();
        units.pop_if(|high_surrogate| (0xd800..0xdc00).contains(high_surrogate));
        self.pending.drain(..units.len() * 2);
        String::from_utf16_lossy(&units)
    }
}
