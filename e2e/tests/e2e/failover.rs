//! A node is lost mid-search, and its client sees only a pause.

use outpost_e2e::{TestHub, stand_in};
use serde_json::json;

/// `STOP` freezes the node with its link open, as a cut cable would.
#[tokio::test]
async fn a_search_moves_on_when_its_node_is_killed_stopped_or_cut_off() {
    for signal in ["KILL", "TERM", "STOP"] {
        let hub = TestHub::bare(&[("HEARTBEAT_MS", "1000")]).await;
        let nodes = [0; 2].map(|_| hub.add_node("ann", &["--pool", "--trusted"]));
        // The first node is the only one when the search starts, and too slow ever to finish it.
        let start = async |node, depth_ms| {
            hub.node(node).pool().only(stand_in("toy", &["--depth-ms", depth_ms])).start().await
        };
        let first = start(&nodes[0], "200").await;
        let mut wire = hub.wire(None).await;
        wire.start(json!({ "depth": 99 })).await;
        let _second = start(&nodes[1], "1").await;
        let mut depths = Vec::new();
        while depths.len() < 4 {
            depths.push(wire.receive_a("info").await["info"]["depth"].as_u64().unwrap());
        }

        first.signal(signal);
        let answer = wire.finish().await;
        depths.extend(answer.depths());
        assert!(depths.is_sorted() && depths.ends_with(&[98, 99]), "{signal}: {depths:?}");
        assert_eq!(answer.end["reason"], "completed");
        wire.assert_quiet().await;
        assert_eq!(hub.metric("outpost_failovers_total").await, 1.0, "{signal}");
    }
}
