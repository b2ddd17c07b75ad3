//! A position as people paste it: FEN, or EPD with its operations.

use outpost_protocol::{
    Game, GameError,
    shakmaty::{Bitboard, CastlingMode, Color, fen::Fen},
};

/// The operations that are known for such even without their semicolon.
const OPCODES: [&str; 10] = ["am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv", "sm"];

/// A game that starts at a FEN or an EPD. A shuffled start with castling rights is Chess960.
pub fn read_position(text: &str, chess960: bool) -> Result<Game, GameError> {
    let fen = to_fen(text);
    Game::new(&fen, &[], chess960 || is_shuffled_start(&fen))
}

/// The FEN of an EPD, with `hmvc` and `fmvn` as its counters. Other text is left for a reader of
/// FEN to take or refuse.
pub fn to_fen(text: &str) -> String {
    // Word processors change dashes and quotes.
    let text =
        text.trim_start_matches('\u{feff}').replace(['–', '—', '−'], "-").replace(['“', '”'], "\"");
    split(&text).unwrap_or_else(|| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The operand of an EPD's `id`.
pub fn id(text: &str) -> Option<String> {
    let mut is_quoted = false;
    let text = text.replace(['“', '”'], "\"");
    let mut operations = text.split(|c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    operations.find_map(|operation| {
        let operation = format!(" {}", operation.replace('\t', " "));
        let (before, operand) = operation.split_once(" id ")?;
        (!before.contains('"')).then(|| operand.trim().trim_matches('"').to_owned())
    })
}

fn split(text: &str) -> Option<String> {
    // What is quoted may look like an operation.
    let unquoted: String = text.split('"').step_by(2).collect();
    if unquoted.split_whitespace().filter(|word| word.matches('/').count() >= 7).count() > 1 {
        return None;
    }
    let mut parts = unquoted.split(';').map(|part| part.split_whitespace().collect::<Vec<_>>());
    let words = parts.next()?;
    let (fields, rest) = words.split_at_checked(4)?;
    let is_number = |word: &&&str| word.bytes().all(|b| b.is_ascii_digit());
    let (counters, first) = rest.split_at(rest.iter().take(2).take_while(is_number).count());
    let is_opcode = |word: &str| {
        let is_name = word.starts_with(char::is_alphabetic) && word.len() > 1 && word != "moves";
        OPCODES.contains(&word) || (is_name && unquoted.contains(';'))
    };
    if !first.first().map_or(unquoted.contains(';'), |word| is_opcode(word)) {
        return None;
    }
    let operations: Vec<_> = [first.to_vec()].into_iter().chain(parts).collect();
    let counter = |opcode, index: usize, default| {
        let operation = operations.iter().find(|words| words.first() == Some(&opcode));
        *operation.and_then(|words| words.get(1)).or(counters.get(index)).unwrap_or(&default)
    };
    Some(format!("{} {} {}", fields.join(" "), counter("hmvc", 0, "0"), counter("fmvn", 1, "1")))
}

/// Once men have left the back ranks, an odd right is more likely a stale one of standard chess.
fn is_shuffled_start(fen: &str) -> bool {
    let fields: Vec<&str> = fen.split_whitespace().take(3).collect();
    let Ok(setup) = fields.join(" ").parse::<Fen>().map(Fen::into_setup) else { return false };
    let is_at_home = |color: Color| {
        let rank = Bitboard::from_rank(color.backrank());
        let rooks = setup.board.by_piece(color.rook()) & rank;
        let king = (setup.board.by_piece(color.king()) & rank).first();
        let is_between = rooks.any() && rooks.first() < king && king < rooks.last();
        setup.board.by_color(color).is_superset(rank) && is_between
    };
    Color::ALL.into_iter().all(is_at_home) && CastlingMode::detect(&setup).is_chess960()
}
