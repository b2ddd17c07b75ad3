//! What an operator does with their own account.

use outpost_hub_core::GuestId;
use outpost_portal::model::{AccountDetail, ApiKey, Export, IssuedKey, SignIn, UsageRecord};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    call::Call,
    input::{self, NoInput},
    jobs, nodes, tokens,
    urls::API,
    views::{self, timestamp},
};
use crate::{
    http::error::{ApiError, ApiResult},
    net::ClientAddress,
    store::{Grant, GrantKind, UsageRow},
};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasswordChange {
    /// Your password, if you have one.
    current: Option<String>,
    /// The new one: 10 to 256 characters.
    password: String,
    /// Whether to delete your API keys too, but for the one that makes this request.
    #[serde(default)]
    end_keys: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct KeyRequest {
    /// What it is for: 1 to 64 characters.
    #[schemars(length(min = 1, max = 64))]
    label: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Confirmation {
    /// Your own name.
    name: String,
}

pub async fn show(call: Call, _: NoInput) -> ApiResult<AccountDetail> {
    let store = call.portal.registry.store();
    let (credentials, grants) =
        (store.credentials(call.operator.id).await?, store.grants_of(call.operator.id).await?);
    let of_kind = |kind| grants.iter().filter(move |grant| grant.kind == kind);
    let sign_in = |grant: &Grant| SignIn {
        id: grant.id.clone(),
        browser: grant.label.clone(),
        created_at: timestamp(grant.created_at),
        current: grant.id == call.grant.id,
    };
    let key = |grant: &Grant| ApiKey {
        id: grant.id.clone(),
        label: grant.label.clone(),
        created_at: timestamp(grant.created_at),
    };
    Ok(AccountDetail {
        operator: views::operator(&call.directory, &call.operator),
        budget: views::budget(&call.portal, &call.operator),
        lichess: credentials.lichess_id,
        has_password: credentials.password_hash.is_some(),
        sign_ins: of_kind(GrantKind::Session).map(sign_in).collect(),
        api_keys: of_kind(GrantKind::Key).map(key).collect(),
    })
}

pub async fn export(call: Call, _: NoInput) -> ApiResult<Export> {
    let (store, id) = (call.portal.registry.store(), call.operator.id);
    let (mut own_nodes, mut own_tokens) =
        (Vec::from_iter(call.own_nodes()), Vec::from_iter(call.own_tokens()));
    own_nodes.sort_by_key(|node| (node.created_at, node.id));
    own_tokens.sort_by_key(|token| (token.created_at, token.id));
    let record = |row: UsageRow| UsageRecord {
        day: views::daily(row.day, Some(&row)),
        subject: row.subject,
    };
    let log = store.log_of(id).await?;
    Ok(Export {
        account: show(call.clone(), NoInput {}).await?,
        nodes: nodes::summaries(&call, &own_nodes).await?,
        tokens: tokens::summaries(&call, &own_tokens).await?,
        jobs: jobs::own(&call).await?,
        usage: store.usage_of(id).await?.into_iter().map(record).collect(),
        convictions: views::convictions(&call.portal, id, u64::MAX).await?,
        log: log.into_iter().map(|row| views::log_entry(&call.directory, row)).collect(),
    })
}

pub async fn set_password(call: Call, change: PasswordChange) -> ApiResult<()> {
    let portal = &call.portal;
    portal.guesses_by_name.check(call.operator.name.to_lowercase())?;
    // Someone who has signed in takes turns by account.
    let asker = ClientAddress(GuestId(call.operator.id.0));
    let known = portal.registry.store().credentials(call.operator.id).await?.password_hash;
    if known.is_some()
        && !portal.passwords.verify(asker, &change.current.unwrap_or_default(), known).await?
    {
        return Err(ApiError::invalid("current", "this is not your password"));
    }
    portal
        .registry
        .accounts()
        .set_password(
            &call.grant,
            portal.passwords.hash(asker, &change.password).await?,
            change.end_keys,
        )
        .await?;
    Ok(())
}

pub async fn add_key(call: Call, request: KeyRequest) -> ApiResult<IssuedKey> {
    let label = input::name("label", &request.label)?;
    let issued =
        call.portal.registry.grants().add_key(call.actor(), call.operator.id, &label).await?;
    let api_url = format!("{}{API}", call.origin);
    Ok(IssuedKey { id: issued.grant.id, key: issued.secret.expose().to_owned(), api_url })
}

pub async fn delete_key(call: Call, _: NoInput) -> ApiResult<()> {
    delete_grant(&call, GrantKind::Key).await
}

pub async fn sign_out(call: Call, _: NoInput) -> ApiResult<()> {
    delete_grant(&call, GrantKind::Session).await
}

pub async fn delete(call: Call, confirmation: Confirmation) -> ApiResult<()> {
    if input::name("name", &confirmation.name)?.key() != call.operator.name.to_lowercase() {
        return Err(ApiError::invalid("name", "this is not your name"));
    }
    let mut others = call.directory.operators.values().filter(|other| other.id != call.operator.id);
    let is_alone = others.clone().next().is_none();
    if call.operator.admin && !is_alone && !others.any(|other| other.admin && !other.disabled) {
        return Err(ApiError::invalid(
            "name",
            "you are the only administrator: promote someone else first",
        ));
    }
    Ok(call.portal.registry.accounts().delete(call.operator.id).await?)
}

async fn delete_grant(call: &Call, kind: GrantKind) -> ApiResult<()> {
    let grants = call.portal.registry.store().grants_of(call.operator.id).await?;
    let grant = grants.iter().find(|grant| grant.kind == kind && grant.id == call.id);
    let grant = grant.ok_or_else(|| ApiError::not_found(kind.as_str()))?;
    Ok(call.portal.registry.grants().delete(call.actor(), grant).await?)
}
