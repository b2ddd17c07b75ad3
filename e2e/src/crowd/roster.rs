//! Writes a crowd's operators, nodes and tokens straight into the store. `admin` would take minutes.

use outpost_protocol::{NodeToken, PlayerToken, Secret, TokenId};
use sqlx::{AssertSqlSafe, Connection};

use crate::{Credential, TestHub};

/// What a node does, and so what its operator's players use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CrowdRole {
    /// It serves the pool and judges others. Its players use the pool.
    Trusted,
    /// It serves the pool, in good standing, and is audited. Its players use the pool.
    Volunteer,
    /// It serves its own players, who use nothing else.
    Private,
}

/// An operator with one node and some players, all at one address.
#[derive(Debug, Clone)]
pub struct CrowdMember {
    /// Numbers the address.
    pub household: u16,
    /// What the node does.
    pub role: CrowdRole,
    /// The node's token.
    pub node: Credential,
    /// The players' tokens.
    pub players: Vec<Credential>,
}

/// Everyone in a crowd.
#[derive(Debug, Clone)]
pub struct CrowdCredentials(pub Vec<CrowdMember>);

impl CrowdCredentials {
    /// Adds so many members of each role, with `players_each`.
    pub async fn enrol(hub: &TestHub, roles: &[(CrowdRole, usize)], players_each: usize) -> Self {
        let roles = roles.iter().flat_map(|&(role, count)| std::iter::repeat_n(role, count));
        let members = roles.zip(1..).map(|(role, household)| CrowdMember {
            household,
            role,
            node: node_token(),
            players: std::iter::repeat_with(player_token).take(players_each).collect(),
        });
        let roster = Self(members.collect());
        let mut store = hub.store().await;
        let mut change = store.begin().await.unwrap();
        let announcement = "UPDATE hub SET revision = revision + 1".to_owned();
        for script in roster.0.iter().map(CrowdMember::rows).chain([announcement]) {
            sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut *change).await.unwrap();
        }
        change.commit().await.unwrap();
        store.close().await.unwrap();
        roster
    }

    /// Every player's token and household.
    pub fn players(&self) -> impl Iterator<Item = (Credential, u16)> {
        self.0.iter().flat_map(|it| it.players.iter().map(|token| (token.clone(), it.household)))
    }

    /// Waits until the hub has every node, and the pool has all that serve it.
    pub async fn wait_until_serving(&self, hub: &TestHub) {
        let in_pool = self.0.iter().filter(|member| member.role != CrowdRole::Private).count();
        hub.wait_for_metric("outpost_nodes", self.0.len() as u32).await;
        hub.wait_for_metric("outpost_pool_nodes", in_pool as u32).await;
    }
}

impl CrowdMember {
    /// Every value is made here, of letters and digits.
    fn rows(&self) -> String {
        let (operator, node) = (random_id(), &self.node.id);
        let (pool, trusted) = (self.role != CrowdRole::Private, self.role == CrowdRole::Trusted);
        let mut rows = format!(
            "INSERT INTO operators (id, name, name_key, created_at) VALUES ('{operator}', '{operator}', '{operator}', 0);
             INSERT INTO nodes (id, operator_id, name, token_hash, pool, trusted, results, passed, created_at)
             VALUES ('{node}', '{operator}', 'Node {node}', '{}', {pool}, {trusted}, 1000, 100, 0);",
            hash(&self.node)
        );
        for token in &self.players {
            let (id, hash) = (&token.id, hash(token));
            rows += &format!(
                "INSERT INTO tokens (id, operator_id, label, token_hash, pool, created_at)
                 VALUES ('{id}', '{operator}', 'Player {id}', '{hash}', {pool}, 0);"
            );
            if !pool {
                rows += &format!("INSERT INTO token_nodes VALUES ('{id}', '{node}');");
            }
        }
        rows
    }
}

fn random_id() -> TokenId {
    TokenId::from_random(rand::random())
}

fn node_token() -> Credential {
    let token = NodeToken::from_random(random_id(), rand::random());
    Credential { id: token.id().to_string(), token: token.secret().expose().to_owned() }
}

fn player_token() -> Credential {
    let token = PlayerToken::from_random(random_id(), rand::random());
    Credential { id: token.id().to_string(), token: token.secret().expose().to_owned() }
}

fn hash(credential: &Credential) -> String {
    let hash = Secret::new(&credential.token).hash();
    hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}
