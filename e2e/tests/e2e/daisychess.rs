//! What DaisyChess's programs and files meet here. Its review store is tested with the reviews.

use std::fs;

use outpost_e2e::{TestHub, program};
use serde_json::json;

use crate::bridges::private_node;

#[tokio::test]
async fn its_node_is_told_in_its_own_words_why_it_cannot_join() {
    let hub = TestHub::bare(&[]).await;
    let token = hub.add_node("ann", &[]).token;
    let mut link = hub.socket("/link").await;
    link.send(json!({ "type": "node.hello", "linkVersion": 1, "nodeToken": token, "engines": [] }))
        .await;
    let (frames, code) = link.until_closed().await;
    let message = frames[0]["message"].as_str().unwrap();
    assert_eq!(
        frames,
        [json!({ "type": "node.error", "code": "link_version", "message": message })]
    );
    assert!(message.contains("run outpost-node") && code == Some(1008), "{message} {code:?}");
}

#[tokio::test]
async fn its_file_of_engines_and_its_variables_start_a_node() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let file = hub.folder().join("daisychess.json");
    let engines = json!({ "_comment": "mine", "engines": [
        { "id": "toy", "name": "Toy", "binary": program("stand-in"), "enabled": true,
          "options": { "Threads": 4, "Hash": 256 }, "maxInstances": 3 },
        { "id": "fairy", "name": "Fairy", "binary": "../absent", "enabled": false },
    ] });
    fs::write(&file, engines.to_string()).unwrap();
    let node = node.set("ENGINES_CONFIG", file.to_str().unwrap()).set("MAX_DEPTH", "30");
    let _node = node.set("NODE_NAME", "attic").set("NODE_MEMORY", "1g").start().await;

    let mut wire = hub.wire(Some(&player)).await;
    assert_eq!(wire.welcome["limits"]["maxDepth"], 30);
    assert_eq!(wire.analyse(json!({ "engine": "toy", "depth": 2 })).await.depths(), [1, 2]);
}

#[tokio::test]
async fn a_field_of_the_extensions_is_honoured_without_them() {
    let hub = TestHub::start(&[]).await;
    let mut wire = hub.wire(None).await;
    let mate = json!({ "moves": ["f2f3", "e7e5", "g2g4"], "depth": 3 });
    assert_eq!(wire.analyse(mate).await.best(), "d8h4");
    let fen = "4k3/8/8/8/8/8/8/1R1K4 w Q - 0 1";
    let castle = json!({ "fen": fen, "chess960": true, "searchmoves": ["d1b1"], "depth": 3 });
    assert_eq!(wire.analyse(castle).await.best(), "d1b1");

    let mut played = Vec::new();
    for seed in [1, 1, 2, 3, 4, 5, 6, 7] {
        let weak = json!({ "elo": 800, "seed": seed, "depth": 4 });
        played.push(wire.analyse(weak).await.best().to_owned());
    }
    assert!(played[0] == played[1] && played.iter().any(|m| *m != played[0]), "{played:?}");
    for (fields, cause) in
        [(json!({ "moves": "e2e4" }), "moves"), (json!({ "seed": 1 }), "no effect without elo")]
    {
        assert!(wire.analyse(fields).await.error().1.contains(cause), "{cause}");
    }
}
