//! Tokens, ids and names.

#![no_main]

use outpost_protocol::{EngineId, NodeToken, PlayerToken, RoomId, TokenId, display_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let node = text.parse::<NodeToken>().map(|it| ("dcn", it.id(), it.secret().clone()));
    let player = text.parse::<PlayerToken>().map(|it| ("dc1", it.id(), it.secret().clone()));
    assert!(node.is_err() || player.is_err());
    if let Ok((kind, id, whole)) = node.or(player) {
        let secret = whole.expose().strip_prefix(&format!("{kind}_{id}_")).unwrap();
        assert!(
            secret.len() == 32 && secret.bytes().all(|b| matches!(b, b'a'..=b'z' | b'2'..=b'7'))
        );
        assert!(!format!("{whole:?}").contains(secret));
    }
    if let Ok(id) = text.parse::<TokenId>() {
        assert_eq!(id.as_str(), text);
    }
    if let Ok(id) = text.parse::<EngineId>() {
        assert_eq!(id.to_string(), text);
    }
    if let Ok(id) = text.parse::<RoomId>() {
        assert_eq!(id.to_string().parse::<RoomId>().unwrap(), id);
    }
    let name = display_text(text, 16);
    assert!(name.chars().count() <= 16 && !name.contains(char::is_control));
    assert_eq!(display_text(&name, 16), name);
});
