//! Moves as people and programs write them: SAN, long algebraic, UCI and figurines.

use std::fmt::Display;

use outpost_protocol::{
    Uci, display_text,
    shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square},
};

use crate::language::Language;

/// Why a word is not a move that can be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct MoveError {
    cause: String,
    /// The other languages in which it is a legal move.
    pub legal_in: Vec<Language>,
}

/// What a word says about a move.
enum MovePattern {
    Castle(CastlingSide),
    To {
        role: Option<Role>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
}

/// Whether a word has the form of a move.
pub(crate) fn is_move(word: &str, language: Language) -> bool {
    !readings(word, language).is_empty()
}

/// Whether a word is more like a mistyped or foreign move than like prose.
pub(crate) fn resembles_move(word: &str) -> bool {
    let bare = bare(word);
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    bare.chars().count() <= 5 && bare.as_bytes().windows(2).any(is_square)
}

/// A move in English letters. Any other word is only made [`plain`].
pub(crate) fn in_english(word: &str, language: Language) -> String {
    readings(word, language).into_iter().next().unwrap_or_else(|| plain(word))
}

/// What a word may mean, in English. In capitals, `BXC4` may be a pawn's move or a bishop's.
fn readings(word: &str, language: Language) -> Vec<String> {
    let squares = word.rfind(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let (head, tail) = word.split_at(squares);
    let mut spellings = vec![word.to_owned()];
    if head.ends_with(|c| matches!(c, 'A'..='H')) {
        let (first, rest) = head.split_at(head.chars().next().map_or(0, char::len_utf8));
        spellings = vec![head.to_ascii_lowercase() + tail];
        let is_from_square = rest.starts_with(|c: char| c.is_ascii_digit())
            && first.starts_with(|c| matches!(c, 'A'..='H'));
        if !is_from_square && !rest.is_empty() {
            spellings.push(format!("{first}{}{tail}", rest.to_ascii_lowercase()));
        }
    }
    let english = spellings.iter().filter_map(|word| language.to_english(word));
    english
        .map(|word| plain(&word))
        .filter(|word| MovePattern::read(&bare(word)).is_some())
        .collect()
}

/// Whether a word stands for passing.
pub(crate) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// The legal move that a word names.
pub fn read_move(position: &Chess, word: &str, language: Language) -> Result<Move, MoveError> {
    let mut legal_in = Vec::new();
    let cause = match named_moves(position, word, language)[..] {
        [_] if language == Language::ENGLISH
            && word.starts_with('P')
            && !named_moves(position, word, Language::DUTCH).is_empty() =>
        {
            legal_in.push(Language::DUTCH);
            "may be a pawn's move or, in Dutch, a knight's".to_owned()
        }
        [m] => return Ok(m),
        [] if is_null_move(word) => "is a null move, which only a side line may have".to_owned(),
        [] => {
            legal_in.extend(Language::ALL);
            legal_in.retain(|&other| !named_moves(position, word, other).is_empty());
            if is_move(word, language) {
                "is not a legal move".to_owned()
            } else {
                format!("is not a move in {language} notation")
            }
        }
        _ => "is ambiguous".to_owned(),
    };
    let cause = format!("{} {} {cause}", move_number(position), display_text(word, 24));
    Err(MoveError { cause, legal_in })
}

fn named_moves(position: &Chess, word: &str, language: Language) -> Vec<Move> {
    let mut moves = Vec::new();
    for reading in readings(word, language) {
        let bare = bare(&reading);
        if let Some(m) = bare.parse::<Uci>().ok().and_then(|uci| uci.to_move(position)) {
            return vec![m];
        }
        let pattern = MovePattern::read(&bare);
        let is_named = |m: &Move| pattern.as_ref().is_some_and(|pattern| pattern.matches(*m));
        let named: Vec<Move> = position.legal_moves().into_iter().filter(is_named).collect();
        moves.retain(|m| !named.contains(m));
        moves.extend(named);
    }
    // A small `b` is a file, unless only a bishop fits.
    match word.strip_prefix('b') {
        Some(rest) if moves.is_empty() && !rest.starts_with(|c: char| c.is_ascii_digit()) => {
            named_moves(position, &format!("B{rest}"), language)
        }
        _ => moves,
    }
}

/// `12.` or `12...`, for the move that is next in `position`.
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// Moves from `position` with their numbers: `12... Nf6 13. e5`.
pub fn numbered_sans(position: &Chess, sans: &[impl Display]) -> String {
    let first = u64::from(position.fullmoves().get()) * 2 + u64::from(position.turn().is_black());
    let words = sans.iter().zip(first..).map(|(san, half)| match half % 2 {
        0 => format!("{}. {san}", half / 2),
        _ if half == first => format!("{} {san}", move_number(position)),
        _ => san.to_string(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Letters in place of figurines, and a plain hyphen in place of dashes.
pub(crate) fn plain(word: &str) -> String {
    let letter = |c| match c {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => None,
        '‐'..='―' | '−' => Some('-'),
        '×' => Some('x'),
        _ => Some(c),
    };
    word.chars().filter_map(letter).collect()
}

/// Without the marks that do not choose between moves.
fn bare(word: &str) -> String {
    let mut word = plain(word);
    word.retain(|c| !"x:-=+#!?()/†‡".contains(c));
    word
}

impl MovePattern {
    fn read(bare: &str) -> Option<Self> {
        if bare.chars().all(|c| matches!(c, 'O' | 'o' | '0')) {
            let sides = [CastlingSide::KingSide, CastlingSide::QueenSide];
            return sides.get(bare.len().checked_sub(2)?).copied().map(Self::Castle);
        }
        let mut chars = bare.chars().peekable();
        let role = chars.next_if(|c| "KQRBNPkqrn".contains(*c)).and_then(Role::from_char);
        let mut rest: Vec<char> = chars.collect();
        let promotion = rest.pop_if(|c| "QRBNqrbn".contains(*c)).and_then(Role::from_char);
        let [from @ .., to_file, to_rank] = &rest[..] else { return None };
        let to = Square::from_coords(File::from_char(*to_file)?, Rank::from_char(*to_rank)?);
        let (file, rank) = match *from {
            [] => (None, None),
            [rank @ '1'..='8'] => (None, Rank::from_char(rank)),
            [file] => (Some(File::from_char(file)?), None),
            [file, rank] => (Some(File::from_char(file)?), Some(Rank::from_char(rank)?)),
            _ => return None,
        };
        // A pawn that names no file goes straight ahead.
        let file = file.or(role.is_none().then(|| to.file()));
        Some(Self::To { role, file, rank, to, promotion })
    }

    fn matches(&self, m: Move) -> bool {
        match *self {
            Self::Castle(side) => m.castling_side() == Some(side),
            Self::To { role, file, rank, to, promotion } => {
                let leaves = |from: Square| {
                    file.is_none_or(|f| f == from.file()) && rank.is_none_or(|r| r == from.rank())
                };
                !m.is_castle()
                    && (m.role(), m.to(), m.promotion())
                        == (role.unwrap_or(Role::Pawn), to, promotion)
                    && m.from().is_some_and(leaves)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use outpost_protocol::Game;

    use super::*;

    fn read(word: &str) -> String {
        let game = Game::new("r3k3/1P6/8/3p4/2P5/8/3N3N/R3K2R w KQ - 0 7", &[], false).unwrap();
        read_move(game.position(), word, Language::ENGLISH)
            .map_or_else(|e| e.to_string(), |m| game.spell(m).to_string())
    }

    #[test]
    fn every_spelling_names_the_same_move() {
        for (words, uci) in [
            ("O-O 0-0 o-o O–O e1g1 e1h1", "e1g1"),
            ("O-O-O 0-0-0+", "e1c1"),
            ("Ndf3 ♘df3 Nd2-f3 ndf3 d2f3 Ndf3!?", "d2f3"),
            ("cxd5 cd5 c4:d5 c4×d5 Pxd5", "c4d5"),
            ("bxa8=Q+ ba8Q b7a8q bxa8=q", "b7a8q"),
        ] {
            words.split(' ').for_each(|word| assert_eq!(read(word), uci, "{word}"));
        }
    }

    #[test]
    fn a_word_that_cannot_be_played_is_explained() {
        assert_eq!(read("Nf3"), "7. Nf3 is ambiguous");
        assert_eq!(read("d5"), "7. d5 is not a legal move");
        assert_eq!(read("Sf3"), "7. Sf3 is not a move in English notation");
        assert!(read("Z0").contains("null move"));
    }
}
