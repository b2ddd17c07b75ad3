//! Reads a FEN that is spelled exactly as we would write it, so that its text can be passed on.

use shakmaty::{Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, Setup, Square};

use super::start::{MAX_FULLMOVES, MAX_HALFMOVES};

const PIECES: &[u8; 12] = b"PNBRQKpnbrqk";
const RIGHTS: [(u8, Square); 4] =
    [(b'K', Square::H1), (b'Q', Square::A1), (b'k', Square::H8), (b'q', Square::A8)];

/// For each byte, its place in [`PIECES`], or one past the end.
const PIECE_INDEX: [u8; 256] = {
    let (mut table, mut index) = ([PIECES.len() as u8; 256], 0);
    while index < PIECES.len() {
        table[PIECES[index] as usize] = index as u8;
        index += 1;
    }
    table
};

/// None for anything that would be mended or refused, and for an en passant square.
pub(super) fn read(fen: &str) -> Option<Chess> {
    let mut fields = fen.as_bytes().split(|&byte| byte == b' ');
    let mut setup = Setup { board: board(fields.next()?)?, ..Setup::empty() };
    setup.turn = match fields.next()? {
        b"w" => Color::White,
        b"b" => Color::Black,
        _ => return None,
    };
    setup.castling_rights = castling_rights(fields.next()?)?;
    fields.next().filter(|en_passant| en_passant == b"-")?;
    setup.halfmoves = counter(fields.next()?, MAX_HALFMOVES)?;
    setup.fullmoves = counter(fields.next()?, MAX_FULLMOVES.get())?.try_into().ok()?;
    fields.next().is_none().then(|| setup.position(CastlingMode::Standard).ok())?
}

/// The loop does not branch on the kind of a character, which no processor could predict.
fn board(text: &[u8]) -> Option<Board> {
    let mut squares = [0u64; PIECES.len() + 1];
    let mut ranks = text.split(|&byte| byte == b'/');
    for rank in (0..8).rev() {
        let (mut file, mut after_gap, mut is_bad) = (0usize, false, false);
        for &byte in ranks.next()? {
            let index = usize::from(PIECE_INDEX[usize::from(byte)]);
            let is_gap = index == PIECES.len();
            is_bad |= is_gap & (after_gap | !(b'1'..=b'8').contains(&byte));
            squares[index] |= 1 << (rank * 8 + file % 8);
            file += if is_gap { usize::from(byte % 16) } else { 1 };
            after_gap = is_gap;
        }
        if is_bad || file != 8 {
            return None;
        }
    }
    let [pawn, knight, bishop, rook, queen, king] =
        std::array::from_fn(|role| Bitboard(squares[role] | squares[role + 6]));
    let [white, black] = [0, 6].map(|first| Bitboard(squares[first..][..6].iter().sum()));
    let roles = ByRole { pawn, knight, bishop, rook, queen, king };
    ranks
        .next()
        .is_none()
        .then(|| Board::try_from_bitboards(roles, ByColor { white, black }).ok())?
}

fn castling_rights(mut text: &[u8]) -> Option<Bitboard> {
    if text == b"-" {
        return Some(Bitboard::EMPTY);
    }
    let mut rooks = Bitboard::EMPTY;
    for (letter, rook) in RIGHTS {
        if let Some(rest) = text.strip_prefix(&[letter]) {
            (text, rooks) = (rest, rooks.with(rook));
        }
    }
    (text.is_empty() && rooks.any()).then_some(rooks)
}

fn counter(text: &[u8], most: u32) -> Option<u32> {
    let (count, rest) = crate::usual::whole_number(text)?;
    u32::try_from(count).ok().filter(|&count| rest.is_empty() && count <= most)
}
