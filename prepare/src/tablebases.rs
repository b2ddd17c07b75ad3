//! Exact endgames: Syzygy's tables where there are any, and the engine's five endings.

#[cfg(test)]
mod tests;

use std::{env, ffi::OsStr, io};

use outpost_engine::endgames::{self, Endgame, MateDistance};
use outpost_protocol::{
    Game, Score, Uci,
    review::Evaluation,
    tablebase::{Category, TableAnswer, TableMove, TableVerdict},
};
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::SanPlus};
use shakmaty_syzygy::{AmbiguousWdl, Tablebase};

const BUILT_IN_MEN: usize = 4;

/// Probing may block: it reads files, and computes a built-in table when that is first needed.
#[derive(Debug, Default)]
pub struct Tablebases(Tablebase<Chess>);

impl Tablebases {
    /// Finds Syzygy's tables in a list of folders, separated as in `PATH`.
    pub fn open(folders: &OsStr) -> io::Result<Self> {
        let mut tables = Tablebase::new();
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let named = |cause| io::Error::other(format!("{}: {cause}", folder.display()));
            if tables.add_directory(&folder).map_err(|error| named(error.to_string()))? == 0 {
                return Err(named("it has no .rtbw or .rtbz file".to_owned()));
            }
        }
        Ok(Self(tables))
    }

    /// Whether a table may have `position`. It does not block.
    pub fn may_have(&self, position: &Chess) -> bool {
        position.board().occupied().count() <= self.0.max_pieces().max(BUILT_IN_MEN)
            && position.castles().is_empty()
    }

    /// The verdict on the last position of `game`, and on each of its moves.
    pub fn answer(&self, game: &Game) -> TableAnswer {
        let judged = game.position().legal_moves().into_iter().map(|m| {
            let mut after = game.position().clone();
            let san = SanPlus::from_move_and_play_unchecked(&mut after, m).to_string();
            let judged = TableMove::builder().uci(game.spell(m)).san(san).zeroing(m.is_zeroing());
            judged.verdict(self.verdict(&after)).build()
        });
        let mut moves: Vec<_> = judged.collect();
        moves.sort_by_key(rank);
        TableAnswer::builder().verdict(self.verdict(game.position())).moves(moves).build()
    }

    /// For the side to move, if the tables leave no doubt.
    pub fn score(&self, position: &Chess) -> Option<Score> {
        self.may_have(position).then(|| score(&self.verdict(position)))?
    }

    /// What is certain in the last position of `game`.
    pub fn exact(&self, game: &Game) -> Option<ExactValue> {
        ExactValue::of(&self.answer(game))
    }

    fn verdict(&self, position: &Chess) -> TableVerdict {
        let (checkmate, stalemate) = (position.is_checkmate(), position.is_stalemate());
        let is_dead = position.is_insufficient_material();
        let is_covered = self.may_have(position);
        let dtz = is_covered.then(|| self.0.probe_dtz(position).ok()).flatten();
        let built_in = is_covered.then(|| built_in(position)).flatten();
        let category = match (dtz, built_in) {
            _ if checkmate => Category::Loss,
            _ if stalemate || is_dead => Category::Draw,
            (Some(dtz), _) => {
                category(AmbiguousWdl::from_dtz_and_halfmoves(dtz, position.halfmoves()))
            }
            (None, Some((category, _))) => category,
            (None, None) => Category::Unknown,
        };
        TableVerdict::builder()
            .category(category)
            .maybe_dtz(dtz.map(|dtz| dtz.ignore_rounding().0).or(checkmate.then_some(-1)))
            .maybe_dtm(built_in.map(|(_, dtm)| dtm).or(checkmate.then_some(0)))
            .checkmate(checkmate)
            .stalemate(stalemate)
            .insufficient_material(is_dead)
            .build()
    }
}

/// What the tables are sure of in one position.
#[derive(Debug, Clone)]
pub struct ExactValue {
    score: Score,
    /// The moves that keep the result, best first.
    sound_moves: Vec<Uci>,
}

impl ExactValue {
    fn of(answer: &TableAnswer) -> Option<Self> {
        let own = score(&answer.verdict)?;
        let keeps = |m: &&TableMove| score(&m.verdict).is_some_and(|it| sign(it) == -sign(own));
        Some(Self {
            score: own,
            sound_moves: answer.moves.iter().filter(keeps).map(|m| m.uci).collect(),
        })
    }

    /// Puts the tables' score in place of an engine's, and their move in place of a bad one.
    pub fn correct(&self, Evaluation { score, pv, .. }: Evaluation) -> Evaluation {
        let is_mate = |score| matches!(score, Score::Mate(_));
        let says_more =
            |&it: &Score| is_mate(it) && !is_mate(self.score) && sign(it) == sign(self.score);
        let is_sound = pv.first().is_some_and(|best| self.sound_moves.contains(best));
        let pv = if is_sound { pv } else { self.sound_moves.iter().copied().take(1).collect() };
        Evaluation::new(score.filter(says_more).or(Some(self.score)), pv)
    }
}

/// Mate in 0 is a loss for the side to move.
fn sign(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp.signum(),
        Score::Mate(1..) => 1,
        Score::Mate(_) => -1,
    }
}

fn score(verdict: &TableVerdict) -> Option<Score> {
    let mate = verdict.dtm.map(|plies| Score::Mate((plies + plies.signum().max(0)) / 2));
    match verdict.category {
        Category::Win => mate.or(Some(Score::TABLEBASE_WIN)),
        Category::Loss => mate.or(Some(-Score::TABLEBASE_WIN)),
        Category::CursedWin | Category::Draw | Category::BlessedLoss => Some(Score::Cp(0)),
        Category::MaybeWin | Category::MaybeLoss | Category::Unknown => None,
    }
}

/// A winner hurries, and a loser holds out.
fn rank(m: &TableMove) -> impl Ord + use<> {
    let TableVerdict { category, dtz, dtm, checkmate, .. } = m.verdict;
    let is_winning = category < Category::Draw;
    let distance = |plies: Option<i32>| plies.map(|plies| -plies);
    (category, !checkmate, dtm.is_none(), distance(dtm), m.zeroing != is_winning, distance(dtz))
}

fn category(wdl: AmbiguousWdl) -> Category {
    match wdl {
        AmbiguousWdl::Loss => Category::Loss,
        AmbiguousWdl::MaybeLoss => Category::MaybeLoss,
        AmbiguousWdl::BlessedLoss => Category::BlessedLoss,
        AmbiguousWdl::Draw => Category::Draw,
        AmbiguousWdl::CursedWin => Category::CursedWin,
        AmbiguousWdl::MaybeWin => Category::MaybeWin,
        AmbiguousWdl::Win => Category::Win,
    }
}

/// The category and the plies to mate.
fn built_in(position: &Chess) -> Option<(Category, i32)> {
    let own = Fen::from_position(position, EnPassantMode::Legal).to_string().parse().ok()?;
    let plies = match endgames::probe(&own)? {
        MateDistance::Draw => return Some((Category::Draw, 0)),
        MateDistance::Win(moves) => 2 * i32::from(moves) - 1,
        MateDistance::Loss(moves) => -2 * i32::from(moves),
    };
    let is_in_time = plies.unsigned_abs().saturating_add(position.halfmoves()) <= 100;
    let can_reset_clock = matches!(Endgame::of(&own), Some(Endgame::Kpk | Endgame::Krkb));
    let [win, loss] = match (is_in_time, can_reset_clock) {
        (true, _) => [Category::Win, Category::Loss],
        (false, true) => [Category::MaybeWin, Category::MaybeLoss],
        (false, false) => [Category::CursedWin, Category::BlessedLoss],
    };
    Some((if plies > 0 { win } else { loss }, plies))
}
