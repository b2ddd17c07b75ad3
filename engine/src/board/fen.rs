//! Reading, checking and writing positions.

use std::{fmt, str::FromStr};

use super::{Bitboard, Color, Piece, PieceRole, Position, Square};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a position was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum PositionError {
    #[error("the board '{0}' is not eight ranks of eight squares")]
    Board(String),
    #[error("the side to move is '{0}', not 'w' or 'b'")]
    Turn(String),
    #[error("the castling rights '{0}' are not '-', letters of KQkq or file letters")]
    Castling(String),
    #[error("the en passant square '{0}' is not '-' or a square")]
    EnPassant(String),
    #[error("{0:?} has no king")]
    NoKing(Color),
    #[error("{0:?} has more than one king")]
    SeveralKings(Color),
    #[error("{0:?} has more than 16 pieces")]
    TooManyPieces(Color),
    #[error("a pawn stands on {0}")]
    PawnOnBackRank(Square),
    #[error("{0:?} is in check but not to move; is the side to move wrong?")]
    WaitingSideInCheck(Color),
}

impl Position {
    /// The position with these pieces, and no right to castle or capture en passant.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Piece, Square)>,
        turn: Color,
    ) -> Result<Self, PositionError> {
        let mut position = Self::EMPTY;
        for (piece, square) in pieces {
            if position.piece_at(square).is_none() {
                position.put(piece, square);
            }
        }
        if turn == Color::Black {
            position.pass_turn();
            position.halfmoves = 0;
        }
        position.validate()?;
        position.find_checks_and_pins();
        Ok(position)
    }

    fn validate(&self) -> Result<(), PositionError> {
        for color in Color::ALL {
            match (self.pieces(color, PieceRole::King).size(), self.side(color).size()) {
                (0, _) => return Err(PositionError::NoKing(color)),
                (2.., _) => return Err(PositionError::SeveralKings(color)),
                (_, 17..) => return Err(PositionError::TooManyPieces(color)),
                _ => {}
            }
        }
        if let Some(square) = (self.role(PieceRole::Pawn) & Bitboard::BACK_RANKS).into_iter().next()
        {
            return Err(PositionError::PawnOnBackRank(square));
        }
        let attackers = self.attackers(self.king(!self.turn), self.occupied());
        if (attackers & self.side(self.turn)).has_any() {
            return Err(PositionError::WaitingSideInCheck(!self.turn));
        }
        Ok(())
    }

    /// Reads KQkq (the outermost rooks) and file letters, dropping rights that cannot be.
    fn read_castling(&mut self, field: &str) -> Result<(), PositionError> {
        for letter in field.chars().filter(|&letter| letter != '-') {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let (home, king) = (Bitboard::rank(color, 0), self.king(color));
            let mut rooks = (self.pieces(color, PieceRole::Rook) & home).into_iter();
            let rook = match letter.to_ascii_lowercase() {
                'k' => rooks.filter(|&rook| rook > king).last(),
                'q' => rooks.find(|&rook| rook < king),
                file @ 'a'..='h' => rooks.find(|rook| rook.file() == file as usize - 'a' as usize),
                _ => return Err(PositionError::Castling(field.into())),
            };
            let Some(rook) = rook.filter(|_| home.contains(king)) else { continue };
            let mut granted = (self.castling & home).into_iter();
            if granted.all(|other| (other > king) != (rook > king)) {
                self.set_castling(self.castling | rook.bit());
            }
        }
        Ok(())
    }

    /// Drops a square that no pawn can just have passed.
    fn read_en_passant(&mut self, field: &str) -> Result<(), PositionError> {
        if field == "-" {
            return Ok(());
        }
        let square = Square::parse(field).ok_or_else(|| PositionError::EnPassant(field.into()))?;
        let (us, passed) = (self.turn, square.bit() & Bitboard::rank(self.turn, 5));
        let pushed = passed.forward(!us) & self.pieces(!us, PieceRole::Pawn);
        if pushed.has_any() && ((passed | passed.forward(us)) & self.occupied()).is_empty() {
            self.offer_en_passant(square);
        }
        Ok(())
    }

    fn castling_letter(&self, color: Color, rook: Square) -> char {
        let kingside = rook > self.king(color);
        let mut rooks =
            (self.pieces(color, PieceRole::Rook) & Bitboard::rank(color, 0)).into_iter();
        let letter = if rooks.any(|other| other != rook && (other > rook) == kingside) {
            char::from(b'a' + rook.file() as u8)
        } else if kingside {
            'k'
        } else {
            'q'
        };
        color.pick(letter.to_ascii_uppercase(), letter)
    }
}

fn read_board(field: &str) -> Option<Vec<(Piece, Square)>> {
    let ranks: [&str; 8] = field.rsplit('/').collect::<Vec<_>>().try_into().ok()?;
    let mut pieces = Vec::new();
    for (rank, letters) in ranks.into_iter().enumerate() {
        let mut file = 0;
        for letter in letters.chars() {
            if let Some(gap) = letter.to_digit(9) {
                file += gap as usize;
            } else {
                let piece = Piece::ALL.into_iter().find(|piece| piece.letter() == letter)?;
                pieces.push((piece, Square::at(file, rank)));
                file += 1;
            }
        }
        if file != 8 {
            return None;
        }
    }
    Some(pieces)
}

/// Reads FEN or EPD. Missing fields take their defaults and EPD operations are ignored.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(fen: &str) -> Result<Self, PositionError> {
        let mut fields = fen.split_whitespace();
        let board = fields.next().unwrap_or_default();
        let pieces = read_board(board).ok_or_else(|| PositionError::Board(board.into()))?;
        let turn = match fields.next().unwrap_or("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(PositionError::Turn(other.into())),
        };
        let mut position = Self::from_pieces(pieces, turn)?;
        position.read_castling(fields.next().unwrap_or("-"))?;
        position.read_en_passant(fields.next().unwrap_or("-"))?;
        let count = |field: &str| field.trim_end_matches(';').parse::<u64>().ok();
        // EPD has the clock in an operation, outside any quoted text.
        let unquoted: String = fen.split('"').step_by(2).collect();
        let hmvc = unquoted
            .split([' ', '\t', ';'])
            .skip_while(|&word| word != "hmvc")
            .skip(1)
            .find_map(count);
        let halfmoves = hmvc.or_else(|| fields.next().and_then(count)).unwrap_or(0);
        position.halfmoves = halfmoves.try_into().unwrap_or(u8::MAX);
        Ok(position)
    }
}

/// The starting position.
impl Default for Position {
    fn default() -> Self {
        START.parse().expect("the starting position is valid")
    }
}

/// Writes X-FEN. A position does not know its move number, and gives 1.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = |file, rank| self.piece_at(Square::at(file, rank)).map_or('1', Piece::letter);
        let rank = |rank| (0..8).map(|file| letter(file, rank)).collect::<String>();
        let mut board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
        for gap in (2..=8).rev() {
            board = board.replace(&"1".repeat(gap), &gap.to_string());
        }
        let mut castling = String::new();
        for color in Color::ALL {
            let rooks: Vec<_> = (self.castling & self.side(color)).into_iter().collect();
            castling.extend(rooks.into_iter().rev().map(|rook| self.castling_letter(color, rook)));
        }
        let castling = if castling.is_empty() { "-" } else { &castling };
        let en_passant = self.en_passant.into_iter().next().map_or("-".into(), |at| at.to_string());
        write!(
            f,
            "{board} {} {castling} {en_passant} {} 1",
            self.turn.pick('w', 'b'),
            self.halfmoves
        )
    }
}

#[test]
fn the_halfmove_clock_is_read_from_fen_or_epd() {
    for (rest, clock) in [("7 9", 7), ("7;", 7), ("bm Ra8; hmvc 98;", 98), ("id \"hmvc 5\";", 0)] {
        let position: Position = format!("4k3/8/8/8/8/8/8/R3K3 w - - {rest}").parse().unwrap();
        assert_eq!(position.halfmoves, clock, "{rest}");
    }
}
