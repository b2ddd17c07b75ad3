//! Every query, on SQLite and on PostgreSQL.

mod directory;
mod records;
mod results;
mod retractions;
mod together;
mod transfer;
mod upgrade;

use outpost_hub_core::{
    Conviction, ConvictionId, DAY, Evidence, Journal, NodeId, OperatorId, PlayerId, Subject, Time,
    Usage,
};
use outpost_protocol::Game;

use super::{Actor, NewNode, NewToken, Store, UploadRow, Uploader};
use crate::{
    clock,
    registry::{Name, Registry},
};

const CLI: Actor = Actor::CommandLine;

/// Quotes, both kinds of placeholder, a wildcard and letters outside ASCII.
const AWKWARD: &str = "Ærø's \"$1?\" 100% ♞";

/// Past 32 bits.
const LARGE: u64 = 5_000_000_000_000;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// An operator with a node and a token for it.
struct TestOperator {
    registry: Registry,
    operator: OperatorId,
    node: NodeId,
    player: PlayerId,
}

impl TestOperator {
    async fn found(store: &Store, operator: &str) -> Self {
        let registry = Registry::open(store.clone(), None).await.unwrap();
        let operator = registry.operators().add(CLI, &name(operator), false).await.unwrap();
        let node = NodeId(registry.nodes().add(CLI, &new_node(operator)).await.unwrap().id());
        let token = NewToken { nodes: vec![node, node], ..new_token(operator) };
        let player = PlayerId(registry.tokens().add(CLI, &token).await.unwrap().id());
        Self { registry, operator, node, player }
    }

    /// One search today for each of the three.
    fn work(&self) -> Journal {
        let usage = Usage {
            searches: 1,
            thread_ms: 2,
            nodes: LARGE,
            pool_ms: 3,
            earned_ms: 4,
            ..Usage::default()
        };
        let subjects = [
            Subject::Operator(self.operator),
            Subject::Node(self.node),
            Subject::Token(self.player),
        ];
        let usage = subjects.map(|subject| ((clock::now().day(), subject), usage)).into();
        Journal { usage, ..Journal::default() }
    }

    /// Those on one day are one strike.
    fn conviction(&self, day: u32) -> Conviction {
        let evidence = Evidence {
            build: AWKWARD.into(),
            game: Game::default(),
            multipv: 1,
            searchmoves: Vec::new(),
            claimed: Vec::new(),
            replayed: Vec::new(),
        };
        let id = ConvictionId::random(&mut rand::rng());
        Conviction {
            id,
            node: self.node,
            operator: self.operator,
            at: clock::now() + DAY * day,
            evidence,
        }
    }

    fn writer(&self) -> Uploader {
        Uploader { id: self.player.to_string(), operator: Some(self.operator) }
    }
}

fn new_node(operator: OperatorId) -> NewNode {
    NewNode { operator, name: name(AWKWARD), pool: true, trusted: false }
}

fn new_token(operator: OperatorId) -> NewToken {
    NewToken {
        operator,
        label: name(AWKWARD),
        group: None,
        nodes: Vec::new(),
        pool: true,
        max_threads: None,
        daily_ms: None,
        origin: None,
        expires_at: None,
    }
}

fn upload(name: &str, rank: u32, body: &str) -> UploadRow {
    UploadRow { name: name.into(), is_review: rank > 0, rank, body: body.into() }
}
