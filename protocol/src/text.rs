//! Text from a stranger, made safe to show.

/// Drops control and direction-changing characters, trims, and keeps `max_chars` code points.
///
/// ```
/// assert_eq!(outpost_protocol::display_text(" Stock\u{202e}fish\n15.1 ", 12), "Stockfish 15");
/// ```
pub fn display_text(text: &str, max_chars: usize) -> String {
    let visible: String = text
        .trim()
        .chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !c.is_control() && !is_invisible(c))
        .take(max_chars)
        .collect();
    visible.trim().to_owned()
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
