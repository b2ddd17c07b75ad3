//! The link, both ways. What is accepted must be written and read back.

#![no_main]

use outpost_protocol::link::{HubMessage, NodeMessage};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(message) = NodeMessage::from_json(text) {
        NodeMessage::from_json(&message.to_json()).unwrap();
    }
    if let Ok(message) = HubMessage::from_json(text) {
        assert_eq!(HubMessage::from_json(&message.to_json()).unwrap(), message);
        if let HubMessage::Start(job) = message {
            // What a node does with a game before an engine sees it.
            assert_eq!(job.game.clone().without_passed_square().start_fen(), job.game.truncated(0).fen());
            assert_eq!(job.game.recent(7).fen(), job.game.fen());
            let start: outpost_engine::board::Position = job.game.start_fen().parse().unwrap();
            let moves = job.game.uci_moves();
            moves.iter().fold(start, |at, m| at.after(at.parse_move(&m.to_string()).unwrap()));
        }
    }
});
