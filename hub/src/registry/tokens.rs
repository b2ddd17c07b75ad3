//! Changes to player tokens.

use outpost_hub_core::PlayerId;
use outpost_protocol::PlayerToken;

use super::{Error, Registry, Result, found};
use crate::store::{Actor, NewToken};

const MAX_TOKENS: usize = 20_000;
const MAX_NODES_PER_TOKEN: usize = 64;

/// Issues, changes and revokes player tokens.
#[derive(Debug, Clone, Copy)]
pub struct TokenRegistry<'a>(pub(super) &'a Registry);

impl TokenRegistry<'_> {
    /// Adds a player token. This is the only time that it can be shown.
    pub async fn add(self, actor: Actor, new: &NewToken) -> Result<PlayerToken> {
        Ok(self.add_many(actor, std::slice::from_ref(new)).await?.remove(0))
    }

    /// Adds several player tokens of one operator, or none.
    pub async fn add_many(self, actor: Actor, news: &[NewToken]) -> Result<Vec<PlayerToken>> {
        news.iter().try_for_each(|new| self.check_token(new))?;
        let mut change = self.0.store.change().await?;
        if let Some(first) = news.first()
            && change.count_tokens(first.operator).await? + news.len() > MAX_TOKENS
        {
            let problem = format!("an operator may have at most {MAX_TOKENS} tokens: delete some");
            return Err(Error::invalid("label", problem));
        }
        let tokens: Vec<_> =
            news.iter().map(|_| mint(PlayerId::random(&mut rand::rng()))).collect();
        for (new, token) in news.iter().zip(&tokens) {
            change.insert_token(new, token).await?;
            change.log(actor, "token.add", token.id(), "").await?;
        }
        self.0.commit(change).await?;
        Ok(tokens)
    }

    /// Replaces a player token's settings.
    pub async fn update(self, actor: Actor, id: PlayerId, new: &NewToken) -> Result<()> {
        self.check_token(new)?;
        let mut change = self.0.store.change().await?;
        found(change.update_token(id, new).await?, "token", id)?;
        change.log(actor, "token.update", id, "").await?;
        self.0.commit(change).await
    }

    /// Gives player tokens new secrets. The old ones stop at once.
    pub async fn reissue(self, actor: Actor, ids: &[PlayerId]) -> Result<Vec<PlayerToken>> {
        let tokens: Vec<_> = ids.iter().copied().map(mint).collect();
        let mut change = self.0.store.change().await?;
        for token in &tokens {
            found(change.reissue_token(token).await?, "working token", token.id())?;
            change.log(actor, "token.reissue", token.id(), "").await?;
        }
        self.0.commit(change).await?;
        Ok(tokens)
    }

    /// Revokes player tokens, which also closes their sockets.
    pub async fn revoke(self, actor: Actor, ids: &[PlayerId]) -> Result<()> {
        let mut change = self.0.store.change().await?;
        for &id in ids {
            found(change.revoke_token(id).await?, "token", id)?;
            change.log(actor, "token.revoke", id, "").await?;
        }
        self.0.commit(change).await
    }

    /// Deletes player tokens. What they spent of their operator's budget stays spent.
    pub async fn delete(self, actor: Actor, ids: &[PlayerId]) -> Result<()> {
        let mut change = self.0.store.change().await?;
        for &id in ids {
            found(change.delete_token(id).await?, "token", id)?;
            change.log(actor, "token.delete", id, "").await?;
        }
        self.0.commit(change).await
    }

    fn check_token(self, new: &NewToken) -> Result<()> {
        if new.nodes.is_empty() && !new.pool {
            return Err(Error::invalid("nodes", "a token needs a node, the pool, or both"));
        }
        if new.nodes.len() > MAX_NODES_PER_TOKEN {
            let problem = format!("a token may list at most {MAX_NODES_PER_TOKEN} nodes");
            return Err(Error::invalid("nodes", problem));
        }
        let directory = self.0.directory();
        for id in &new.nodes {
            let node = directory.nodes.get(id).filter(|node| node.revoked_at.is_none());
            if node.is_none_or(|node| node.operator != Some(new.operator)) {
                return Err(Error::invalid("nodes", format!("the operator has no node {id}")));
            }
        }
        Ok(())
    }
}

fn mint(id: PlayerId) -> PlayerToken {
    PlayerToken::from_random(id.0, rand::random())
}
