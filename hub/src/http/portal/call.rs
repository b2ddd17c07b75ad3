//! Who is asking, and what of theirs they are asking about.

use std::{ops::Deref, str::FromStr, sync::Arc};

use axum::http::{HeaderMap, StatusCode};
use outpost_hub_core::{Directory, NodeEntry, OperatorEntry, TokenEntry};
use outpost_protocol::Secret;

use super::{state::Portal, urls};
use crate::{
    http::error::{ApiError, ApiResult},
    store::{Actor, Grant, GrantKind},
};

/// A request from an operator who is signed in, or has an API key, and is not disabled.
#[derive(Debug, Clone)]
pub struct Call {
    pub portal: Arc<Portal>,
    /// As of this request.
    pub directory: Arc<Directory>,
    pub operator: OperatorEntry,
    /// Their session or key.
    pub grant: Grant,
    /// The `{id}` of the route; empty if it has none.
    pub id: String,
    /// What links in the answer start with.
    pub origin: String,
}

/// A call from an administrator. Only [`Rights::admit`] makes one, so a handler that takes it
/// cannot be reached by anyone else, whatever its route.
#[derive(Debug)]
pub struct AdminCall(Call);

/// What a handler takes as proof that its caller may use it.
pub trait Rights: Sized {
    fn admit(call: Call, is_change: bool) -> ApiResult<Self>;
}

impl Rights for Call {
    fn admit(call: Call, is_change: bool) -> ApiResult<Self> {
        if is_change {
            call.portal.changes_by_operator.check(call.operator.id)?;
        }
        Ok(call)
    }
}

impl Rights for AdminCall {
    fn admit(call: Call, is_change: bool) -> ApiResult<Self> {
        if !call.operator.admin {
            return Err(ApiError::forbidden("this is for the hub's administrators"));
        }
        Call::admit(call, is_change).map(Self)
    }
}

impl Call {
    /// Whoever `secret` lets in, if it is a grant of that kind.
    pub async fn open(
        portal: &Arc<Portal>,
        kind: GrantKind,
        secret: Option<&str>,
        headers: &HeaderMap,
        id: &str,
    ) -> ApiResult<Self> {
        let unknown = || match kind {
            GrantKind::Key => ApiError::new(
                StatusCode::UNAUTHORIZED,
                "send an API key as `Authorization: Bearer KEY`",
            ),
            _ => ApiError::new(StatusCode::UNAUTHORIZED, "sign in first"),
        };
        let secret = Secret::new(secret.ok_or_else(unknown)?);
        let grant = portal.registry.store().grant(&secret).await?;
        let grant = grant.filter(|grant| grant.kind == kind).ok_or_else(unknown)?;
        portal.registry.refresh().await?;
        let directory = portal.registry.directory();
        let operator = grant.holder_id.and_then(|holder| directory.operators.get(&holder));
        let operator = enabled(operator.ok_or_else(unknown)?)?.clone();
        let origin = urls::origin(&portal.settings, headers);
        Ok(Self { portal: portal.clone(), origin, directory, operator, grant, id: id.to_owned() })
    }

    pub fn actor(&self) -> Actor {
        Actor::Operator(self.operator.id)
    }

    pub fn parse_id<Id: FromStr>(&self, what: &str) -> ApiResult<Id> {
        self.id.parse().map_err(|_| ApiError::not_found(what))
    }

    pub fn own_nodes(&self) -> impl Iterator<Item = &NodeEntry> {
        self.directory.nodes.values().filter(|node| node.operator == Some(self.operator.id))
    }

    pub fn own_tokens(&self) -> impl Iterator<Item = &TokenEntry> {
        self.directory.tokens.values().filter(|token| token.operator == self.operator.id)
    }

    /// The node that the route names, if it is the caller's.
    pub fn own_node(&self) -> ApiResult<&NodeEntry> {
        let node = self.directory.nodes.get(&self.parse_id("node")?);
        node.filter(|node| node.operator == Some(self.operator.id))
            .ok_or_else(|| ApiError::not_found("node"))
    }

    /// The token that the route names, if it is the caller's.
    pub fn own_token(&self) -> ApiResult<&TokenEntry> {
        let token = self.directory.tokens.get(&self.parse_id("token")?);
        token
            .filter(|token| token.operator == self.operator.id)
            .ok_or_else(|| ApiError::not_found("token"))
    }
}

impl AdminCall {
    /// The node that the route names, whoever owns it.
    pub fn any_node(&self) -> ApiResult<&NodeEntry> {
        self.directory.nodes.get(&self.parse_id("node")?).ok_or_else(|| ApiError::not_found("node"))
    }

    /// The operator that the route names.
    pub fn any_operator(&self) -> ApiResult<&OperatorEntry> {
        let operator = self.directory.operators.get(&self.parse_id("operator")?);
        operator.ok_or_else(|| ApiError::not_found("operator"))
    }
}

impl Deref for AdminCall {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.0
    }
}

pub fn enabled(operator: &OperatorEntry) -> ApiResult<&OperatorEntry> {
    match operator.disabled {
        true => Err(ApiError::forbidden("an administrator has disabled this account")),
        false => Ok(operator),
    }
}
