//! PGN in any encoding. A game that is read must be written and read back with the same moves.

#![no_main]
#![allow(unused, reason = "the parser is private to its crate, so its source is included")]

#[path = "../../client/src/cli"]
mod cli {
    mod notation;
    pub mod pgn;
    mod text;

    /// The real one would bring in the whole client.
    mod show {
        use outpost_protocol::shakmaty::{Chess, Position};

        pub fn move_number(position: &Chess) -> String {
            format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
        }

        pub fn numbered_sans(_: &Chess, sans: &[String]) -> String {
            sans.join(" ")
        }
    }
}

use outpost_protocol::review::Review;

use self::cli::pgn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(games) = Reader::new(bytes) else { return };
    for pgn in games.flatten().flatten() {
        pgn.clocks();
        let written = pgn.annotated(&Review::new(&pgn.game, &[], None), "fuzz");
        let again: Vec<_> = Reader::new(written.as_bytes()).unwrap().flatten().collect();
        assert!(matches!(&again[..], [Ok(it)] if it.game == pgn.game), "{written}{again:?}");
    }
});
