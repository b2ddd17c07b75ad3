//! Syzygy endgame tablebases.

use std::{env, io, path::PathBuf};

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{Tablebase, Wdl};

use crate::board::{GameState, Move, Position};
use crate::platform;

/// The result of best play for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum TablebaseVerdict {
    Loss,
    /// A loss that the fifty-move rule saves.
    BlessedLoss,
    Draw,
    /// A win that the fifty-move rule spoils.
    CursedWin,
    Win,
}

/// How good a root move is. The search chooses among the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TablebaseRank {
    pub verdict: TablebaseVerdict,
    /// Separates moves of one verdict when the fifty-move rule or a repetition comes near.
    haste: i32,
}

/// Why a tablebase folder was refused.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", folder.display())]
pub struct TablebaseError {
    folder: PathBuf,
    cause: io::Error,
}

/// The tables of some folders. A table is opened when it is first needed.
pub struct Tablebases {
    tables: Tablebase<Chess>,
    files: usize,
}

impl Tablebases {
    /// Finds the tables in a list of folders, separated as in `PATH`.
    pub fn open(folders: &str) -> Result<Self, TablebaseError> {
        let refuse = |cause| TablebaseError { folder: folders.into(), cause };
        let (mut tables, mut files) = (platform::empty_tablebase().map_err(refuse)?, 0);
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            files +=
                tables.add_directory(&folder).map_err(|cause| TablebaseError { folder, cause })?;
        }
        Ok(Self { tables, files })
    }

    /// How many files were found.
    pub fn files(&self) -> usize {
        self.files
    }

    /// The result just after a capture or pawn move, if the tables have it.
    pub fn verdict(&self, position: &Position) -> Option<TablebaseVerdict> {
        Some(match self.tables.probe_wdl_after_zeroing(&self.convert(position)?).ok()? {
            Wdl::Loss => TablebaseVerdict::Loss,
            Wdl::BlessedLoss => TablebaseVerdict::BlessedLoss,
            Wdl::Draw => TablebaseVerdict::Draw,
            Wdl::CursedWin => TablebaseVerdict::CursedWin,
            Wdl::Win => TablebaseVerdict::Win,
        })
    }

    /// Plies to the next capture, pawn move or mate: negative when losing and 0 in a draw. Some
    /// tables round it down by one.
    pub fn distance_to_zeroing(&self, position: &Position) -> Option<i32> {
        Some(self.tables.probe_dtz(&self.convert(position)?).ok()?.ignore_rounding().0)
    }

    /// The standing of each move, if the tables cover them all.
    pub(crate) fn standings(&self, game: &GameState, moves: &[Move]) -> Option<Vec<TablebaseRank>> {
        self.convert(game.position())?;
        let (used, has_repeated) = (i32::from(game.position().halfmoves()), game.has_repeated());
        let standing = |&mv| {
            let distance = self.distance_by(game, mv)?;
            let (verdict, haste) = match (distance.signum(), distance.abs() + used) {
                (0, _) => (TablebaseVerdict::Draw, 0),
                (1, ..=98) if !has_repeated => (TablebaseVerdict::Win, 0),
                (1, plies) if plies <= 100 || distance == 1 => (TablebaseVerdict::Win, -distance),
                (1, _) => (TablebaseVerdict::CursedWin, -distance),
                (_, plies) if plies - distance < 100 => (TablebaseVerdict::Loss, 0),
                (_, plies) if plies <= 100 || distance == -1 => (TablebaseVerdict::Loss, -distance),
                _ => (TablebaseVerdict::BlessedLoss, -distance),
            };
            Some(TablebaseRank { verdict, haste })
        };
        moves.iter().map(standing).collect()
    }

    /// The distance to zeroing for the mover, if it starts with `mv`.
    fn distance_by(&self, game: &GameState, mv: Move) -> Option<i32> {
        let mut game = game.clone();
        game.play(mv);
        let child = game.position();
        if !child.can_move() {
            return Some(child.in_check().into());
        }
        if game.is_drawn() {
            return Some(0);
        }
        if child.halfmoves() == 0 {
            return Some([1, 101, 0, -101, -1][self.verdict(child)? as usize]);
        }
        let distance = -self.distance_to_zeroing(child)?;
        Some(distance + distance.signum())
    }

    fn convert(&self, position: &Position) -> Option<Chess> {
        if position.occupied().size() > self.tables.max_pieces() || position.can_castle() {
            return None;
        }
        position.to_shakmaty()
    }
}

impl Position {
    /// The same position for the library that reads tablebases and knows Polyglot's keys.
    pub(crate) fn to_shakmaty(&self) -> Option<Chess> {
        let square = |square: crate::board::Square| shakmaty::Square::new(square.index() as u32);
        let color =
            |color: crate::board::Color| color.pick(shakmaty::Color::White, shakmaty::Color::Black);
        let mut setup = Setup::empty();
        for (piece, at) in self.placement() {
            let role = shakmaty::Role::ALL[piece.role().index()];
            setup.board.set_piece_at(square(at), role.of(color(piece.color())));
        }
        setup.turn = color(self.turn());
        setup.castling_rights = shakmaty::Bitboard(self.castling.0);
        setup.ep_square = self.en_passant.into_iter().next().map(square);
        Chess::from_setup(setup, CastlingMode::Chess960)
            .or_else(PositionError::ignore_impossible_check)
            .or_else(PositionError::ignore_too_much_material)
            .ok()
    }
}
