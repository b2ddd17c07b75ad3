//! What an operator does with their player tokens.

pub mod request;

use std::collections::HashMap;

use outpost_hub_core::{NodeId, PlayerId, Time, TokenEntry};
use outpost_portal::model::{
    IssuedToken, NodeChoices, Paged, SharedSettings, TokenDetail, TokenState, TokenSummary, Tokens,
};
use outpost_protocol::PlayerToken;
use schemars::JsonSchema;
use serde::Deserialize;
use url::form_urlencoded::byte_serialize;

use self::request::TokenRequest;
use super::{
    call::Call,
    input::NoInput,
    listing::{ListQuery, natural_order},
    urls,
    views::{self, MINUTE_MS, named, timestamp},
};
use crate::{
    clock,
    http::error::{ApiError, ApiResult},
    store::UsageRow,
};

const SHOWN_GROUPS: usize = 12;
const OFFERED_NODES: usize = 20;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TokenQuery {
    #[serde(flatten)]
    list: ListQuery,
    /// Only the tokens of this group.
    group: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Preselection {
    node: Option<String>,
}

pub async fn list(call: Call, query: TokenQuery) -> ApiResult<Tokens> {
    let found = matching(&call, query.group.as_deref(), &query.list);
    let shared = query.group.as_ref().and_then(|_| shared_settings(&call, &found));
    let page = Paged::cut(found, query.list.page(), &query.list.search());
    let ladders = call.portal.registry.store().ladders(call.operator.id).await?;
    Ok(Tokens {
        list: page.with(summaries(&call, &page.items).await?),
        groups: recent_groups(&call),
        ladder: ladders.contains(&query.group),
        group: query.group,
        shared,
    })
}

/// The caller's tokens that a list shows, on all its pages.
pub fn matching<'a>(call: &'a Call, group: Option<&str>, query: &ListQuery) -> Vec<&'a TokenEntry> {
    let wanted =
        call.own_tokens().filter(|token| group.is_none() || token.group.as_deref() == group);
    query.matching(wanted, |token| {
        [token.group.clone().unwrap_or_default(), token.label.clone(), token.id.to_string()]
    })
}

fn shared_settings(call: &Call, tokens: &[&TokenEntry]) -> Option<SharedSettings> {
    let mut in_use = tokens.iter().filter(|token| token.revoked_at.is_none());
    let first = *in_use.next()?;
    let is_alike = |other: &&TokenEntry| {
        let TokenEntry { id, hash, created_at, .. } = *first;
        *first
            == TokenEntry { id, hash, created_at, label: first.label.clone(), ..(*other).clone() }
    };
    Some(SharedSettings {
        alike: in_use.all(is_alike),
        first: summary(call, first, None),
        choices: node_choices(call, &first.nodes),
    })
}

pub async fn show(call: Call, _: NoInput) -> ApiResult<TokenDetail> {
    let entry = call.own_token()?;
    let token =
        summaries(&call, &[entry]).await?.pop().ok_or_else(|| ApiError::not_found("token"))?;
    Ok(TokenDetail {
        days: views::days(&call.portal, "token", &token.id).await?,
        choices: node_choices(&call, &entry.nodes),
        token,
    })
}

/// The nodes to offer a new token. Where there is only one, it starts ticked.
pub async fn choices(call: Call, preselection: Preselection) -> ApiResult<NodeChoices> {
    let chosen = preselection.node.and_then(|id| id.parse().ok());
    let mut choices = node_choices(&call, chosen.as_slice());
    if let [only] = &choices.offered[..] {
        choices.chosen = vec![only.id.clone()];
    }
    Ok(choices)
}

pub async fn add(call: Call, request: TokenRequest) -> ApiResult<IssuedToken> {
    let new = request.validate(call.operator.id, None)?;
    let token = call.portal.registry.tokens().add(call.actor(), &new).await?;
    Ok(issued(&call, &token, new.label.as_str(), new.expires_at))
}

pub async fn update(call: Call, request: TokenRequest) -> ApiResult<()> {
    let entry = call.own_token()?;
    let settings = request.validate(call.operator.id, entry.expires_at)?;
    Ok(call.portal.registry.tokens().update(call.actor(), entry.id, &settings).await?)
}

pub async fn reissue(call: Call, _: NoInput) -> ApiResult<IssuedToken> {
    reissue_all(&call, &[call.own_token()?])
        .await?
        .pop()
        .ok_or_else(|| ApiError::not_found("token"))
}

pub async fn revoke(call: Call, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().revoke(call.actor(), &[call.own_token()?.id]).await?)
}

pub async fn delete(call: Call, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().delete(call.actor(), &[call.own_token()?.id]).await?)
}

pub async fn summaries(call: &Call, tokens: &[&TokenEntry]) -> ApiResult<Vec<TokenSummary>> {
    let ids: Vec<_> = tokens.iter().map(|token| token.id.to_string()).collect();
    let usage = call.portal.registry.store().usage_totals("token", &ids).await?;
    Ok(tokens.iter().zip(&ids).map(|(token, id)| summary(call, token, usage.get(id))).collect())
}

fn summary(call: &Call, token: &TokenEntry, usage: Option<&UsageRow>) -> TokenSummary {
    let nodes = token.nodes.iter().filter_map(|id| call.directory.nodes.get(id));
    TokenSummary {
        id: token.id.to_string(),
        label: token.label.clone(),
        group: token.group.clone(),
        state: state(call, token),
        nodes: nodes
            .filter(|node| node.revoked_at.is_none())
            .map(|node| named(node.id, &node.name))
            .collect(),
        pool: token.pool,
        expires_at: token.expires_at.map(timestamp),
        max_threads: token.max_threads,
        daily_minutes: token.daily_ms.map(|ms| ms.div_ceil(MINUTE_MS)),
        origin: token.origin.clone(),
        created_at: timestamp(token.created_at),
        usage: views::usage(usage),
    }
}

pub fn state(call: &Call, token: &TokenEntry) -> TokenState {
    match token.expires_at {
        _ if token.revoked_at.is_some() => TokenState::Revoked,
        Some(end) if end <= clock::wall() => TokenState::Expired,
        _ if !call.directory.can_be_served(token) => TokenState::Stranded,
        _ => TokenState::Active,
    }
}

pub fn issued(
    call: &Call,
    token: &PlayerToken,
    label: &str,
    expires_at: Option<Time>,
) -> IssuedToken {
    let (origin, secret) = (&call.origin, token.secret().expose());
    let socket = urls::socket_address(origin, "/ws");
    IssuedToken {
        id: token.id().to_string(),
        label: label.to_owned(),
        token: secret.to_owned(),
        expires_at: expires_at.map(timestamp),
        board_link: format!("{origin}/#setup-token={secret}"),
        app_link: format!(
            "daisychess://setup?token={secret}&hub={}",
            byte_serialize(socket.as_bytes()).collect::<String>()
        ),
    }
}

/// Refuses to hand out a secret that would not work.
pub async fn reissue_all(call: &Call, entries: &[&TokenEntry]) -> ApiResult<Vec<IssuedToken>> {
    for token in entries {
        let remedy = match state(call, token) {
            TokenState::Expired => "has expired: set a later last day",
            TokenState::Stranded => "has no node left: choose a node or the pool",
            TokenState::Active | TokenState::Revoked => continue,
        };
        return Err(ApiError::conflict(&format!(
            "the token \"{}\" {remedy} before you reissue",
            token.label
        )));
    }
    let tokens = call.portal.registry.tokens().reissue(call.actor(), &ids(entries)).await?;
    Ok(tokens
        .iter()
        .zip(entries)
        .map(|(token, entry)| issued(call, token, &entry.label, entry.expires_at))
        .collect())
}

pub fn ids(tokens: &[&TokenEntry]) -> Vec<PlayerId> {
    tokens.iter().map(|token| token.id).collect()
}

fn recent_groups(call: &Call) -> Vec<String> {
    let mut latest = HashMap::<&str, Time>::new();
    for token in call.own_tokens() {
        if let Some(group) = &token.group {
            let at = latest.entry(group).or_default();
            *at = token.created_at.max(*at);
        }
    }
    let mut groups: Vec<_> = latest.into_iter().map(|(group, at)| (at, group)).collect();
    groups.sort_unstable();
    groups.into_iter().rev().take(SHOWN_GROUPS).map(|(_, group)| group.to_owned()).collect()
}

/// The `chosen` nodes, and as many of the caller's others as a form has room for.
fn node_choices(call: &Call, chosen: &[NodeId]) -> NodeChoices {
    let built_in = call.directory.nodes.get(&NodeId::built_in());
    let built_in = built_in.filter(|node| call.operator.admin || chosen.contains(&node.id));
    let mut nodes = Vec::from_iter(call.own_nodes().chain(built_in));
    nodes.retain(|node| node.revoked_at.is_none());
    nodes.sort_by_cached_key(|node| {
        (!chosen.contains(&node.id), natural_order(&node.name.to_lowercase()), node.id)
    });
    let offered: Vec<_> = nodes
        .iter()
        .take(OFFERED_NODES.max(chosen.len()))
        .map(|node| named(node.id, &node.name))
        .collect();
    NodeChoices {
        others: nodes.len() - offered.len(),
        offered,
        chosen: chosen.iter().map(ToString::to_string).collect(),
    }
}
