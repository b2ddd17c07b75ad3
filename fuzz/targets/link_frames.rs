//! The link, both ways. What is accepted must be written and read back.

#![no_main]

use outpost_protocol::link::{HubMessage, NodeMessage};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let quick = NodeMessage::from_json(text);
    if let Ok(message) = serde_json::from_str::<NodeMessage>(text) {
        assert_eq!(quick.unwrap(), message, "the short cut for reports changes nothing");
        NodeMessage::from_json(&message.to_json()).unwrap();
    }
    if let Ok(message) = serde_json::from_str::<HubMessage>(text) {
        assert_eq!(serde_json::from_str::<HubMessage>(&message.to_json()).unwrap(), message);
        if let HubMessage::Start(job) = message {
            // What a node does with a game before an engine sees it.
            assert_eq!(job.game.recent(7).fen(), job.game.fen());
            let start: outpost_engine::board::Position = job.game.start_fen().parse().unwrap();
            let moves = job.game.uci_moves();
            moves.iter().fold(start, |at, m| at.after(at.parse_move(&m.to_string()).unwrap()));
        }
    }
});
