//! Several builds of one engine serve side by side, and each result names its own.

use std::fs;

use outpost_e2e::{TestHub, build_of, stand_in};
use serde_json::{Value, json};

#[tokio::test]
async fn a_client_sees_each_build_and_can_choose_and_a_review_or_job_keeps_to_one() {
    let hub = TestHub::bare(&[]).await;
    let [old, new] = ["Toy 1.5", "Toy 2"].map(|name| stand_in("toy", &["--name", name]));
    let both = build_of("toy", stand_in("older", &["--name", "Toy 1.5"]));
    let nodes = [hub.add_node("ann", &[]), hub.add_node("ann", &[])];
    let no_native = json!({ "id": "outpost", "enabled": false });
    let _first = hub.node(&nodes[0]).only(old).start().await;
    let _second = hub.node(&nodes[1]).engines(&[new, both, no_native]).start().await;
    let token = hub.add_token("ann", &["--node", &nodes[0].id, "--node", &nodes[1].id]);

    let mut wire = hub.extended_wire(Some(&token)).await;
    let listed = wire.welcome["engines"].as_array().unwrap().iter();
    let listed = Vec::from_iter(listed.map(|engine| json!([engine["id"], engine["name"]])));
    assert_eq!(
        json!(listed),
        json!([["toy", "Toy (any build)"], ["toy-1-5", "Toy 1.5"], ["toy-2", "Toy 2"]])
    );

    let (api, file) = (hub.api(Some(&token)), hub.folder().join("game.pgn"));
    fs::write(&file, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *").unwrap();
    for (engine, build) in [("toy", "Toy 1.5"), ("toy-2", "Toy 2"), ("toy-1-5", "Toy 1.5")] {
        if engine != "toy" {
            let end = wire.analyse(json!({ "engine": engine, "depth": 2 })).await.end;
            assert_eq!(end["build"], build);
        }
        let job = api
            .add(&format!("kind=review&depth=2&engine={engine}"), fs::read(&file).unwrap())
            .await;
        api.finish(&job).await;
        assert_eq!(api.lines(&job).await[0]["build"], build);
        let review = ["review", file.to_str().unwrap(), "--depth=3", "--json", "--engine", engine];
        let review: Value =
            serde_json::from_slice(&hub.outpost(Some(&token), &review).stdout).unwrap();
        assert_eq!(review["build"], build);
    }
}
