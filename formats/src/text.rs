//! Text files as people have them: UTF-8, UTF-16 or Windows-1252, with any line ending.

use std::io::{self, BufRead, BufReader, Read};

/// Windows-1252 from 0x80 to 0x9f; elsewhere it is Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{fffd}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{fffd}', 'Ž',
    '\u{fffd}', '\u{fffd}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{fffd}',
    'ž', 'Ÿ',
];

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, with each byte that cannot be UTF-8 read as Windows-1252: joined files mix them.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of a text, without their endings or byte-order marks.
pub struct TextLines<R> {
    input: BufReader<io::Chain<io::Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    max_units: usize,
    /// A line feed that follows a carriage return ends no further line.
    after_return: bool,
    number: usize,
}

impl<R: Read> TextLines<R> {
    /// A line of more than `max_units` bytes (in UTF-16, pairs of bytes) is an error.
    pub fn new(mut input: R, max_units: usize) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(2).read_to_end(&mut head)?;
        let encoding = match head[..] {
            [0xff, 0xfe] | [1..0x80, 0] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff] | [0, 1..0x80] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        let input = BufReader::new(io::Cursor::new(head).chain(input));
        Ok(Self { input, encoding, max_units, after_return: false, number: 0 })
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        Ok(match self.encoding {
            Encoding::Bytes => self.byte()?.map(u16::from),
            Encoding::Utf16(join) => self.byte()?.zip(self.byte()?).map(|pair| join(pair.into())),
        })
    }

    fn line(&mut self) -> io::Result<Option<String>> {
        let mut units = Vec::new();
        loop {
            let unit = self.unit()?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(0x0d));
            match unit {
                Some(0x0a) if after_return => {}
                Some(0x0a | 0x0d) => break,
                None if units.is_empty() => return Ok(None),
                None => break,
                Some(_) if units.len() == self.max_units => {
                    let (line, limit) = (self.number + 1, self.max_units);
                    return Err(io::Error::other(format!("line {line} is over {limit} bytes")));
                }
                Some(unit) => units.push(unit),
            }
        }
        self.number += 1;
        let mut line = match self.encoding {
            Encoding::Bytes => decode(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()),
            Encoding::Utf16(_) => String::from_utf16_lossy(&units),
        };
        // DOS programs end a file with Ctrl-Z.
        line.retain(|c| !matches!(c, '\u{feff}' | '\u{1a}'));
        Ok(Some(line))
    }
}

impl<R: Read> Iterator for TextLines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0x80..0xa0 => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        }));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> io::Result<Vec<String>> {
        TextLines::new(bytes, 20)?.collect()
    }

    #[test]
    fn every_way_of_saving_reads_alike() {
        let utf16 = |text: &str, split: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(split).collect()
        };
        for bytes in [
            "Réti’s\n\nb\n".into(),
            "\u{feff}Réti’s\r\n\r\n\u{feff}b".into(),
            b"R\xe9ti\x92s\r\rb\r".to_vec(),
            utf16("\u{feff}Réti’s\r\n\r\nb", u16::to_le_bytes),
            utf16("\u{feff}Réti’s\n\nb", u16::to_be_bytes),
            utf16("Réti’s\n\nb", u16::to_le_bytes),
        ] {
            assert_eq!(lines(&bytes).unwrap(), ["Réti’s", "", "b"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = TextLines::new(io::repeat(b'x'), 20).unwrap().next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "line 1 is over 20 bytes");
    }
}
