//! What a node reads from an engine.

#![no_main]

use outpost_formats::uci::{DeclaredOptions, EngineOutput, OptionValues};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match EngineOutput::parse(line) {
        EngineOutput::Info(info) => {
            assert!(info.score.is_none_or(|score| score == score.clamped()));
            assert!([info.nodes, info.nps, info.time].into_iter().flatten().all(|n| n < 1 << 53));
        }
        EngineOutput::BestMove(moves) => assert!(moves.len() <= 2),
        _ => {}
    }
    if let EngineOutput::Option(declaration) = EngineOutput::parse(line) {
        let (mut options, mut chosen) = (DeclaredOptions::default(), OptionValues::default());
        options.declare(declaration);
        options.choose(&mut chosen, "Hash", 64);
        let mut commands = String::new();
        options.write_changes(&OptionValues::default(), &chosen, &mut commands);
        options.write_changes(&chosen, &OptionValues::default(), &mut commands);
        assert!(commands.lines().all(|command| command.starts_with("setoption name ")));
    }
});
