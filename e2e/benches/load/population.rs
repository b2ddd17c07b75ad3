//! A hub with its default settings, and a crowd that uses it in the ordinary way.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use outpost_e2e::{
    Credential, TestHub,
    crowd::{CrowdCredentials, CrowdPlayer, CrowdRole, CrowdSearchEnd, StandInNode},
    random_games,
};
use outpost_node::Backoff;
use rand::random_range;
use tokio::{task::JoinSet, time::sleep};

const PLAYERS_EACH: usize = 10;

/// A search to this depth takes 2.4 s.
const DEPTH: u32 = 24;
const LONGEST_PAUSE: Duration = Duration::from_secs(40);

/// What the players have had, since it was last taken.
#[derive(Debug, Default)]
pub struct Traffic {
    pub answered: AtomicU64,
    pub refused: AtomicU64,
    pub lines: AtomicU64,
}

pub struct Population {
    pub hub: TestHub,
    pub roster: CrowdCredentials,
    pub traffic: Arc<Traffic>,
    _nodes: Vec<StandInNode>,
    players: JoinSet<()>,
}

/// One node in a hundred is trusted, half are private, and the rest are volunteers.
pub fn usual_roles(nodes: usize) -> [(CrowdRole, usize); 3] {
    let trusted = nodes / 100;
    [
        (CrowdRole::Trusted, trusted),
        (CrowdRole::Volunteer, nodes / 2 - trusted),
        (CrowdRole::Private, nodes / 2),
    ]
}

impl Population {
    /// Returns once every node serves. The players have tokens, but are not there yet.
    pub async fn with_nodes(hub: TestHub, roles: &[(CrowdRole, usize)]) -> Self {
        let roster = CrowdCredentials::enrol(&hub, roles, PLAYERS_EACH).await;
        let nodes = roster.0.iter().map(|member| StandInNode::start(hub.port, member.clone()));
        let nodes = nodes.collect();
        roster.wait_until_serving(&hub).await;
        Self { hub, roster, traffic: Arc::default(), _nodes: nodes, players: JoinSet::new() }
    }

    /// Returns once all ten players of every node's owner are connected.
    pub async fn connect_players(&mut self) {
        for (token, household) in self.roster.players() {
            self.players.spawn(play(self.hub.port, token, household, self.traffic.clone()));
        }
        self.wait_for_players().await;
    }

    pub async fn wait_for_players(&self) {
        self.hub.wait_for_metric("outpost_clients", self.players.len() as u32).await;
    }

    /// Has `admin` add an operator, without holding up the crowd.
    pub async fn change_directory(&self) {
        let mut admin = tokio::process::Command::from(self.hub.command());
        admin.args(["admin", "operator", "add", &format!("new {}", rand::random::<u32>())]);
        assert!(admin.output().await.unwrap().status.success());
    }

    /// Fails if a player has caught the hub breaking the protocol, or the hub has blamed a node.
    pub async fn check(&mut self) {
        assert!(self.players.try_join_next().is_none(), "a player failed");
        assert_eq!(self.hub.metric(r#"outpost_audits_total{verdict="convicted"}"#).await, 0.0);
    }
}

/// Thinks for 20 s on average, then asks about a new position: one time in three for three lines.
async fn play(port: u16, token: Credential, household: u16, traffic: Arc<Traffic>) {
    let mut games = random_games(rand::random());
    // The first pause is as if it had begun earlier, so that the traffic is steady at once.
    let mut pause = LONGEST_PAUSE.mul_f64(1.0 - random_range(0.0..1.0f64).sqrt());
    loop {
        let mut backoff = Backoff::default();
        let mut player = loop {
            match CrowdPlayer::join(port, &token, household).await {
                Some(player) => break player,
                None => sleep(backoff.next_delay()).await,
            }
        };
        while player.think(pause).await.is_some() {
            pause = random_range(Duration::ZERO..LONGEST_PAUSE);
            let multipv = if rand::random_ratio(1, 3) { 3 } else { 1 };
            let count = match player.search(&games.next().unwrap(), DEPTH, multipv).await {
                Some(CrowdSearchEnd::Answered) => &traffic.answered,
                Some(CrowdSearchEnd::Refused(_)) => &traffic.refused,
                None => break,
            };
            count.fetch_add(1, Relaxed);
            traffic.lines.fetch_add(std::mem::take(&mut player.lines), Relaxed);
        }
    }
}
