//! Changes to player tokens.

use outpost_protocol::PlayerToken;

use super::{Error, Registry, Result};
use crate::{
    ids::PlayerId,
    store::{Actor, NewToken},
};

const MAX_NODES_PER_TOKEN: usize = 64;

impl Registry {
    /// Adds a player token. This is the only time that it can be shown.
    pub async fn add_token(&self, actor: Actor, new: &NewToken) -> Result<PlayerToken> {
        self.check_token(new)?;
        let token = PlayerToken::from_random(PlayerId::random(&mut rand::rng()).0, rand::random());
        let mut change = self.store.change().await?;
        change.insert_token(new, &token).await?;
        change.log(actor, "token.add", token.id(), "").await?;
        self.commit(change).await?;
        Ok(token)
    }

    /// Revokes a player token, which also closes its sockets.
    pub async fn revoke_token(&self, actor: Actor, id: PlayerId) -> Result<()> {
        let mut change = self.store.change().await?;
        if !change.revoke_token(id).await? {
            return Err(Error::NotFound(format!("token {id}")));
        }
        change.log(actor, "token.revoke", id, "").await?;
        self.commit(change).await
    }

    fn check_token(&self, new: &NewToken) -> Result<()> {
        if new.nodes.is_empty() && !new.pool {
            return Err(Error::invalid("nodes", "a token needs a node, the pool, or both"));
        }
        if new.nodes.len() > MAX_NODES_PER_TOKEN {
            let problem = format!("a token may list at most {MAX_NODES_PER_TOKEN} nodes");
            return Err(Error::invalid("nodes", problem));
        }
        let directory = self.directory();
        for id in &new.nodes {
            let node = directory.nodes.get(id).filter(|node| node.revoked_at.is_none());
            if node.is_none_or(|node| node.operator != Some(new.operator)) {
                return Err(Error::invalid("nodes", format!("the operator has no node {id}")));
            }
        }
        Ok(())
    }
}
