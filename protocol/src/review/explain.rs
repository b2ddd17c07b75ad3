//! Says in one sentence what is wrong with a move, from the engine's lines around it.
//!
//! A wrong sentence is worse than none. So material counts only if it stays won, the other line
//! does not win it too, and the score moves by about as much.

mod line;
mod tactic;
#[cfg(test)]
mod tests;

use shakmaty::{Position, Role};

use self::{
    line::{PlayedLine, value},
    tactic::{Tactic, Win},
};
use super::Theme;
use crate::{Game, Score, Uci};

/// The least that a score must fall for each pawn of material, up to four.
const CP_PER_PAWN: i64 = 45;
/// A greater fall has another cause than one pawn.
const MOST_CP_FOR_A_PAWN: i64 = 250;

/// Both lines start at the last position of `game`, and their scores are for the side to move.
pub(super) fn error(
    game: &Game,
    (best, before): (&[Uci], Score),
    (played, after): (&[Uci], Score),
) -> Option<(Theme, String)> {
    let (best, played) = (PlayedLine::new(game, best), PlayedLine::new(game, played));
    if played.position(1)?.is_stalemate() {
        return Some((Theme::Stalemates, "It gives stalemate.".to_owned()));
    }
    match (before, after) {
        (_, Score::Mate(moves @ ..0)) => {
            Some((Theme::AllowsMate, format!("It allows {}.", mate(&played, 1, moves)?)))
        }
        (Score::Mate(moves @ 1..), _) => {
            Some((Theme::MissesMate, format!("It misses {}.", mate(&best, 0, moves)?)))
        }
        (Score::Cp(before), Score::Cp(after)) => {
            material(game, &best, &played, i64::from(before) - i64::from(after))
        }
        _ => None,
    }
}

fn mate(line: &PlayedLine, ply: usize, moves: i32) -> Option<String> {
    let first = line.san(ply..ply + 1)?;
    match (line.position(ply + 1)?.is_checkmate(), moves.unsigned_abs()) {
        (true, _) => Some(format!("mate with {first}")),
        (false, 1) => None,
        (false, moves) => Some(format!("mate in {moves}, starting with {first}")),
    }
}

/// Names what the move loses or what it misses, whichever is more.
fn material(
    game: &Game,
    best: &PlayedLine,
    played: &PlayedLine,
    fall: i64,
) -> Option<(Theme, String)> {
    let mover = game.position().turn();
    let fits = |pawns: &i32| match *pawns {
        ..=0 => false,
        1 => (CP_PER_PAWN..=MOST_CP_FOR_A_PAWN).contains(&fall),
        pawns => fall >= CP_PER_PAWN * i64::from(pawns.min(4)),
    };
    let lost = Win::find(played, 1).and_then(|win| {
        let pawns = Some(win.pawns - best.most_gained(!mover)?.max(0)).filter(fits)?;
        win.is_worth(pawns).then_some((pawns, allowed(&win.tactic, played)?))
    });
    let missed = Win::find(best, 0).and_then(|win| {
        let capture = game.moves().last().filter(|m| m.is_capture());
        let takes_back = capture.map(|m| m.to()) == Some(best.get(0)?.to());
        // What only makes up for the opponent's capture is no win.
        let owed = capture.filter(|_| !takes_back).and_then(|m| m.capture()).map_or(0, value);
        let pawns = Some(win.pawns - played.most_gained(mover)?.max(owed)).filter(fits)?;
        let sentence = if takes_back {
            // Taking back with the wrong piece is still taking back.
            let other_square = played.get(0)?.to() != best.get(0)?.to();
            other_square.then_some(format!("It fails to take back with {}.", best.san(0..1)?))?
        } else {
            missed_win(&win.tactic, best)?
        };
        win.is_worth(pawns).then_some((pawns, (Theme::MissesMaterial, sentence)))
    });
    missed.into_iter().chain(lost).max_by_key(|&(pawns, _)| pawns).map(|(_, explained)| explained)
}

fn allowed(tactic: &Tactic, played: &PlayedLine) -> Option<(Theme, String)> {
    let reply = played.san(1..2)?;
    let allows = |theme| Some((theme, format!("It allows {reply}, which {}.", effect(tactic))));
    match *tactic {
        Tactic::Takes(Role::Pawn, square) => {
            Some((Theme::LosesMaterial, format!("It loses the pawn on {square} to {reply}.")))
        }
        Tactic::Takes(role, square) => {
            let sentence = format!("It hangs the {} on {square} to {reply}.", name(role));
            Some((Theme::HangsPiece, sentence))
        }
        Tactic::Fork(..) => allows(Theme::AllowsFork),
        Tactic::Pin(..) | Tactic::Skewer(..) => allows(Theme::AllowsPin),
        Tactic::Sequence(end) => Some((
            Theme::LosesMaterial,
            format!("It loses material after {}.", played.san(1..end)?),
        )),
    }
}

fn missed_win(tactic: &Tactic, best: &PlayedLine) -> Option<String> {
    let end = if let Tactic::Sequence(end) = *tactic { end } else { 1 };
    Some(format!("It misses {}, which {}.", best.san(0..end)?, effect(tactic)))
}

fn effect(tactic: &Tactic) -> String {
    let both = |first: Role, second: Role| {
        if first == second {
            format!("two {}s", name(first))
        } else {
            format!("the {} and the {}", name(first), name(second))
        }
    };
    match *tactic {
        Tactic::Takes(role, _) => format!("wins a {}", name(role)),
        Tactic::Fork(first, second) => format!("forks {}", both(first, second)),
        Tactic::Pin(front, back) => format!("pins the {} to the {}", name(front), name(back)),
        Tactic::Skewer(front, back) => format!("skewers {}", both(front, back)),
        Tactic::Sequence(_) => "wins material".to_owned(),
    }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}
