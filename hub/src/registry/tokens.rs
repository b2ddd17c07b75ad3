//! Changes to player tokens.

use std::collections::HashSet;

use outpost_hub_core::{NodeId, PlayerId};
use outpost_protocol::PlayerToken;

use super::{Error, Name, Registry, Result, found};
use crate::store::{Actor, NewToken, StoreChange};

const MAX_TOKENS: usize = 20_000;
const MAX_NODES_PER_TOKEN: usize = 64;
const MAX_ORIGIN_BYTES: usize = 255;

/// Issues, changes and revokes player tokens.
#[derive(Debug, Clone, Copy)]
pub struct TokenRegistry<'a>(pub(super) &'a Registry);

impl TokenRegistry<'_> {
    /// Adds a player token. This is the only time that it can be shown.
    pub async fn add(self, actor: Actor, new: &NewToken) -> Result<PlayerToken> {
        Ok(self.insert(actor, std::slice::from_ref(new), "label").await?.remove(0))
    }

    /// Adds several player tokens of one operator, or none.
    pub async fn add_many(self, actor: Actor, news: &[NewToken]) -> Result<Vec<PlayerToken>> {
        self.insert(actor, news, "names").await
    }

    /// `field` is what the caller calls the labels.
    async fn insert(
        self,
        actor: Actor,
        news: &[NewToken],
        field: &'static str,
    ) -> Result<Vec<PlayerToken>> {
        news.iter().try_for_each(|new| self.check_token(actor, None, new))?;
        let mut change = self.0.store.change().await?;
        if let Some(first) = news.first()
            && change.count_tokens(first.operator).await? + news.len() > MAX_TOKENS
        {
            let problem = format!("an operator may have at most {MAX_TOKENS} tokens: delete some");
            return Err(Error::invalid(field, problem));
        }
        refuse_namesakes(&mut change, news, field).await?;
        let tokens: Vec<_> =
            news.iter().map(|_| mint(PlayerId::random(&mut rand::rng()))).collect();
        for (new, token) in news.iter().zip(&tokens) {
            change.insert_token(new, token).await?;
        }
        let ids = Vec::from_iter(tokens.iter().map(|token| PlayerId(token.id())));
        log(&mut change, actor, "add", &ids).await?;
        self.0.commit(change).await?;
        Ok(tokens)
    }

    /// Replaces a player token's settings.
    pub async fn update(self, actor: Actor, id: PlayerId, new: &NewToken) -> Result<()> {
        self.update_many(actor, &[id], std::slice::from_ref(new)).await
    }

    /// Gives each of `ids` its settings from `news`, or none of them.
    pub async fn update_many(
        self,
        actor: Actor,
        ids: &[PlayerId],
        news: &[NewToken],
    ) -> Result<()> {
        let (directory, mut change) = (self.0.directory(), self.0.store.change().await?);
        for (&id, new) in ids.iter().zip(news) {
            self.check_token(actor, Some(id), new)?;
            // Namesakes from before that rule keep their names.
            let keeps_name = directory.tokens.get(&id).is_some_and(|old| {
                old.label.to_lowercase() == new.label.key()
                    && old.group.as_deref() == new.group.as_ref().map(Name::as_str)
            });
            if !keeps_name {
                refuse_namesakes(&mut change, std::slice::from_ref(new), "label").await?;
            }
            found(change.update_token(id, new).await?, "token", id)?;
        }
        log(&mut change, actor, "update", ids).await?;
        self.0.commit(change).await
    }

    /// Gives player tokens new secrets. The old ones stop at once.
    pub async fn reissue(self, actor: Actor, ids: &[PlayerId]) -> Result<Vec<PlayerToken>> {
        let tokens: Vec<_> = ids.iter().copied().map(mint).collect();
        let mut change = self.0.store.change().await?;
        for token in &tokens {
            found(change.reissue_token(token).await?, "working token", token.id())?;
        }
        log(&mut change, actor, "reissue", ids).await?;
        self.0.commit(change).await?;
        Ok(tokens)
    }

    /// Revokes player tokens, which also closes their sockets.
    pub async fn revoke(self, actor: Actor, ids: &[PlayerId]) -> Result<()> {
        let mut change = self.0.store.change().await?;
        for &id in ids {
            found(change.revoke_token(id).await?, "token", id)?;
        }
        log(&mut change, actor, "revoke", ids).await?;
        self.0.commit(change).await
    }

    /// Deletes player tokens. What they spent of their operator's budget stays spent.
    pub async fn delete(self, actor: Actor, ids: &[PlayerId]) -> Result<()> {
        let mut change = self.0.store.change().await?;
        for &id in ids {
            found(change.delete_token(id).await?, "token", id)?;
        }
        log(&mut change, actor, "delete", ids).await?;
        self.0.commit(change).await
    }

    /// `replaced` is the token whose settings these are to be, if it exists already.
    fn check_token(self, actor: Actor, replaced: Option<PlayerId>, new: &NewToken) -> Result<()> {
        if new.nodes.is_empty() && !new.pool {
            return Err(Error::invalid("nodes", "a token needs a node, the pool, or both"));
        }
        if new.nodes.len() > MAX_NODES_PER_TOKEN {
            let problem = format!("a token may list at most {MAX_NODES_PER_TOKEN} nodes");
            return Err(Error::invalid("nodes", problem));
        }
        if new.origin.as_ref().is_some_and(|origin| origin.len() > MAX_ORIGIN_BYTES) {
            let problem = format!("an origin may have at most {MAX_ORIGIN_BYTES} characters");
            return Err(Error::invalid("origin", problem));
        }
        if new.origin.as_ref().is_some_and(|origin| origin.contains('*')) {
            return Err(Error::invalid("origin", "name one site: `*` matches nothing"));
        }
        let (directory, built_in) = (self.0.directory(), NodeId::built_in());
        let may_give = match actor {
            Actor::Operator(id) => directory.operators.get(&id).is_some_and(|it| it.admin),
            Actor::CommandLine | Actor::Hub => true,
        };
        let replaced = replaced.and_then(|id| directory.tokens.get(&id));
        let has_already = replaced.is_some_and(|token| token.nodes.contains(&built_in));
        if new.nodes.contains(&built_in) && !may_give && !has_already {
            let problem = "only an administrator can give a token the built-in node";
            return Err(Error::invalid("nodes", problem));
        }
        for id in new.nodes.iter().filter(|&&id| id != built_in) {
            let node = directory.nodes.get(id).filter(|node| node.revoked_at.is_none());
            if node.is_none_or(|node| node.operator != Some(new.operator)) {
                return Err(Error::invalid("nodes", format!("the operator has no node {id}")));
            }
        }
        Ok(())
    }
}

/// Two working tokens of one name in a group could not be told apart.
async fn refuse_namesakes(
    change: &mut StoreChange,
    news: &[NewToken],
    field: &'static str,
) -> Result<()> {
    let batches = Vec::from_iter(news.chunk_by(|one, next| one.group == next.group));
    for batch in batches {
        let Some(group) = &batch[0].group else { continue };
        let labels = change.labels_in_group(batch[0].operator, group).await?;
        let taken = HashSet::<String>::from_iter(labels.iter().map(|label| label.to_lowercase()));
        if let Some(NewToken { label, .. }) =
            batch.iter().find(|new| taken.contains(&new.label.key()))
        {
            let problem =
                format!("the group has \"{label}\" already: reissue that token, or add an initial");
            return Err(Error::invalid(field, problem));
        }
    }
    Ok(())
}

/// One line, however many tokens. A group's name, like a label, is its operator's business.
async fn log(change: &mut StoreChange, actor: Actor, verb: &str, ids: &[PlayerId]) -> Result<()> {
    let (action, subject, detail) = match ids {
        [id] => (format!("token.{verb}"), id.to_string(), String::new()),
        _ => (format!("group.{verb}"), actor.to_string(), format!("{} tokens", ids.len())),
    };
    Ok(change.log(actor, &action, subject, &detail).await?)
}

fn mint(id: PlayerId) -> PlayerToken {
    PlayerToken::from_random(id.0, rand::random())
}
