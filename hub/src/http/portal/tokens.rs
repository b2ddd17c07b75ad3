//! What an operator does with their player tokens.

mod request;

use std::collections::HashMap;

use outpost_hub_core::{NodeId, PlayerId, Time, TokenEntry};
use outpost_portal::model::{
    IssuedToken, IssuedTokens, NodeChoices, TokenDetail, TokenState, TokenSummary, Tokens,
};
use outpost_protocol::PlayerToken;
use schemars::JsonSchema;
use serde::Deserialize;
use url::form_urlencoded::byte_serialize;

use self::request::{GroupRequest, TokenRequest};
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
    store::{NewToken, UsageRow},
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

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Group {
    /// The group's name.
    group: String,
}

pub async fn list(call: Call, query: TokenQuery) -> ApiResult<Tokens> {
    let wanted =
        call.own_tokens().filter(|token| query.group.is_none() || token.group == query.group);
    let page = query.list.cut(wanted, |token| {
        [token.group.clone().unwrap_or_default(), token.label.clone(), token.id.to_string()]
    });
    Ok(Tokens {
        list: page.with(summaries(&call, &page.items).await?),
        groups: recent_groups(&call),
        group: query.group,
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

pub async fn add_group(call: Call, request: GroupRequest) -> ApiResult<IssuedTokens> {
    let (group, news) = request.validate(call.operator.id)?;
    let tokens = call.portal.registry.tokens().add_many(call.actor(), &news).await?;
    let issue =
        |(token, new): (_, &NewToken)| issued(&call, token, new.label.as_str(), new.expires_at);
    Ok(IssuedTokens {
        group: group.to_string(),
        tokens: tokens.iter().zip(&news).map(issue).collect(),
    })
}

pub async fn reissue_group(call: Call, Group { group }: Group) -> ApiResult<IssuedTokens> {
    let mut members = members(&call, &group)?;
    members.retain(|token| token.revoked_at.is_none());
    if !(1..=request::MAX_NAMES).contains(&members.len()) {
        let limit = request::MAX_NAMES;
        return Err(ApiError::conflict(&format!(
            "a group can be reissued if it has 1 to {limit} tokens that are not revoked"
        )));
    }
    members.sort_by_cached_key(|token| natural_order(&token.label.to_lowercase()));
    Ok(IssuedTokens { tokens: reissue_all(&call, &members).await?, group })
}

pub async fn revoke_group(call: Call, Group { group }: Group) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().revoke(call.actor(), &ids(&members(&call, &group)?)).await?)
}

pub async fn delete_group(call: Call, Group { group }: Group) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().delete(call.actor(), &ids(&members(&call, &group)?)).await?)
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
        state: match token.expires_at {
            _ if token.revoked_at.is_some() => TokenState::Revoked,
            Some(end) if end <= clock::wall() => TokenState::Expired,
            _ => TokenState::Active,
        },
        nodes: nodes
            .filter(|node| node.revoked_at.is_none())
            .map(|node| named(node.id, &node.name))
            .collect(),
        pool: token.pool,
        expires_at: token.expires_at.map(timestamp),
        max_threads: token.max_threads,
        daily_minutes: token.daily_ms.map(|ms| ms.div_ceil(MINUTE_MS)),
        created_at: timestamp(token.created_at),
        usage: views::usage(usage),
    }
}

fn issued(call: &Call, token: &PlayerToken, label: &str, expires_at: Option<Time>) -> IssuedToken {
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

async fn reissue_all(call: &Call, entries: &[&TokenEntry]) -> ApiResult<Vec<IssuedToken>> {
    let tokens = call.portal.registry.tokens().reissue(call.actor(), &ids(entries)).await?;
    Ok(tokens
        .iter()
        .zip(entries)
        .map(|(token, entry)| issued(call, token, &entry.label, entry.expires_at))
        .collect())
}

fn members<'a>(call: &'a Call, group: &str) -> ApiResult<Vec<&'a TokenEntry>> {
    let members: Vec<_> =
        call.own_tokens().filter(|token| token.group.as_deref() == Some(group)).collect();
    if members.is_empty() { Err(ApiError::not_found("group")) } else { Ok(members) }
}

fn ids(tokens: &[&TokenEntry]) -> Vec<PlayerId> {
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
    let mut nodes: Vec<_> = call.own_nodes().filter(|node| node.revoked_at.is_none()).collect();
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
