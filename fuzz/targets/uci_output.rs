//! What a node reads from an engine.

#![no_main]
#![allow(dead_code, reason = "the parser is private to its crate, so its source is included")]

#[path = "../../node/src"]
mod node {
    pub mod uci;
}

use self::node::uci::{OptionValues, Options, Output, first_word};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match Output::parse(line) {
        Output::Info(info) => {
            assert!(info.score.is_none_or(|score| score == score.clamped()));
            assert!([info.nodes, info.nps, info.time].into_iter().flatten().all(|n| n < 1 << 53));
        }
        Output::BestMove(moves) => assert!(moves.len() <= 2),
        _ => {}
    }
    if let ("option", declaration) = first_word(line) {
        let (mut options, mut chosen) = (Options::default(), OptionValues::default());
        options.declare(declaration);
        options.choose(&mut chosen, "Hash", 64);
        let mut commands = String::new();
        options.write_changes(&OptionValues::default(), &chosen, &mut commands);
        options.write_changes(&chosen, &OptionValues::default(), &mut commands);
        assert!(commands.lines().all(|command| command.starts_with("setoption name ")));
    }
});
