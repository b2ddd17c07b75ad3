//! PGN in any encoding. A game that is read must be written and read back with the same moves.

#![no_main]

use outpost_formats::pgn::{PgnReader, ReadOptions};
use outpost_protocol::review::Review;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(games) = PgnReader::new(bytes, ReadOptions::default()) else { return };
    for pgn in games.flatten().flatten() {
        pgn.clocks();
        let written = pgn.annotated(&Review::new(&pgn.game, &[], None), "fuzz");
        let again: Vec<_> = PgnReader::new(written.as_bytes(), ReadOptions::default()).unwrap().flatten().collect();
        assert!(matches!(&again[..], [Ok(it)] if it.game == pgn.game), "{written}{again:?}");
    }
});
