//! A position as the command line gives it.

use anyhow::{Result, anyhow};
use outpost_formats::{epd, language::Language, notation};
use outpost_protocol::{Game, STANDARD_FEN, Uci};

use super::show;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position, as FEN or EPD [default: the start position]
    fen: Vec<String>,
    /// Moves to play first, in SAN or UCI: "e4 e5 Nf3"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// The language of the pieces' letters: en, de, fr, nl, es or it
    #[arg(long, env = "OUTPOST_NOTATION", default_value = "en", value_name = "LANGUAGE")]
    notation: Language,
    /// Castling follows Chess960
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    pub fn game(&self) -> Result<Game> {
        let fen = self.fen.join(" ");
        let fen = if matches!(fen.trim(), "" | "startpos") { STANDARD_FEN } else { &fen };
        self.played_from(epd::read_position(fen, self.chess960)?)
    }

    /// `game` after `--moves`.
    pub fn played_from(&self, game: Game) -> Result<Game> {
        self.play(game, &self.moves)
    }

    /// `game` after the moves in `arguments`.
    pub fn play(&self, mut game: Game, arguments: &[String]) -> Result<Game> {
        for word in words(arguments) {
            game.play(self.read_move(&game, word)?)?;
        }
        Ok(game)
    }

    /// The moves in `arguments`, each of which is for the last position of `game`.
    pub fn choices(&self, game: &Game, arguments: &[String]) -> Result<Vec<Uci>> {
        words(arguments).map(|word| self.read_move(game, word)).collect()
    }

    fn read_move(&self, game: &Game, word: &str) -> Result<Uci> {
        let read = notation::read_move(game.position(), word, self.notation);
        Ok(game.spell(read.map_err(|error| anyhow!("{error}{}", show::notation_advice(&error)))?))
    }
}

/// The moves in some arguments, without move numbers.
fn words(arguments: &[String]) -> impl Iterator<Item = &str> {
    arguments
        .iter()
        .flat_map(|argument| argument.split([' ', '\t', '\n', '\r', ',']))
        .filter_map(|word| word.rsplit('.').next())
        .filter(|word| !word.is_empty())
}

/// As a query takes moves.
pub fn joined(moves: &[Uci]) -> String {
    Vec::from_iter(moves.iter().map(Uci::to_string)).join(",")
}
