//! A `position` command as a game.

use anyhow::{Context, Result, bail};
use outpost_formats::epd;
use outpost_protocol::{
    Game, MAX_PLIES, STANDARD_FEN,
    shakmaty::{EnPassantMode, Position, fen::Fen},
};

/// Takes the words after `position`.
pub fn read(words: &str, chess960: bool) -> Result<Game> {
    let (start, moves) = words.split_once("moves").unwrap_or((words, ""));
    let fen = match start.split_once("fen") {
        Some((_, fen)) => fen,
        None if start.split_whitespace().any(|word| word == "startpos") => STANDARD_FEN,
        None => bail!("expected `position startpos` or `position fen`"),
    };
    let mut game = Game::new(&epd::to_fen(fen), &[], chess960)?;
    for word in moves.split_whitespace() {
        if matches!(word, "0000" | "null") {
            game = after_null_move(&game)?;
            continue;
        }
        if game.moves().len() == MAX_PLIES {
            game = game.recent(0);
        }
        game.play(word.parse()?).context("in `position`")?;
    }
    Ok(game)
}

/// No game holds a null move, so the history starts again after it.
fn after_null_move(game: &Game) -> Result<Game> {
    let Ok(passed) = game.position().clone().swap_turn() else {
        bail!("a side that is in check cannot make a null move");
    };
    let fen = Fen::from_position(&passed, EnPassantMode::Legal).to_string();
    Ok(Game::new(&fen, &[], game.is_chess960())?)
}
