//! CSV that spreadsheets open as it is meant.

/// Tells Excel that the file is UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One row, with its line ending. What people wrote must have been through [`inert`].
pub fn row(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    // Quoting everything keeps a cell whole in spreadsheets that split at semicolons.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    writer.write_record(cells).expect("a row fits in memory");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be flushed")).into_owned()
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, also where one that
/// splits at semicolons would start a new cell.
pub fn inert(text: &str) -> String {
    let cells = text.split(';').map(|cell| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
    });
    cells.collect::<Vec<_>>().join(";")
}
