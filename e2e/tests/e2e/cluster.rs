//! Three hubs on one PostgreSQL database and one NATS server act as one.

use std::time::Duration;

use futures_util::future::join_all;
use outpost_client::Query;
use outpost_e2e::{
    Credential, FaultSwitch, Nats, Postgres, RawSocket, TestHub, TestProcess, eventually,
    random_games, stand_in, tool, uci_engine, within,
};
use serde_json::{Value, json};
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    time::timeout,
};

use crate::{
    bridges::gui::Gui,
    portal::{
        activity::slow_pool,
        visitor::{PortalVisitor, text},
    },
    rooms::{play, sit_down, state_where},
};

pub struct TestCluster {
    pub hubs: Vec<TestHub>,
    nats: Nats,
}

impl TestCluster {
    pub async fn start(settings: &[(&str, &str)]) -> Option<Self> {
        let (database, nats) = (Postgres::shared()?.new_database(), Nats::start().await?);
        let broker = nats.url();
        let shared = [("LOCAL_NODE", "off"), ("DATABASE_URL", &database), ("NATS_URL", &broker)];
        let settings = [&shared, settings].concat();
        let cluster =
            Self { hubs: join_all([0; 3].map(|_| TestHub::start(&settings))).await, nats };
        cluster.wait_for_peers(2).await;
        Some(cluster)
    }

    async fn wait_for_peers(&self, peers: u32) {
        join_all(self.hubs.iter().map(|hub| hub.wait_for_metric("outpost_peers", peers))).await;
    }

    /// A private node at one hub, and a token for it.
    async fn private_node(&self, hub: usize, owner: &str) -> (Credential, TestProcess, Credential) {
        let hub = &self.hubs[hub];
        let node = hub.add_node(owner, &[]);
        let process = hub.node(&node).start().await;
        let token = hub.add_token(owner, &["--node", &node.id]);
        (node, process, token)
    }
}

/// A socket that has been offered an engine. News of a node takes a moment to reach other hubs.
async fn served_wire(hub: &TestHub, token: Option<&Credential>) -> RawSocket {
    eventually("an engine", async || hub.wire(token).await.welcome["engines"][0].is_object()).await;
    hub.extended_wire(token).await
}

/// A load balancer that sends each connection to the first of `ports` that takes it.
async fn balance(ports: Vec<u16>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((mut front, _)) = listener.accept().await {
            for &port in &ports {
                if let Ok(mut back) = TcpStream::connect(("127.0.0.1", port)).await {
                    tokio::spawn(async move { copy_bidirectional(&mut front, &mut back).await });
                    break;
                }
            }
        }
    });
    port
}

#[tokio::test]
async fn a_client_is_served_by_a_node_at_another_hub_until_a_revocation() {
    let Some(cluster) = TestCluster::start(&[]).await else { return };
    let hubs = &cluster.hubs;
    let (node, mut process, token) = cluster.private_node(1, "ann").await;
    let mut wires = join_all(hubs.iter().map(|hub| served_wire(hub, Some(&token)))).await;

    let mate = json!({ "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "depth": 5, "multipv": 2 });
    let answer = wires[0].analyse(mate).await;
    assert_eq!((answer.best(), answer.lines.len()), ("a1a8", 10));
    let fen = outpost_protocol::STANDARD_FEN;
    let moves = ["f2f3", "e7e5", "g2g4", "d8h4"];
    wires[2].send(json!({ "type": "review.run", "reviewId": 1, "engine": "outpost", "fen": fen, "moves": moves, "depth": 4 })).await;
    assert!(wires[2].receive_a("review.done").await.to_string().contains("blunder"));
    assert_eq!(hubs[0].metric("outpost_forwarded_total").await, 1.0);

    wires[0].start(json!({})).await;
    wires[0].receive_a("info").await;
    hubs[2].admin(&["token", "revoke", &token.id]);
    let closings = join_all(wires.iter_mut().map(RawSocket::until_closed));
    for (frames, _) in timeout(Duration::from_secs(2), closings).await.expect("promised in 2 s") {
        assert_eq!(frames.last().unwrap()["code"], "unauthorized");
    }
    hubs[1].wait_for_metric("outpost_slots_busy", 0).await;
    hubs[0].admin(&["node", "revoke", &node.id]);
    assert!(!process.exited().await.success());
}

#[tokio::test]
async fn a_liar_is_caught_by_a_twin_at_a_third_hub() {
    let Some(stockfish) = tool("stockfish") else { return };
    let Some(TestCluster { hubs, nats: _nats }) = TestCluster::start(&[]).await else { return };
    let trusted = hubs[2].add_node("hub", &["--pool", "--trusted"]);
    let engine = uci_engine("stockfish", &stockfish);
    let _trusted = hubs[2].node(&trusted).pool().only(engine).start().await;

    let (liar, cheating) =
        (hubs[1].add_node("liar", &["--pool"]), FaultSwitch::new(&hubs[1], "cheat"));
    let fault =
        ["--wrap", stockfish.to_str().unwrap(), "--fault", "shift:30", "--when", cheating.path()];
    let setup = hubs[1].node(&liar).pool().only(stand_in("stockfish", &fault));
    let process = setup.start().await;
    process.wait_for("Serving the pool").await;
    cheating.turn_on();

    served_wire(&hubs[0], None).await;
    let (client, mut games) = (hubs[0].client(None).await, random_games(3));
    eventually("the liar to be suspended", async || {
        let ask = |game| client.search(Query::of(game).depth(8).build()).finish();
        join_all(games.by_ref().take(2).map(ask))
            .await
            .into_iter()
            .for_each(|end| _ = end.unwrap());
        process.output().contains("Suspended from the pool")
    })
    .await;
    eventually("the conviction to be stored", async || {
        hubs[0].row("node", &liar)["standing"] == "suspended"
    })
    .await;
    let evidence = &hubs[0].admin(&["node", "evidence", &liar.id])[0]["evidence"];
    let cp = |side: &str| evidence[side][0]["score"]["cp"].as_i64().unwrap();
    assert_eq!(cp("claimed") - cp("replayed"), 30);

    drop(process);
    let elsewhere = setup.set("HUB_URL", &hubs[0].url("ws", "/link")).start().await;
    elsewhere.wait_for("Suspended from the pool").await;
}

#[tokio::test]
async fn a_killed_hubs_nodes_clients_and_games_carry_on_at_the_others() {
    let Some(TestCluster { mut hubs, nats: _nats }) = TestCluster::start(&[]).await else { return };
    let balancer = balance(hubs.iter().map(|hub| hub.port).collect()).await;
    let node = hubs[0].add_node("ann", &[]);
    let token = hubs[0].add_token("ann", &["--node", &node.id]);
    let setup =
        hubs[0].node(&node).only(stand_in("toy", &["--depth-ms", "200"])).set("NODE_CPUS", "2");
    let _node = setup.set("HUB_URL", &format!("ws://127.0.0.1:{balancer}/link")).start().await;

    let (mut white, mut black) = (hubs[0].wire(None).await, hubs[2].wire(None).await);
    let seats = sit_down(&mut white, &mut black).await;
    play(&mut white, &seats[0], "f2f3").await;
    play(&mut black, &seats[1], "e7e5").await;

    // One client is at the hub that dies, and the other's search has been forwarded to it.
    let mut bystander = served_wire(&hubs[2], Some(&token)).await;
    let mut command = hubs[0].client_command("outpost-uci", Some(&token));
    command.env("OUTPOST_HUB", format!("http://127.0.0.1:{balancer}"));
    let mut gui = Gui::start(command);
    gui.send("go infinite").await;
    gui.until("info depth 1").await;
    bystander.start(json!({})).await;
    let mut depths = Vec::new();
    let mut watch_until = async |depth| {
        while depths.last() < Some(&depth) {
            depths.push(bystander.receive_a("info").await["info"]["depth"].as_u64().unwrap());
        }
    };
    watch_until(3).await;
    hubs[0].process.kill();

    hubs[2].wait_for_metric("outpost_failovers_total", 1).await;
    watch_until(12).await;
    bystander.stop().await;
    assert!(
        depths.is_sorted() && bystander.finish().await.end["reason"] == "stopped",
        "{depths:?}"
    );
    bystander.assert_quiet().await;
    gui.until("trying again").await;
    gui.until("info depth").await;
    gui.send("stop").await;
    assert_ne!(gui.best().await, "0000");
    assert_eq!(hubs[1].metric("outpost_nodes").await, 1.0);

    let mut white = hubs[1].wire(None).await;
    white.send(json!({ "type": "room.attach", "roomId": seats[0]["roomId"], "playerToken": seats[0]["playerToken"] })).await;
    let is_back = |state: &Value| state["players"]["black"]["connected"] == true;
    assert_eq!(state_where(&mut white, is_back).await["moves"], json!(["f2f3", "e7e5"]));
    play(&mut white, &seats[0], "g2g4").await;
    state_where(&mut black, |state| state["moves"][2] == "g2g4").await;
    assert_eq!(play(&mut black, &seats[1], "d8h4").await["reason"], "checkmate");
}

#[tokio::test]
async fn each_hub_serves_its_own_nodes_while_nats_is_down() {
    let Some(mut cluster) = TestCluster::start(&[("LOCAL_NODE", "on")]).await else { return };
    let owners = ["ann", "bob", "cy"].into_iter().enumerate();
    let nodes = join_all(owners.map(|(hub, owner)| cluster.private_node(hub, owner))).await;
    let mut stranded = served_wire(&cluster.hubs[0], Some(&nodes[1].2)).await;
    stranded.start(json!({})).await;
    stranded.receive_a("info").await;

    cluster.nats.stop();
    assert_eq!(stranded.finish().await.error().0, "engine_crashed");
    cluster.wait_for_peers(0).await;
    cluster.hubs[2].restart("TERM").await;
    for (hub, (.., token)) in cluster.hubs.iter().zip(&nodes) {
        for token in [Some(token), None] {
            served_wire(hub, token).await.analyse(json!({ "depth": 3 })).await.best();
        }
    }

    cluster.nats.start_again().await;
    for hub in &cluster.hubs {
        served_wire(hub, Some(&nodes[1].2)).await.analyse(json!({ "depth": 4 })).await.best();
    }
}

#[tokio::test]
async fn a_budget_spent_at_one_hub_is_spent_at_all() {
    let Some(cluster) = TestCluster::start(&[("POOL_DAILY_BUDGET_MIN", "0.01")]).await else {
        return;
    };
    let hubs = &cluster.hubs;
    let node = hubs[1].add_node("hub", &["--pool", "--trusted"]);
    let _node =
        hubs[1].node(&node).pool().only(stand_in("toy", &["--depth-ms", "50"])).start().await;
    let token = hubs[0].add_token("ann", &["--pool"]);
    let mut wire = served_wire(&hubs[0], Some(&token)).await;
    within("the budget to be spent", async {
        while wire.analyse(json!({})).await.end["budget"]["remainingMs"] != 0 {}
    })
    .await;
    eventually("another hub to hear of it", async || {
        hubs[2].wire(Some(&token)).await.welcome["analysisDenied"] == "budget_exhausted"
    })
    .await;
}

#[tokio::test]
async fn a_form_acts_once_and_a_search_is_ended_whichever_hub_is_asked() {
    let Some(TestCluster { hubs, nats: _nats }) = TestCluster::start(&[]).await else { return };
    let admin = PortalVisitor::join(&hubs[0], "Admin", &["--admin"]).await;
    let here = admin.open_form("/tokens/new", "/tokens").await.with("label=Phone");
    let mut there = here.clone();
    there.visitor = admin.at(&hubs[1]);
    let (one, other) = tokio::join!(here.send(), there.send());
    assert_eq!((one.status, one.text), (200, other.text));
    assert_eq!(admin.read("/tokens").await["total"], 1);

    let _pool = slow_pool(&hubs[1]).await;
    let mut guest = served_wire(&hubs[2], None).await;
    guest.start(json!({})).await;
    guest.receive_a("info").await;
    let searches = admin.read("/admin/searches").await;
    assert_eq!(["total", "running", "silentHubs"].map(|it| searches[it].clone()), [1, 1, 0]);
    let id = text(&searches["items"][0]["id"]);
    admin.call(&format!("POST /admin/searches/{id}/end"), Value::Null).await;
    assert!(guest.finish().await.error().1.contains("an administrator"));
}
