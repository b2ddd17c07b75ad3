//! Finds how a line wins material. A fork, pin or skewer counts only if the line makes use of it.

use shakmaty::{Bitboard, Board, Color, Move, Position, Role, Square, attacks};

use super::line::{PlayedLine, value};

/// The least that counts as a win of material, unless it is simply a pawn.
const MATERIAL: i32 = 2;

#[derive(Debug)]
pub enum Tactic {
    /// It takes a pawn for nothing, or a piece for at most a pawn.
    Takes(Role, Square),
    Fork(Role, Role),
    /// The piece in front, and the one behind it.
    Pin(Role, Role),
    Skewer(Role, Role),
    /// The material is won once this position of the line is reached.
    Sequence(usize),
}

#[derive(Debug)]
pub struct Win {
    pub tactic: Tactic,
    /// Counted from the start of the line.
    pub pawns: i32,
}

impl Win {
    /// What the move `ply` of `line` wins for its player.
    pub fn find(line: &PlayedLine, ply: usize) -> Option<Self> {
        let attack = Attack {
            line,
            ply,
            first: line.get(ply)?,
            side: line.position(ply)?.turn(),
            before: line.position(ply)?.board(),
            after: line.position(ply + 1)?.board(),
        };
        let ways = [Attack::piece, Attack::fork, Attack::pin, Attack::sequence, Attack::pawn];
        ways.into_iter().find_map(|way| way(&attack))
    }

    /// Whether it still explains an error if the other line differs by only `pawns`.
    pub fn is_worth(&self, pawns: i32) -> bool {
        match self.tactic {
            Tactic::Takes(role, _) => pawns >= (value(role) - 1).clamp(1, 4),
            _ => pawns >= MATERIAL,
        }
    }
}

/// One move of a line, with the board on either side of it.
struct Attack<'a> {
    line: &'a PlayedLine,
    ply: usize,
    first: Move,
    side: Color,
    before: &'a Board,
    after: &'a Board,
}

impl Attack<'_> {
    fn piece(&self) -> Option<Win> {
        let role = self.first.capture().filter(|&role| role != Role::Pawn)?;
        self.win(Tactic::Takes(role, self.first.to()), 0, value(role) - 1)
    }

    fn pawn(&self) -> Option<Win> {
        self.first.capture().filter(|&role| role == Role::Pawn && !self.first.is_en_passant())?;
        self.win(Tactic::Takes(Role::Pawn, self.first.to()), 0, 1).filter(|win| win.pawns == 1)
    }

    /// The piece goes on to take one of two that it has attacked.
    fn fork(&self) -> Option<Win> {
        let taken = self.follow_up()?;
        let targets = self.new_targets().into_iter().filter(|&square| self.is_threatened(square));
        let targets: Bitboard = targets.collect();
        let others = targets.without(taken).into_iter().filter_map(|at| self.after.role_at(at));
        let (first, second) = (others.max()?, self.after.role_at(taken)?);
        let tactic = Tactic::Fork(first.max(second), first.min(second));
        self.win(tactic, 2, MATERIAL).filter(|_| targets.contains(taken))
    }

    /// A pin or a skewer.
    fn pin(&self) -> Option<Win> {
        self.new_targets().into_iter().find_map(|front| {
            let back = self.behind(front)?;
            let (near, far) = (self.after.role_at(front)?, self.after.role_at(back)?);
            if value(near) >= value(far) {
                let gives_way = self.line.get(self.ply + 1)?.from() == Some(front);
                let is_used = gives_way && self.follow_up() == Some(back);
                let is_skewer = is_used && far != Role::Pawn && self.is_threatened(front);
                return self.win(Tactic::Skewer(near, far), 2, MATERIAL).filter(|_| is_skewer);
            }
            let is_pin = near != Role::Pawn
                && value(far) > value(self.first.role())
                && !self.line.position(self.ply + 1)?.is_check();
            let later = self.taken_while_pinned(front, back).filter(|_| is_pin)?;
            self.win(Tactic::Pin(near, far), later, MATERIAL)
        })
    }

    fn sequence(&self) -> Option<Win> {
        [0, 2, 4].into_iter().find_map(|later| {
            self.line.get(self.ply + later).filter(|m| m.is_capture() || m.is_promotion())?;
            self.win(Tactic::Sequence(self.ply + later + 1), later, MATERIAL)
        })
    }

    /// The move `later` plies on must win `least` pawns, which survive the answer and last.
    fn win(&self, tactic: Tactic, later: usize, least: i32) -> Option<Win> {
        let reached = self.ply + later + 1;
        let pawns = self.line.lasting_gain(self.side, reached)?;
        let answered = self.line.gained(self.side, reached + 1);
        (pawns.min(answered) >= least).then_some(Win { tactic, pawns })
    }

    /// The opponent's men that the moved piece attacks, and did not before.
    fn new_targets(&self) -> Bitboard {
        let Move::Normal { from, to, .. } = self.first else { return Bitboard::EMPTY };
        let attacked = self.after.attacks_from(to) & self.after.by_color(!self.side);
        attacked.without(self.before.attacks_from(from))
    }

    /// Whether the piece on `square` is worth more than the moved one, or has no defender.
    fn is_threatened(&self, square: Square) -> bool {
        let defenders = self.after.attacks_to(square, !self.side, self.after.occupied());
        self.after.role_at(square).is_some_and(|role| {
            role != Role::Pawn && (value(role) > value(self.first.role()) || defenders.is_empty())
        })
    }

    /// The opponent's man that the moved piece would attack if the one on `front` were gone.
    fn behind(&self, front: Square) -> Option<Square> {
        let at = self.first.to();
        let occupied = self.after.occupied().without(front);
        let through = attacks::attacks(at, self.after.piece_at(at)?, occupied);
        (through.without(self.after.attacks_from(at)) & self.after.by_color(!self.side)).first()
    }

    /// Where the moved piece captures with its side's next move, if that man has stayed there.
    fn follow_up(&self) -> Option<Square> {
        let (answer, next) = (self.line.get(self.ply + 1)?, self.line.get(self.ply + 2)?);
        let is_capture = next.from() == Some(self.first.to()) && next.is_capture();
        (is_capture && answer.to() != next.to()).then(|| next.to())
    }

    /// How many plies later the pinned piece is taken, in its place or having taken the pinner.
    fn taken_while_pinned(&self, front: Square, back: Square) -> Option<usize> {
        let pinner = self.first.to();
        [2, 4].into_iter().find(|&later| {
            let at = self.ply + later;
            let (Some(answer), Some(capture)) = (self.line.get(at - 1), self.line.get(at)) else {
                return false;
            };
            let took_pinner = answer.from() == Some(front) && answer.to() == pinner;
            let stood = self.line.position(at - 1).is_some_and(|position| {
                let stays =
                    |square| position.board().piece_at(square) == self.after.piece_at(square);
                [pinner, front, back].into_iter().all(stays)
            });
            stood
                && capture.capture() == self.after.role_at(front)
                && capture.to() == if took_pinner { pinner } else { front }
        })
    }
}
