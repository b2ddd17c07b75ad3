//! Exact endgames in the API, the terminal and reviews.

use outpost_e2e::{TestHub, test_data};
use serde_json::json;

use super::{printed, refused};

/// White has a won game, and Ke3 gives it up.
const PAWN_ENDING: &str = "[FEN \"8/8/4k3/8/4K3/8/4P3/8 w - - 0 1\"]\n\n1. Ke3 Ke5 *";

#[tokio::test]
async fn the_built_in_endings_need_no_files_and_overrule_a_shallow_search() {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    let answer = api.call("GET /tablebase?fen=8/8/8/8/8/2k5/1R6/K7_w_-_-_0_1").await;
    let best = &answer["moves"][0];
    assert_eq!(
        json!([answer["category"], answer["dtm"], best["category"], best["dtm"]]),
        json!(["win", 31, "loss", -30])
    );
    assert_eq!(refused(&api, "GET /tablebase?fen=8/8", "").await, "fen");
    let text = printed(&hub, &["analyse", "8/8/8/8/8/2k5/1R6/K7 w - -", "--depth", "2"]);
    assert!(text.contains("Tablebase: White wins, with mate in 16"), "{text}");

    let id = api.add("kind=review&depth=1", PAWN_ENDING).await;
    api.finish(&id).await;
    let file = hub.folder().join("ending.pgn");
    std::fs::write(&file, PAWN_ENDING).unwrap();
    let watched = printed(&hub, &["review", file.to_str().unwrap(), "--depth", "1", "--json"]);
    for review in [api.lines(&id).await.remove(0), serde_json::from_str(&watched).unwrap()] {
        let first = &review["moves"][0];
        assert_eq!(json!([first["label"], first["score"]]), json!(["blunder", {"cp": 0}]));
        // The moves that win. Which of them it is depends on the engine's network.
        assert!(["e2e3", "e4d4", "e4f4"].iter().any(|uci| first["best"] == *uci), "{first}");
    }
}

#[tokio::test]
async fn syzygy_path_adds_its_tables_and_a_wrong_one_is_named() {
    let Some(folder) = test_data("syzygy") else { return };
    let hub = TestHub::start(&[("SYZYGY_PATH", folder.to_str().unwrap())]).await;
    let text = printed(&hub, &["tablebase", "8/8/1n6/8/7K/8/3k4/1Q6 w - -"]);
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("White wins") && lines[1].starts_with("1. Qxb6"), "{text}");

    let output = hub.command().env("SYZYGY_PATH", hub.folder()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no .rtbw"), "{output:?}");
}
