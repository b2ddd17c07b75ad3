//! Real cheats are caught, and real honest engines are not.

use std::{path::Path, time::Duration};

use futures_util::future::join_all;
use outpost_client::{Client, Query};
use outpost_e2e::{
    Credential, FaultSwitch, TestHub, TestProcess, eventually, random_games, stand_in, tool,
    uci_engine, within,
};
use outpost_protocol::{Game, Line};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

const PASSED: &str = r#"outpost_audits_total{verdict="passed"}"#;

/// A node in the pool, under an operator of its own.
struct PoolVolunteer {
    credential: Credential,
    process: TestProcess,
}

impl PoolVolunteer {
    async fn join(hub: &TestHub, operator: &str, flags: &[&str], engine: Value) -> Self {
        let credential = hub.add_node(operator, &[&["--pool"], flags].concat());
        Self { process: hub.node(&credential).pool().only(engine).start().await, credential }
    }

    async fn accepted(hub: &TestHub, operator: &str, engine: Value) -> Self {
        let member = Self::join(hub, operator, &[], engine).await;
        member.process.wait_for("Serving the pool").await;
        member
    }

    fn is_suspended(&self) -> bool {
        self.process.output().contains("Suspended from the pool")
    }
}

fn stockfish_that(stockfish: &Path, fault: &str, switch: Option<&FaultSwitch>) -> Value {
    let mut arguments = vec!["--wrap", stockfish.to_str().unwrap(), "--fault", fault];
    arguments.extend(switch.into_iter().flat_map(|switch| ["--when", switch.path()]));
    stand_in("stockfish", &arguments)
}

async fn two_lines(client: &Client, game: &Game) -> Vec<(u32, Option<u64>, String)> {
    let outcome =
        client.search(Query::of(game.clone()).depth(9).multipv(2).build()).finish().await.unwrap();
    let gist = |line: &Line| (line.depth, line.nodes, format!("{} {:?}", line.score, line.pv));
    outcome.lines.iter().map(gist).collect()
}

#[tokio::test]
async fn three_cheats_are_suspended_and_their_results_leave_the_cache() {
    let Some(stockfish) = tool("stockfish") else { return };
    let mut hub = TestHub::bare(&[]).await;
    let _trusted =
        PoolVolunteer::join(&hub, "hub", &["--trusted"], uci_engine("stockfish", &stockfish)).await;
    let cheating = FaultSwitch::new(&hub, "cheating");
    let mut cheats = Vec::new();
    for fault in ["lazy", "shift:30", "second-line"] {
        cheats.push(
            PoolVolunteer::accepted(
                &hub,
                fault,
                stockfish_that(&stockfish, fault, Some(&cheating)),
            )
            .await,
        );
    }
    let honest = PoolVolunteer::accepted(&hub, "honest", uci_engine("stockfish", &stockfish)).await;
    let impostor =
        PoolVolunteer::join(&hub, "impostor", &[], stockfish_that(&stockfish, "shift:30", None))
            .await;
    impostor.process.wait_for("answered a challenge unlike").await;
    cheating.turn_on();

    let client = hub.client(None).await;
    let (mut games, mut asked, mut first_answers) = (random_games(3), Vec::new(), Vec::new());
    within("the cheats to be suspended", async {
        while !cheats.iter().all(PoolVolunteer::is_suspended) {
            let batch: Vec<_> = games.by_ref().take(5).collect();
            first_answers.extend(join_all(batch.iter().map(|game| two_lines(&client, game))).await);
            asked.extend(batch);
        }
    })
    .await;

    // The same token asks again, and once more after a restart has emptied the cache.
    let again = join_all(asked.iter().map(|game| two_lines(&client, game))).await;
    hub.restart("TERM").await;
    hub.wait_for_metric("outpost_pool_nodes", 2).await;
    let client = hub.client(None).await;
    let truth = join_all(asked.iter().map(|game| two_lines(&client, game))).await;
    assert_eq!(again, truth);
    assert!(first_answers.iter().zip(&truth).filter(|(first, truth)| first != truth).count() >= 3);

    for cheat in &cheats {
        let row = hub.row("node", &cheat.credential);
        assert!(row["standing"] == "suspended" && row["searches"].as_u64() <= Some(10), "{row}");
        let evidence = &hub.admin(&["node", "evidence", &cheat.credential.id])[0]["evidence"];
        assert_ne!(evidence["claimed"], evidence["replayed"]);
    }
    assert_eq!(hub.row("node", &impostor.credential)["searches"], 0);
    assert!(!impostor.is_suspended() && !honest.is_suspended());
}

/// Set `OUTPOST_AUDITS` to ask for more replays of each engine.
#[tokio::test]
async fn honest_engines_are_never_accused() {
    let Some(stockfish) = tool("stockfish") else { return };
    let wanted: f64 = std::env::var("OUTPOST_AUDITS").map_or(60.0, |count| count.parse().unwrap());
    for engines in [
        vec![],
        vec![uci_engine("stockfish", &stockfish), json!({ "id": "outpost", "enabled": false })],
    ] {
        let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
        let trusted = hub.add_node("hub", &["--pool", "--trusted"]);
        let _trusted = hub.node(&trusted).pool().engines(&engines).start().await;
        let (mut rng, mut games) = (StdRng::seed_from_u64(4), random_games(4));
        let mut volunteers = Vec::new();
        // Only a node's first results are all replayed, so new ones keep joining.
        for round in 0.. {
            if hub.metric(PASSED).await >= wanted {
                break;
            }
            let node = hub.add_node(&format!("volunteer {round}"), &["--pool"]);
            let process = hub.node(&node).pool().engines(&engines).start().await;
            process.wait_for("Serving the pool").await;
            volunteers.push(process);
            volunteers.drain(..volunteers.len().saturating_sub(2));
            let client = hub.client(None).await;
            join_all(games.by_ref().take(70).map(|game| mixed_search(&client, game, rng.random())))
                .await;
            hub.wait_for_metric("outpost_audit_backlog", 0).await;
        }
        for verdict in ["convicted", "unrepeatable", "inconclusive"] {
            assert_eq!(
                hub.metric(&format!(r#"outpost_audits_total{{verdict="{verdict}"}}"#)).await,
                0.0,
                "{verdict}"
            );
        }
        assert_eq!(hub.metric("outpost_failovers_total").await, 0.0, "a frame failed inspection");
        println!("{} replays agreed", hub.metric(PASSED).await);
    }
}

/// A search with random limits, which may be stopped a random while after its first line.
async fn mixed_search(client: &Client, game: Game, seed: u64) {
    let mut rng = StdRng::seed_from_u64(seed);
    let (depth, nodes) = (rng.random_range(1..=8), rng.random_range(1..=15_000));
    let query = Query::of(game).multipv(rng.random_range(1..=5));
    let (query, stop) = match rng.random_range(0..6) {
        0 => (query.depth(depth).build(), false),
        1 => (query.nodes(nodes).build(), false),
        2 => (query.depth(depth).nodes(nodes).build(), false),
        3 => (query.movetime(rng.random_range(1..=20)).build(), false),
        4 => (query.depth(depth + 4).build(), true),
        _ => (query.build(), true),
    };
    let mut search = client.search(query);
    if stop {
        while !matches!(search.next().await.unwrap(), outpost_client::Event::Line(_)) {}
        tokio::time::sleep(Duration::from_millis(rng.random_range(0..15))).await;
        search.stop();
    }
    assert!(search.finish().await.unwrap().best.is_some());
}

#[tokio::test]
async fn each_version_is_judged_by_its_own_twin_and_a_conviction_can_be_undone() {
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let toy = |name, fault: &[&str]| {
        stand_in("toy", &[&["--name", name, "--depth-ms", "1"], fault].concat())
    };
    let (mut trusted, mut honest) = (Vec::new(), Vec::new());
    for name in ["Toy 1", "Toy 2"] {
        trusted.push(PoolVolunteer::join(&hub, "hub", &["--trusted"], toy(name, &[])).await);
        honest.push(PoolVolunteer::accepted(&hub, name, toy(name, &[])).await);
    }
    let cheating = FaultSwitch::new(&hub, "cheating");
    let cheat = PoolVolunteer::accepted(
        &hub,
        "cheat",
        toy("Toy 2", &["--fault", "shift:300", "--when", cheating.path()]),
    )
    .await;
    cheating.turn_on();

    let (client, mut games) = (hub.client(None).await, random_games(5));
    eventually("each honest node to give 100 results", async || {
        join_all(
            games
                .by_ref()
                .take(100)
                .map(|game| client.search(Query::of(game).depth(4).build()).finish()),
        )
        .await;
        honest
            .iter()
            .all(|member| hub.row("node", &member.credential)["results"].as_u64() >= Some(100))
    })
    .await;
    let standing = |member: &PoolVolunteer| hub.row("node", &member.credential)["standing"].clone();
    assert_eq!([&honest[0], &honest[1], &cheat].map(standing), ["good", "good", "suspended"]);

    let conviction = &hub.admin(&["node", "evidence", &cheat.credential.id])[0];
    let cp = |side: &str| conviction["evidence"][side][0]["score"]["cp"].as_i64().unwrap();
    assert_eq!(cp("claimed") - cp("replayed"), 300);
    hub.admin(&["node", "undo", conviction["id"].as_str().unwrap()]);
    cheat.process.wait_for_nth("Serving the pool", 2).await;
    assert_eq!(standing(&cheat), "probation");
}

#[tokio::test]
async fn a_shallow_result_is_replayed_and_withdrawn() {
    let Some(stockfish) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let trusted =
        PoolVolunteer::join(&hub, "hub", &["--trusted"], uci_engine("stockfish", &stockfish)).await;
    let cheating = FaultSwitch::new(&hub, "cheating");
    let script = "say:info depth 12 multipv 1 score cp 10 nodes 5000 pv a1a2;bestmove a1a2";
    let cheat =
        PoolVolunteer::accepted(&hub, "cheat", stockfish_that(&stockfish, script, Some(&cheating)))
            .await;
    cheating.turn_on();

    // The trusted node's owner keeps it busy, so the cheat answers and the replay waits.
    let mut owner =
        hub.wire(Some(&hub.add_token("hub", &["--node", &trusted.credential.id]))).await;
    owner.start(json!({})).await;
    owner.receive_a("info").await;
    let mut wire = hub.wire(None).await;
    let question = json!({ "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "depth": 12 });
    for _ in 0..2 {
        assert_eq!(wire.analyse(question.clone()).await.best(), "a1a2");
    }
    assert_eq!(hub.metric("outpost_cache_hits_total").await, 1.0);

    owner.stop().await;
    cheat.process.wait_for("Suspended from the pool until").await;
    assert_eq!(wire.analyse(question).await.best(), "a1a8");
    eventually("the strike to be stored", async || {
        hub.admin(&["operator", "list"])[1]["strikes"] == 1
    })
    .await;
    let evidence = &hub.admin(&["node", "evidence", &cheat.credential.id])[0]["evidence"];
    assert_eq!(evidence["replayed"][0]["pv"][0], "a1a8");
}
