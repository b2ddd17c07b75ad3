//! Restless players on nodes that are killed and frozen at random.

use std::{collections::VecDeque, ops::AddAssign, time::Duration};

use rand::{Rng, SeedableRng, rngs::StdRng};
use tokio::{sync::mpsc, task::JoinSet, time::timeout};

use super::{
    CrowdCredentials, CrowdMember, CrowdPlayer, CrowdRole, CrowdSearchEnd, ENGINE, StandInNode,
};
use crate::{Credential, TestHub, TestProcess, eventually, random_games, stand_in};

const PLAYERS_EACH: usize = 3;

/// A node is struck down after this many turns of the players, however fast the machine is.
const TURNS_BETWEEN_STRIKES: usize = 40;

/// A struck node is started again after this many more strikes.
const DOWN_AT_ONCE: usize = 2;

/// What became of the searches of a round.
#[derive(Debug, Clone, Copy, Default)]
pub struct SoakCounts {
    /// All that were sent.
    pub started: u64,
    /// Those that ended with `bestmove`.
    pub answered: u64,
    /// Those that ended with an error.
    pub refused: u64,
    /// Those whose player hung up first.
    pub abandoned: u64,
    /// Nodes killed or frozen.
    pub strikes: u64,
}

impl AddAssign for SoakCounts {
    fn add_assign(&mut self, other: Self) {
        self.started += other.started;
        self.answered += other.answered;
        self.refused += other.refused;
        self.abandoned += other.abandoned;
        self.strikes += other.strikes;
    }
}

#[derive(Debug)]
enum SoakNode {
    StandIn(StandInNode),
    Real(TestProcess),
}

/// A hub with its nodes, ready for a round.
#[derive(Debug)]
pub struct Soak {
    /// The hub, which is never restarted.
    pub hub: TestHub,
    roster: CrowdCredentials,
    nodes: Vec<Option<SoakNode>>,
    rng: StdRng,
}

impl Soak {
    /// Starts three trusted nodes, and so many `volunteers` and `private` ones. The last is a real
    /// `outpost-node`.
    pub async fn start(volunteers: usize, private: usize, seed: u64) -> Self {
        let hub =
            TestHub::bare(&[("HEARTBEAT_MS", "1000"), ("POOL_DAILY_BUDGET_MIN", "1440")]).await;
        let roles = [
            (CrowdRole::Trusted, 3),
            (CrowdRole::Volunteer, volunteers),
            (CrowdRole::Private, private),
        ];
        let roster = CrowdCredentials::enrol(&hub, &roles, PLAYERS_EACH).await;
        let mut soak = Self { hub, roster, nodes: Vec::new(), rng: StdRng::seed_from_u64(seed) };
        soak.nodes = soak.roster.0.iter().map(|member| Some(soak.start_node(member))).collect();
        soak.come_to_rest().await;
        soak
    }

    fn start_node(&self, member: &CrowdMember) -> SoakNode {
        if usize::from(member.household) < self.roster.0.len() {
            return SoakNode::StandIn(StandInNode::start(self.hub.port, member.clone()));
        }
        let setup = self.hub.node(&member.node).only(stand_in(ENGINE, &["--depth-ms", "1"]));
        SoakNode::Real(TestProcess::spawn(setup.command()))
    }

    /// Every player takes so many `turns`. Fails if a search does not end exactly once, or if
    /// the hub still holds anything of them afterwards.
    pub async fn round(&mut self, turns: usize) -> SoakCounts {
        let (turn_taken, mut turns_taken) = mpsc::unbounded_channel();
        let mut players = JoinSet::new();
        for (token, household) in self.roster.players() {
            let (port, seed) = (self.hub.port, self.rng.random());
            let restless =
                RestlessPlayer { port, token, household, turn_taken: turn_taken.clone() };
            players.spawn(restless.play(turns, seed));
        }
        drop(turn_taken);

        let (mut tally, mut down, mut turns) = (SoakCounts::default(), VecDeque::new(), 0);
        while turns_taken.recv().await.is_some() {
            turns += 1;
            if turns % TURNS_BETWEEN_STRIKES == 0 {
                down.push_back(self.strike());
                tally.strikes += 1;
            }
            if down.len() > DOWN_AT_ONCE {
                self.revive(down.pop_front().unwrap());
            }
        }
        players.join_all().await.into_iter().for_each(|theirs| tally += theirs);
        assert_eq!(tally.started, tally.answered + tally.refused + tally.abandoned);
        down.into_iter().for_each(|victim| self.revive(victim));
        self.come_to_rest().await;
        tally
    }

    fn strike(&mut self) -> usize {
        let victim = self.rng.random_range(0..self.nodes.len());
        match &self.nodes[victim] {
            Some(SoakNode::StandIn(node)) if self.rng.random_ratio(1, 4) => node.freeze(),
            Some(SoakNode::Real(node)) if self.rng.random_ratio(1, 4) => node.signal("STOP"),
            _ => self.nodes[victim] = None,
        }
        victim
    }

    fn revive(&mut self, victim: usize) {
        self.nodes[victim] = Some(self.start_node(&self.roster.0[victim]));
    }

    async fn come_to_rest(&self) {
        let (hub, nodes) = (&self.hub, self.nodes.len() as u32);
        self.roster.wait_until_serving(hub).await;
        for gauge in ["clients", "searches", "queue_depth", "audit_backlog", "slots_busy"] {
            hub.wait_for_metric(&format!("outpost_{gauge}"), 0).await;
        }
        // One more connection asks for the figures.
        hub.wait_for_metric("outpost_connections", nodes + 1).await;
    }

    /// Waits until the hub has no more tasks than `before`.
    pub async fn expect_tasks(&self, before: f64) {
        let is_back = async || self.hub.metric("outpost_tasks").await <= before;
        eventually("the hub's tasks to end", is_back).await;
    }
}

struct RestlessPlayer {
    port: u16,
    token: Credential,
    household: u16,
    turn_taken: mpsc::UnboundedSender<()>,
}

impl RestlessPlayer {
    async fn join(&self) -> CrowdPlayer {
        CrowdPlayer::join(self.port, &self.token, self.household).await.unwrap()
    }

    /// In each turn it starts a search, and waits for it, stops it, replaces it or hangs up.
    async fn play(self, turns: usize, seed: u64) -> SoakCounts {
        let (mut rng, mut tally) = (StdRng::seed_from_u64(seed), SoakCounts::default());
        let mut player = self.join().await;
        for (game, turns_left) in random_games(seed).zip((0..turns).rev()) {
            player.start(&game, rng.random_range(8..=16), rng.random_range(1..=3)).await.unwrap();
            tally.started += 1;
            let patience = Duration::from_millis(rng.random_range(1..=40));
            if let Ok(ending) = timeout(patience, player.finish()).await {
                tally.count(ending.unwrap(), &mut player).await;
            }
            match rng.random_range(0..10) {
                0 => {
                    tally.abandoned += player.unfinished() as u64;
                    player = self.join().await;
                }
                1 | 2 if turns_left > 0 => {}
                choice => {
                    if choice < 5 && player.unfinished() == 1 {
                        player.stop().await.unwrap();
                    }
                    while player.unfinished() > 0 {
                        tally.count(player.finish().await.unwrap(), &mut player).await;
                    }
                }
            }
            self.turn_taken.send(()).unwrap();
        }
        player.leave().await.unwrap();
        tally
    }
}

impl SoakCounts {
    async fn count(&mut self, ending: CrowdSearchEnd, player: &mut CrowdPlayer) {
        if ending == CrowdSearchEnd::Answered {
            self.answered += 1;
            return;
        }
        self.refused += 1;
        if player.unfinished() == 0 {
            // Its node is down, and asking again at once would use up its turns.
            player.think(Duration::from_millis(30)).await.unwrap();
        }
    }
}
