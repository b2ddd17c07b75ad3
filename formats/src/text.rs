//! Bytes to text, in any encoding and with any line ending.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Chain, Cursor, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::{Encoding, UTF_8};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// How much of the text that follows helps to guess an encoding.
const SAMPLE_BYTES: usize = 1 << 20;

/// The encoding with this name, such as `windows-1251` or `latin2`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("name one such as utf-8, utf-16, windows-1250, windows-1251 or koi8-r")
}

/// A whole text of at most `max_bytes`, with a line feed after each line.
pub fn read_text(input: impl Read, max_bytes: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    if input.take((max_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)? > max_bytes {
        return Err(io::Error::other(format!("it is over {max_bytes} bytes")));
    }
    TextLines::new(&bytes[..], None, usize::MAX)?.map(|line| Ok(line? + "\n")).collect()
}

type Transcoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// The lines of a text, without their endings or byte-order marks.
///
/// A line that is too long is an error of the kind [`io::ErrorKind::FileTooLarge`], after which
/// the next line can be read.
pub struct TextLines<R> {
    input: ByteLines<BufReader<Transcoded<R>>>,
    /// Lines that the detector has seen and the caller has not.
    ahead: VecDeque<io::Result<Vec<u8>>>,
    detector: Box<EncodingDetector>,
    guessed: Option<&'static Encoding>,
    number: usize,
}

impl<R: Read> TextLines<R> {
    /// A byte-order mark decides the encoding, then `encoding`. Failing both, it is guessed for
    /// the lines that are not UTF-8, since joined files mix encodings.
    pub fn new(
        mut input: R,
        encoding: Option<&'static Encoding>,
        max_line_bytes: usize,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(3).read_to_end(&mut head)?;
        // The detector knows no UTF-16.
        let encoding = encoding.filter(|_| Encoding::for_bom(&head).is_none()).or(match head[..] {
            [1..0x80, 0, ..] => Some(UTF_16LE),
            [0, 1..0x80, ..] => Some(UTF_16BE),
            _ => None,
        });
        let input = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .build(Cursor::new(head).chain(input));
        Ok(Self {
            input: ByteLines::new(BufReader::new(input), max_line_bytes),
            ahead: VecDeque::new(),
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            guessed: None,
            number: 0,
        })
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The encoding that was last guessed, if any had to be.
    pub fn guessed(&self) -> Option<&'static Encoding> {
        self.guessed
    }

    fn decode(&mut self, line: Vec<u8>, was_sampled: bool) -> io::Result<String> {
        let mut text = String::from_utf8(line).unwrap_or_else(|error| {
            let line = error.as_bytes();
            let known = self.guessed.filter(|_| was_sampled);
            known.unwrap_or_else(|| self.guess(line)).decode_without_bom_handling(line).0.into()
        });
        // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
        if text.contains('\u{feff}') || text.contains('\u{1a}') {
            text.retain(|c| !matches!(c, '\u{feff}' | '\u{1a}'));
        }
        text.truncate(text.trim_end_matches('\0').len());
        if text.contains('\0') {
            return Err(io::Error::other(format!("line {} is not text", self.number)));
        }
        Ok(text)
    }

    fn guess(&mut self, line: &[u8]) -> &'static Encoding {
        let mut bytes = 0;
        while bytes < SAMPLE_BYTES
            && let Some(next) = self.input.next()
        {
            bytes += next.as_ref().map_or(SAMPLE_BYTES, |line| line.len() + 1);
            self.ahead.push_back(next);
        }
        let sample = [line].into_iter().chain(self.ahead.iter().flatten().map(Vec::as_slice));
        for line in sample.filter(|line| str::from_utf8(line).is_err()) {
            self.detector.feed(line, false);
            self.detector.feed(b"\n", false);
        }
        self.guessed.insert(self.detector.guess(None, Utf8Detection::Deny))
    }
}

impl<R: Read> Iterator for TextLines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let was_sampled = !self.ahead.is_empty();
        let line = self.ahead.pop_front().or_else(|| self.input.next())?;
        self.number += 1;
        Some(line.and_then(|line| self.decode(line, was_sampled)))
    }
}

/// Lines that end in LF, CRLF or CR.
struct ByteLines<R> {
    input: R,
    max_bytes: usize,
    number: usize,
    /// A line feed that follows a carriage return ends no further line.
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    is_skipping: bool,
}

impl<R: BufRead> ByteLines<R> {
    fn new(input: R, max_bytes: usize) -> Self {
        Self { input, max_bytes, number: 0, after_return: false, is_skipping: false }
    }

    fn next(&mut self) -> Option<io::Result<Vec<u8>>> {
        self.number += 1;
        self.read().transpose()
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            if !self.is_skipping {
                line.extend_from_slice(&buffer[..length]);
            }
            let ending = buffer.get(length).copied();
            self.input.consume(length + usize::from(ending.is_some()));
            self.after_return = ending == Some(b'\r');
            if line.len() > self.max_bytes {
                self.is_skipping = ending.is_none();
                let cause = format!("line {} is over {} bytes", self.number, self.max_bytes);
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
            }
            if ending.is_some() && !std::mem::take(&mut self.is_skipping) {
                return Ok(Some(line));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> io::Result<Vec<String>> {
        TextLines::new(bytes, None, 20)?.collect()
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
        let error =
            TextLines::new(io::repeat(b'x'), None, 20).unwrap().next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "line 1 is over 20 bytes");
    }

    #[test]
    fn the_line_after_a_long_one_is_read() {
        let text = format!("a\n{}\r\nb", "x".repeat(20_000));
        let lines = TextLines::new(text.as_bytes(), None, 20).unwrap();
        let lines: Vec<_> = lines.map(|line| line.unwrap_or_else(|e| e.to_string())).collect();
        assert_eq!(lines, ["a", "line 2 is over 20 bytes", "b"]);
    }

    #[test]
    fn an_encoding_is_found_however_late_it_shows() {
        let name = encoding_rs::WINDOWS_1251.encode("Соколова, Мария").0;
        let bytes = ["plain text\n".repeat(200_000).as_bytes(), &name].concat();
        assert_eq!(lines(&bytes).unwrap().last().unwrap(), "Соколова, Мария");
    }

    #[test]
    fn a_whole_text_has_a_limit_and_must_be_text() {
        let read = |bytes: &[u8]| read_text(bytes, 8).unwrap_or_else(|e| e.to_string());
        assert_eq!(read(b"a\r\nb\0\0"), "a\nb\n");
        assert_eq!(read(b"123456789"), "it is over 8 bytes");
        assert_eq!(read(b"ab\n\0c"), "line 2 is not text");
    }
}
