//! Who is asking, and what of theirs they are asking about.

use std::{str::FromStr, sync::Arc};

use axum::http::{HeaderMap, StatusCode};
use outpost_protocol::Secret;

use super::{
    Portal,
    refusal::{Refusal, Result},
    site,
};
use crate::{
    directory::{Directory, NodeEntry, OperatorEntry, TokenEntry},
    store::{Actor, Pass, PassKind},
};

/// A request from an operator who is signed in, or has an API key, and is not disabled.
#[derive(Debug, Clone)]
pub struct Call {
    pub portal: Arc<Portal>,
    /// As of this request.
    pub directory: Arc<Directory>,
    pub operator: OperatorEntry,
    /// Their session or key.
    pub pass: Pass,
    /// The `{id}` of the route; empty if it has none.
    pub id: String,
    /// What links in the answer start with.
    pub origin: String,
}

impl Call {
    /// Whoever `secret` lets in, if it is a pass of that kind.
    pub async fn open(
        portal: &Arc<Portal>,
        kind: PassKind,
        secret: Option<&str>,
        headers: &HeaderMap,
        id: &str,
    ) -> Result<Self> {
        let stranger = || match kind {
            PassKind::Key => Refusal::new(
                StatusCode::UNAUTHORIZED,
                "send an API key as `Authorization: Bearer KEY`",
            ),
            _ => Refusal::new(StatusCode::UNAUTHORIZED, "sign in first"),
        };
        let secret = Secret::new(secret.ok_or_else(stranger)?);
        let pass = portal.registry.store().pass(&secret).await?;
        let pass = pass.filter(|pass| pass.kind == kind).ok_or_else(stranger)?;
        portal.registry.refresh().await?;
        let directory = portal.registry.directory();
        let operator = pass.holder_id.and_then(|holder| directory.operators.get(&holder));
        let operator = enabled(operator.ok_or_else(stranger)?)?.clone();
        let origin = site::origin(&portal.settings, headers);
        Ok(Self { portal: portal.clone(), origin, directory, operator, pass, id: id.to_owned() })
    }

    /// Lets the call through to `path`; everything under `/admin` is for administrators.
    pub fn admit(self, path: &str, is_change: bool) -> Result<Self> {
        if path.starts_with("/admin") && !self.operator.admin {
            return Err(Refusal::forbidden("this is for the hub's administrators"));
        }
        if is_change {
            self.portal.changes_by_operator.check(self.operator.id)?;
        }
        Ok(self)
    }

    pub fn actor(&self) -> Actor {
        Actor::Operator(self.operator.id)
    }

    pub fn parse_id<Id: FromStr>(&self, what: &str) -> Result<Id> {
        self.id.parse().map_err(|_| Refusal::not_found(what))
    }

    pub fn own_nodes(&self) -> impl Iterator<Item = &NodeEntry> {
        self.directory.nodes.values().filter(|node| node.operator == Some(self.operator.id))
    }

    pub fn own_tokens(&self) -> impl Iterator<Item = &TokenEntry> {
        self.directory.tokens.values().filter(|token| token.operator == self.operator.id)
    }

    /// The node that the route names, whoever owns it.
    pub fn any_node(&self) -> Result<&NodeEntry> {
        self.directory.nodes.get(&self.parse_id("node")?).ok_or_else(|| Refusal::not_found("node"))
    }

    /// The node that the route names, if it is the caller's.
    pub fn own_node(&self) -> Result<&NodeEntry> {
        let node = Some(self.any_node()?).filter(|node| node.operator == Some(self.operator.id));
        node.ok_or_else(|| Refusal::not_found("node"))
    }

    /// The token that the route names, if it is the caller's.
    pub fn own_token(&self) -> Result<&TokenEntry> {
        let token = self.directory.tokens.get(&self.parse_id("token")?);
        token
            .filter(|token| token.operator == self.operator.id)
            .ok_or_else(|| Refusal::not_found("token"))
    }
}

pub fn enabled(operator: &OperatorEntry) -> Result<&OperatorEntry> {
    match operator.disabled {
        true => Err(Refusal::forbidden("an administrator has disabled this account")),
        false => Ok(operator),
    }
}
