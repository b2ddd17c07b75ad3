//! A position, and making moves in it. Moves are made on a copy, so nothing is ever unmade.

use super::moves::kind;
use super::{Bitboard, Color, Move, Piece, PieceRole, Square, attacks, zobrist};

/// A position that is safe to search: one king a side, and the waiting side not in check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
    mailbox: [Option<Piece>; 64],
    key: u64,
    pawn_key: u64,
    /// For each side, the key of everything but its pawns.
    piece_keys: [u64; 2],
    pub(super) checkers: Bitboard,
    /// Pieces of the side to move that shield its king from a slider.
    pub(super) pinned: Bitboard,
    /// Rooks that may still castle.
    pub(crate) castling: Bitboard,
    /// The en passant square, if a capture there is legal.
    pub(crate) en_passant: Bitboard,
    pub(super) turn: Color,
    pub(super) halfmoves: u8,
    /// How far back a repetition can lie: plies since a capture, pawn move or null move.
    reversible_plies: u8,
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        roles: [Bitboard::EMPTY; 6],
        colors: [Bitboard::EMPTY; 2],
        mailbox: [None; 64],
        key: 0,
        pawn_key: 0,
        piece_keys: [0; 2],
        checkers: Bitboard::EMPTY,
        pinned: Bitboard::EMPTY,
        castling: Bitboard::EMPTY,
        en_passant: Bitboard::EMPTY,
        turn: Color::White,
        halfmoves: 0,
        reversible_plies: 0,
    };

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The Zobrist key.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    #[inline(always)]
    pub(crate) fn piece_key(&self, color: Color) -> u64 {
        self.piece_keys[color.index()]
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmoves(&self) -> u8 {
        self.halfmoves
    }

    #[inline(always)]
    pub(crate) fn reversible_plies(&self) -> usize {
        self.reversible_plies.into()
    }

    #[inline(always)]
    pub(crate) fn can_castle(&self) -> bool {
        self.castling.has_any()
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.has_any()
    }

    /// The squares with a piece on them.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub(crate) fn role(&self, role: PieceRole) -> Bitboard {
        self.roles[role.index()]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, role: PieceRole) -> Bitboard {
        self.side(color) & self.role(role)
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.role(PieceRole::Bishop) | self.role(PieceRole::Queen)
    }

    #[inline(always)]
    pub(crate) fn orthogonal_sliders(&self) -> Bitboard {
        self.role(PieceRole::Rook) | self.role(PieceRole::Queen)
    }

    /// Everything of `color` but its king and pawns.
    #[inline(always)]
    pub(crate) fn officers(&self, color: Color) -> Bitboard {
        self.side(color) & !(self.role(PieceRole::Pawn) | self.role(PieceRole::King))
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceRole::King).first()
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    /// Every piece with its square, from a1 to h8.
    #[inline(always)]
    pub fn placement(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::WhitePawn)
    }

    /// What a legal move captures, and where.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<(Piece, Square)> {
        if !mv.is_capture() {
            return None;
        }
        let passed = Square::at(mv.to().file(), mv.from().rank());
        let square = if mv.kind() == kind::EN_PASSANT { passed } else { mv.to() };
        Some((self.piece_at(square)?, square))
    }

    /// Pieces of both sides that attack `square`, given these blockers.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceRole::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceRole::Pawn)
            | attacks::knight(square) & self.role(PieceRole::Knight)
            | attacks::king(square) & self.role(PieceRole::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.orthogonal_sliders()
    }

    /// The squares that the waiting side attacks, seeing through the mover's king.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        let them = !self.turn;
        let occupied = self.occupied() ^ self.pieces(self.turn, PieceRole::King);
        let mut threats = attacks::pawns(them, self.pieces(them, PieceRole::Pawn))
            | attacks::king(self.king(them));
        for square in self.pieces(them, PieceRole::Knight) {
            threats |= attacks::knight(square);
        }
        for square in self.side(them) & self.diagonal_sliders() {
            threats |= attacks::bishop(square, occupied);
        }
        for square in self.side(them) & self.orthogonal_sliders() {
            threats |= attacks::rook(square, occupied);
        }
        threats
    }

    /// Whether the moved piece itself gives check.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        let reach = attacks::of(self.turn, self.mover(mv).role(), mv.to(), self.occupied());
        reach.contains(self.king(!self.turn))
    }

    /// For each role, the squares from which it would attack the waiting side's king.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let (king, occupied) = (self.king(!self.turn), self.occupied());
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(!self.turn, king), attacks::knight(king));
        [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    /// Whether an officer of the side to move reaches an empty square that gives check.
    #[inline(always)]
    pub(crate) fn has_quiet_check(&self) -> bool {
        let (checks, occupied) = (self.checking_squares(), self.occupied());
        let mut reached = Bitboard::EMPTY;
        for role in [PieceRole::Knight, PieceRole::Bishop, PieceRole::Rook, PieceRole::Queen] {
            for from in self.pieces(self.turn, role) {
                reached |= attacks::of(self.turn, role, from, occupied) & checks[role.index()];
            }
        }
        (reached & !occupied).has_any()
    }

    /// Whether no series of moves can mate: a lone minor piece, or only bishops of one colour.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        if (self.role(PieceRole::Pawn) | self.orthogonal_sliders()).has_any() {
            return false;
        }
        let (knights, bishops) = (self.role(PieceRole::Knight), self.role(PieceRole::Bishop));
        let one_colour =
            (bishops & Bitboard::LIGHT).is_empty() || (bishops & !Bitboard::LIGHT).is_empty();
        !(knights | bishops).has_several() || knights.is_empty() && one_colour
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        self.make_in(&mut next, mv);
        next
    }

    /// Makes a legal move in `next`, a copy of this position. Returning the copy instead would
    /// copy it again, and stall on the many small writes just made to it.
    #[inline(always)]
    pub(crate) fn make_in(&self, next: &mut Self, mv: Move) {
        let (us, from, to, piece) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        next.pass_turn();
        next.remove(piece, from);
        if mv.kind() == kind::CASTLE {
            let (king_to, rook_to) = mv.castled_squares();
            next.remove(Piece::new(us, PieceRole::Rook), to);
            next.put(Piece::new(us, PieceRole::Rook), rook_to);
            next.put(piece, king_to);
        } else {
            if let Some((victim, square)) = self.victim(mv) {
                next.remove(victim, square);
            }
            next.put(mv.promotion().map_or(piece, |role| Piece::new(us, role)), to);
        }
        if mv.is_capture() || piece.role() == PieceRole::Pawn {
            (next.halfmoves, next.reversible_plies) = (0, 0);
        }
        if self.can_castle() {
            let is_king = piece.role() == PieceRole::King;
            let disturbed = if is_king { Bitboard::rank(us, 0) } else { from.bit() } | to.bit();
            if (self.castling & disturbed).has_any() {
                next.set_castling(self.castling & !disturbed);
            }
        }
        next.find_checks_and_pins();
        if mv.kind() == kind::DOUBLE_PUSH {
            next.offer_en_passant(Square::new((from.index() + to.index()) / 2));
        }
    }

    /// The position after the side to move, which is not in check, passes.
    #[inline(always)]
    pub(crate) fn after_null_move(&self) -> Self {
        let mut next = self.clone();
        next.pass_turn();
        next.reversible_plies = 0;
        next.find_checks_and_pins();
        next
    }

    /// The key after an ordinary move, ignoring changes of rights: good enough to prefetch with.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let captured = self.piece_at(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        let moved = zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to());
        self.key ^ zobrist::BLACK_TO_MOVE ^ moved ^ captured
    }

    #[inline(always)]
    pub(super) fn pass_turn(&mut self) {
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.reversible_plies = self.reversible_plies.saturating_add(1);
        if self.en_passant.has_any() {
            self.key ^= zobrist::rights(std::mem::take(&mut self.en_passant));
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.mailbox[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.mailbox[square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role().index()] ^= square.bit();
        self.colors[piece.color().index()] ^= square.bit();
        let key = zobrist::piece(piece, square);
        let pawn_key = if piece.role() == PieceRole::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.piece_keys[piece.color().index()] ^= key ^ pawn_key;
    }

    #[inline(always)]
    pub(super) fn set_castling(&mut self, rooks: Bitboard) {
        self.key ^= zobrist::rights(self.castling) ^ zobrist::rights(rooks);
        self.castling = rooks;
    }

    /// Records the square only if it can be used, so that repetitions follow the laws of chess.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).has_any() {
            self.en_passant = square.bit();
            self.key ^= zobrist::rights(self.en_passant);
        }
    }

    /// The pawns that can legally capture en passant on `target`.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, target: Square) -> Bitboard {
        let (us, them) = (self.turn, !self.turn);
        let victim = target.bit().forward(them);
        let mut capturers = attacks::pawn(them, target) & self.pieces(us, PieceRole::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from.bit() ^ victim | target.bit();
            if (self.attackers(self.king(us), occupied) & self.side(them) & !victim).has_any() {
                capturers ^= from.bit();
            }
        }
        capturers
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (us, king) = (self.turn, self.king(self.turn));
        let leapers = attacks::pawn(us, king) & self.role(PieceRole::Pawn)
            | attacks::knight(king) & self.role(PieceRole::Knight);
        let snipers = attacks::diagonals(king) & self.diagonal_sliders()
            | attacks::orthogonals(king) & self.orthogonal_sliders();
        let (mut checkers, mut pinned) = (leapers & self.side(!us), Bitboard::EMPTY);
        for sniper in snipers & self.side(!us) {
            let blockers = attacks::between(king, sniper) & self.occupied();
            if blockers.is_empty() {
                checkers |= sniper.bit();
            } else if !blockers.has_several() {
                pinned |= blockers;
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned & self.side(us));
    }
}
