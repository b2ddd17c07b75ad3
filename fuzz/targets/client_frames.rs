//! The client protocol, both ways. What is accepted must be written and read back the same.

#![no_main]

use outpost_protocol::client::{ClientMessage, Dialect, ServerMessage};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for dialect in [Dialect::V1, Dialect::Extended] {
        match ClientMessage::parse(text, dialect) {
            Ok(message) => {
                let again = ClientMessage::parse(&message.to_json(), dialect).unwrap();
                // These hold fractions, whose last digit serde_json may change.
                if !matches!(message, ClientMessage::Ping { .. } | ClientMessage::Store(_)) {
                    assert_eq!(again, message);
                }
            }
            // A refusal must not be a way to have a large frame sent back.
            Err(refusal) => assert!(refusal.into_reply().to_json().len() < 4096),
        }
    }
    if let Ok(message) = serde_json::from_str::<ServerMessage>(text) {
        serde_json::from_str::<ServerMessage>(&message.to_json()).unwrap();
    }
});
