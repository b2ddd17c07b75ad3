//! A pool in which a test decides which node searches, and when the replay runs.

use outpost_e2e::{
    Credential, LinkProxy, RawSocket, SearchAnswer, TestHub, TestNodeSetup, TestProcess,
    eventually, random_games, stand_in,
};
use outpost_protocol::{
    Game, Score,
    link::{NodeMessage, PoolState},
};
use serde_json::{Value, json};

use crate::portal::visitor::PortalVisitor;

/// Each operator's pool time for a day.
pub const BUDGET_MS: u64 = 600_000;

pub const SETTINGS: [(&str, &str); 2] = [("POOL_DAILY_BUDGET_MIN", "10"), ("RATE_LIMITS", "off")];

/// The score of every false line. No test's position has it.
pub const FALSE_CP: i32 = 7777;

/// Gives a node its engines.
pub type EngineSetup = fn(TestNodeSetup) -> TestNodeSetup;

pub const NATIVE: EngineSetup = |node| node;

/// For tests that count nodes: depth D has searched 2,000 D² of them.
pub const TOY: EngineSetup = |node| node.only(stand_in("toy", &[]));

/// A pool node behind a proxy.
pub struct ProxiedNode {
    pub credential: Credential,
    pub proxy: LinkProxy,
    pub process: TestProcess,
}

impl ProxiedNode {
    /// Links a node of `operator`. `flags` are `admin node add`'s.
    pub async fn link(
        hub: &TestHub,
        operator: &str,
        flags: &[&str],
        engines: EngineSetup,
        proxy: LinkProxy,
    ) -> Self {
        let credential = hub.add_node(operator, &[&["--pool"], flags].concat());
        let setup = engines(hub.node(&credential).pool().set("HUB_URL", &proxy.url()));
        Self { process: setup.start().await, credential, proxy }
    }

    /// The same, honest so far and accepted by the pool.
    pub async fn serving(
        hub: &TestHub,
        operator: &str,
        flags: &[&str],
        engines: EngineSetup,
    ) -> Self {
        let node = Self::link(hub, operator, flags, engines, LinkProxy::start(hub).await).await;
        node.wait_for_state(PoolState::Serving).await;
        node
    }

    pub async fn wait_for_state(&self, state: PoolState) {
        let what = format!("the node to be {state:?}");
        self.proxy.wait_for(&what, |it| it.status.as_ref().is_some_and(|s| s.pool == state)).await;
    }

    pub fn falsify_scores(&self) {
        self.proxy.edit_lines(|_, line| line.score = Score::Cp(FALSE_CP));
    }
}

/// A hub with one trusted node, the judge.
pub struct JudgedPool {
    pub hub: TestHub,
    pub judge: ProxiedNode,
    judges_owner: Credential,
    engines: EngineSetup,
}

/// The judge's only slot is taken, so searches go to volunteers and replays wait.
#[must_use]
pub struct BusyJudge(RawSocket);

impl BusyJudge {
    pub async fn free(mut self) {
        self.0.stop().await;
        self.0.finish().await;
    }
}

impl JudgedPool {
    pub async fn start(engines: EngineSetup) -> Self {
        Self::at(TestHub::bare(&SETTINGS).await, engines).await
    }

    pub async fn at(hub: TestHub, engines: EngineSetup) -> Self {
        let judge = ProxiedNode::serving(&hub, "hub", &["--trusted"], engines).await;
        // To the hub a private search stays at depth 1 until it is stopped, and it costs no CPU.
        judge.proxy.edit_frames(|job, frame| {
            let is_first = matches!(&frame, NodeMessage::Report(it) if it.lines[0].depth == 1);
            (is_first || job.is_none_or(|job| job.pool)).then_some(frame)
        });
        let judges_owner = hub.add_token("hub", &["--node", &judge.credential.id]);
        Self { hub, judge, judges_owner, engines }
    }

    pub async fn volunteer(&self, operator: &str) -> ProxiedNode {
        ProxiedNode::serving(&self.hub, operator, &[], self.engines).await
    }

    pub fn player(&self, operator: &str) -> Credential {
        self.hub.add_token(operator, &["--pool"])
    }

    pub async fn occupy_judge(&self) -> BusyJudge {
        let mut owner = self.hub.wire(Some(&self.judges_owner)).await;
        let game = random_games(rand::random()).next().unwrap();
        owner.start(question(&game, json!({ "depth": 3 }))).await;
        owner.receive_a("info").await;
        BusyJudge(owner)
    }

    pub async fn ask(&self, player: &Credential, question: Value) -> SearchAnswer {
        self.hub.extended_wire(Some(player)).await.analyse(question).await
    }

    /// Has a volunteer answer, and waits until any replay of the answer is over.
    pub async fn ask_volunteer(&self, player: &Credential, question: Value) -> SearchAnswer {
        let busy = self.occupy_judge().await;
        let answer = self.ask(player, question).await;
        busy.free().await;
        self.hub.wait_for_metric("outpost_audit_backlog", 0).await;
        answer
    }

    pub async fn audits(&self, verdict: &str) -> f64 {
        self.hub.metric(&format!(r#"outpost_audits_total{{verdict="{verdict}"}}"#)).await
    }

    /// What is left of the pool time of `player`'s operator.
    pub async fn budget_ms(&self, player: &Credential) -> u64 {
        let welcome = self.hub.extended_wire(Some(player)).await.welcome;
        welcome["budget"]["remainingMs"].as_u64().unwrap_or_else(|| panic!("{welcome}"))
    }

    /// Restarts the hub, and waits until so many nodes serve the pool again.
    pub async fn restart(&mut self, signal: &str, nodes: u32) {
        self.hub.restart(signal).await;
        self.hub.wait_for_metric("outpost_pool_nodes", nodes).await;
    }

    pub async fn wait_for_stored_searches(&self, node: &ProxiedNode, searches: u32) {
        eventually("a node's searches to be stored", async || {
            self.hub.row("node", &node.credential)["searches"] == searches
        })
        .await;
    }

    pub async fn wait_for_strike(&self, operator: &str) {
        eventually("the strike to be stored", async || {
            let rows = self.hub.admin(&["operator", "list"]);
            rows.as_array().unwrap().iter().any(|it| it["name"] == operator && it["strikes"] == 1)
        })
        .await;
    }
}

/// Deletes a node as its operator would, through the portal's API.
pub async fn delete_node(hub: &TestHub, operator: &str, node: &Credential) {
    let mut owner = PortalVisitor::stranger(hub).await;
    owner.key = hub.admin(&["operator", "key", operator])["token"].as_str().unwrap().to_owned();
    owner.call(&format!("DELETE /nodes/{}", node.id), Value::Null).await;
}

/// The fields of an `analyze` of `game`.
pub fn question(game: &Game, mut limits: Value) -> Value {
    limits["fen"] = json!(game.fen());
    limits
}

pub fn last_line(answer: &SearchAnswer) -> &Value {
    answer.lines.last().unwrap_or_else(|| panic!("no line before {}", answer.end))
}

pub fn is_false(answer: &SearchAnswer) -> bool {
    last_line(answer)["score"]["cp"] == FALSE_CP
}
