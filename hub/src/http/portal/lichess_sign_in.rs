//! Sends a browser to Lichess, and signs it in when it comes back.

use std::time::Duration;

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use outpost_portal::Notice;
use outpost_protocol::Secret;

use super::{
    cookies,
    lichess::{LichessOAuth, OAuthAttempt},
    one_time_link::find_link,
    page_request::PageRequest,
    sign_in::start_session,
    urls::{self, SIGN_IN},
};
use crate::{
    http::error::{ApiError, ApiResult},
    store::GrantKind,
};

const ATTEMPT_LIFE: Duration = Duration::from_mins(10);

pub async fn begin(request: &PageRequest) -> ApiResult<Response> {
    let (lichess, origin) = (lichess(request)?, request.origin());
    // Lichess sends the browser back to the origin, so the cookie must be set there.
    let is_at_origin =
        origin.split_once("://").map(|(_, host)| host) == request.header(header::HOST);
    if !is_at_origin && !request.query.0.contains_key("moved") {
        let separator = if request.address.contains('?') { '&' } else { '?' };
        let moved = format!("{origin}{}{separator}moved", request.address);
        return Ok(Redirect::to(&moved).into_response());
    }
    let next = hex::encode(urls::own_page(request.query.get("next")).unwrap_or_default());
    if !request.id.is_empty() {
        find_link(&request.portal, &request.id).await?;
    }
    let (url, OAuthAttempt { state, verifier }) = lichess.begin(&origin).map_err(lichess_failed)?;
    let response = Redirect::to(url.as_str()).into_response();
    Ok(request.cookies.set(
        response,
        cookies::LICHESS,
        &format!("{state}.{verifier}.{}.{next}", request.id),
        ATTEMPT_LIFE,
    ))
}

pub async fn finish(request: &PageRequest) -> ApiResult<Response> {
    let (portal, lichess) = (&request.portal, lichess(request)?);
    let (attempt, invitation, next) = attempt(request).ok_or_else(|| {
        ApiError::forbidden(
            "this sign-in was not started in this browser, or took over ten minutes: start again",
        )
    })?;
    let forget = |response| request.cookies.remove(response, cookies::LICHESS);
    if request.query.get("error") == "access_denied" {
        let start = if invitation.is_empty() {
            urls::leading_to(SIGN_IN, &next)
        } else {
            format!("/portal/welcome/{invitation}")
        };
        return Ok(forget(Redirect::to(&Notice::Cancelled.added_to(&start)).into_response()));
    }
    portal.sign_ins_by_address.check(request.client)?;
    let account = lichess
        .finish(&request.origin(), attempt, request.query.get("code"))
        .await
        .map_err(lichess_failed)?;
    let invitation = match invitation {
        "" => None,
        code => Some(find_link(portal, code).await?).filter(|link| link.kind != GrantKind::Reset),
    };
    let operator =
        portal.registry.accounts().sign_in_by_lichess(&account, invitation.as_ref()).await?;
    let operator = operator.ok_or_else(|| {
        ApiError::forbidden("this hub is by invitation: ask whoever runs it for a link")
    })?;
    start_session(request, operator, &next).await.map(forget)
}

/// The attempt that this browser began, its invitation and the page to follow, if the state matches.
fn attempt(request: &PageRequest) -> Option<(OAuthAttempt, &str, String)> {
    let mut parts = request.cookies.get(cookies::LICHESS)?.split('.');
    let (state, verifier, invitation) = (parts.next()?, parts.next()?, parts.next()?);
    let next = hex::decode(parts.next().unwrap_or_default()).ok()?;
    let next = String::from_utf8(next).ok()?;
    let is_ours = Secret::new(state) == Secret::new(request.query.get("state"))
        && invitation.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_ours.then(|| {
        (OAuthAttempt { state: state.to_owned(), verifier: verifier.to_owned() }, invitation, next)
    })
}

fn lichess(request: &PageRequest) -> ApiResult<LichessOAuth<'_>> {
    LichessOAuth::configured(&request.portal.settings.portal)
        .ok_or_else(|| ApiError::not_found("way to sign in here"))
}

fn lichess_failed(error: anyhow::Error) -> ApiError {
    tracing::warn!("signing in with Lichess failed: {error:#}");
    ApiError::new(
        StatusCode::BAD_GATEWAY,
        "Lichess did not confirm the sign-in: try again in a minute",
    )
}
