//! One line of a table that is imported.

use std::borrow::Cow;

/// The line's cells, unquoted and trimmed.
pub fn split(line: &[u8], separator: u8) -> Vec<Cow<'_, str>> {
    fn text(cell: &[u8]) -> Cow<'_, str> {
        match String::from_utf8_lossy(cell) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    // Making a CSV reader takes longer than checking a row, and Lichess quotes nothing.
    if !line.contains(&b'"') {
        return line.split(|&byte| byte == separator).map(text).collect();
    }
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(line);
    let record = reader.byte_records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| text(cell).into_owned().into()).collect()
}
