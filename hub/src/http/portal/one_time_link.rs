//! The links that create an account or set a password.

use axum::{http::StatusCode, response::Response};
use outpost_hub_core::OperatorId;
use outpost_portal::{model::OneTimeLink, pages};
use outpost_protocol::Secret;

use super::{
    input::{self, FormFields},
    page_request::PageRequest,
    sign_in::start_session,
    state::Portal,
};
use crate::{
    http::error::{ApiError, ApiResult},
    registry::Name,
    store::{Grant, GrantKind},
};

pub async fn show(request: &PageRequest) -> ApiResult<Response> {
    let welcome = welcome(request, &find_link(&request.portal, &request.id).await?).await?;
    Ok(request.show(|context| pages::sign_in::welcome(&welcome, context)))
}

pub async fn submit(request: &PageRequest) -> ApiResult<Response> {
    let form = request.form()?;
    let link = find_link(&request.portal, &request.id).await?;
    match spend_link(request, &link, &form).await {
        Ok(operator) => start_session(request, operator, "").await,
        Err(error) if error.can_be_retried() => {
            let welcome = welcome(request, &link).await?;
            Ok(request.show_again(welcome.path.clone(), form, error, |context| {
                pages::sign_in::welcome(&welcome, context)
            }))
        }
        Err(error) => Err(error),
    }
}

async fn spend_link(
    request: &PageRequest,
    link: &Grant,
    form: &FormFields,
) -> ApiResult<OperatorId> {
    let portal = &request.portal;
    portal.sign_ins_by_address.check(request.client)?;
    let name: Option<Name> =
        link.holder_id.is_none().then(|| input::name("name", form.get("name"))).transpose()?;
    let hash = portal.passwords.hash(request.client, form.get("password")).await?;
    Ok(match name {
        Some(name) => portal.registry.accounts().join(link, &name, hash).await?,
        None => {
            portal.registry.accounts().set_password(link, hash, form.is_ticked("endKeys")).await?
        }
    })
}

pub async fn find_link(portal: &Portal, code: &str) -> ApiResult<Grant> {
    let grant = portal.registry.store().grant(&Secret::new(code)).await?;
    let link = grant.filter(|grant| {
        matches!(grant.kind, GrantKind::Invitation | GrantKind::Setup | GrantKind::Reset)
    });
    link.ok_or_else(|| {
        ApiError::new(
            StatusCode::NOT_FOUND,
            "this link has been used or has expired: ask for a new one",
        )
    })
}

async fn welcome(request: &PageRequest, link: &Grant) -> ApiResult<OneTimeLink> {
    let grants = match link.holder_id {
        Some(holder) => request.portal.registry.store().grants_of(holder).await?,
        None => Vec::new(),
    };
    let directory = request.portal.registry.directory();
    let name =
        |id| directory.operators.get(&id).map(|operator| operator.name.clone()).unwrap_or_default();
    Ok(OneTimeLink {
        api_keys: grants.iter().filter(|grant| grant.kind == GrantKind::Key).count(),
        path: format!("/portal/welcome/{}", request.id.trim()),
        resets: link.holder_id.map(name),
        admin: link.admin,
        lichess: request.portal.settings.portal.lichess_url.is_some(),
    })
}
