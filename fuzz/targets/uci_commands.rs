//! What the native engine reads. A position that it accepts must have the moves that shakmaty finds.

#![no_main]
#![allow(dead_code, reason = "the parser is private to its crate, so its source is included")]

#[path = "../../engine/src/uci/command.rs"]
mod command;

use outpost_engine::{board, search};
use outpost_protocol::shakmaty::{CastlingMode, Chess, Position, fen::Fen};

use self::command::Command;

libfuzzer_sys::fuzz_target!(|line: &str| {
    let Some(Command::Position(Ok(game))) = Command::parse(line) else { return };
    let (ours, fen) = (game.position(), game.position().to_string());
    assert_eq!(fen.parse::<board::Position>().unwrap().key(), ours.key());
    let moves = ours.legal_moves();
    moves.iter().for_each(|&m| drop(ours.after(m).legal_moves()));
    if let Ok(theirs) = fen.parse::<Fen>().unwrap().into_position::<Chess>(CastlingMode::Chess960) {
        assert_eq!(moves.len(), theirs.legal_moves().len(), "{fen}");
    }
});
