//! The link, both ways. What is accepted must be written and read back.

#![no_main]

use outpost_protocol::link::{HubMessage, NodeMessage};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let node = serde_json::from_str::<NodeMessage>(text).ok();
    assert_eq!(NodeMessage::from_json(text).ok(), node, "the short cut changes nothing");
    if let Some(message) = node {
        assert_eq!(message.to_json(), serde_json::to_string(&message).unwrap());
        NodeMessage::from_json(&message.to_json()).unwrap();
    }
    let hub = serde_json::from_str::<HubMessage>(text).ok();
    assert_eq!(HubMessage::from_json(text).ok(), hub, "the short cut changes nothing");
    if let Some(message) = hub {
        assert_eq!(message.to_json(), serde_json::to_string(&message).unwrap());
        assert_eq!(serde_json::from_str::<HubMessage>(&message.to_json()).unwrap(), message);
        if let HubMessage::Start(job) = message {
            // What a node does with a game before an engine sees it.
            assert_eq!(job.game.start_fen(), job.game.truncated(0).fen());
            assert_eq!(job.game.recent(7).fen(), job.game.fen());
            let start: outpost_engine::board::Position = job.game.start_fen().parse().unwrap();
            let moves = job.game.uci_moves();
            moves.iter().fold(start, |at, m| at.after(at.parse_move(&m.to_string()).unwrap()));
        }
    }
});
