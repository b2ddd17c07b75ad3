//! Signing in with a password, and signing out.

use axum::{
    http::header,
    response::{IntoResponse, Redirect, Response},
};
use outpost_hub_core::OperatorId;
use outpost_portal::{Notice, model::SignInOptions, pages};

use super::{
    call::enabled,
    cookies,
    input::{self, FormFields},
    page_request::PageRequest,
    state::Portal,
    urls::{self, SIGN_IN, START},
    views,
};
use crate::{
    http::error::{ApiError, ApiResult},
    registry::SESSION_LIFE,
};

pub async fn show(request: &PageRequest) -> ApiResult<Response> {
    let next = request.query.get("next");
    if request.call.is_ok() {
        return Ok(onward(next));
    }
    let options = options(&request.portal, next).await?;
    Ok(request.show(|context| pages::sign_in::form(&options, context)))
}

pub async fn submit(request: &PageRequest) -> ApiResult<Response> {
    let form = request.form()?;
    match check_password(request, &form).await {
        Ok(operator) => start_session(request, operator, form.get("next")).await,
        Err(error) => {
            let options = options(&request.portal, form.get("next")).await?;
            Ok(request.show_again(SIGN_IN.into(), form, error, |context| {
                pages::sign_in::form(&options, context)
            }))
        }
    }
}

async fn check_password(request: &PageRequest, form: &FormFields) -> ApiResult<OperatorId> {
    let portal = &request.portal;
    portal.sign_ins_by_address.check(request.client)?;
    let name = input::name("name", form.get("name"))?.key();
    portal.guesses_by_name.check(&name)?;
    let (operator, known) = portal.registry.store().password_of(&name).await?.unzip();
    let matches =
        portal.passwords.verify(request.client, form.get("password"), known.flatten()).await?;
    operator
        .filter(|_| matches)
        .ok_or_else(|| ApiError::invalid("password", "the name or the password is wrong"))
}

pub async fn sign_out(request: &PageRequest) -> ApiResult<Response> {
    let call = request.call.clone()?;
    request.form()?;
    request.portal.registry.grants().delete(call.actor(), &call.grant).await?;
    let response = Redirect::to(&Notice::SignedOut.added_to("/portal/")).into_response();
    Ok(request.cookies.remove(response, cookies::SESSION))
}

/// Signs this browser in, with a cookie that nobody can have seen before, and sends it to `next`.
pub async fn start_session(
    request: &PageRequest,
    id: OperatorId,
    next: &str,
) -> ApiResult<Response> {
    let registry = &request.portal.registry;
    registry.refresh().await?;
    enabled(
        registry.directory().operators.get(&id).ok_or_else(|| ApiError::not_found("account"))?,
    )?;
    if let Ok(earlier) = &request.call {
        registry.grants().delete(earlier.actor(), &earlier.grant).await?;
    }
    let session = registry
        .grants()
        .open_session(id, &browser(request.header(header::USER_AGENT).unwrap_or_default()))
        .await?;
    Ok(request.cookies.set(onward(next), cookies::SESSION, session.secret.expose(), SESSION_LIFE))
}

fn onward(next: &str) -> Response {
    Redirect::to(urls::own_page(next).unwrap_or(START)).into_response()
}

async fn options(portal: &Portal, next: &str) -> ApiResult<SignInOptions> {
    Ok(SignInOptions {
        next: urls::own_page(next).unwrap_or_default().to_owned(),
        lichess: portal.settings.portal.lichess_url.is_some(),
        sign_up_open: views::sign_up_open(portal).await?,
    })
}

/// Enough for someone to tell their own browsers apart, and too little to identify one.
fn browser(user_agent: &str) -> String {
    let first = |marks: &[(&str, &'static str)]| {
        marks.iter().find(|(mark, _)| user_agent.contains(mark)).map(|&(_, name)| name)
    };
    let program = first(&[
        ("Edg/", "Edge"),
        ("Firefox/", "Firefox"),
        ("Chrome/", "Chrome"),
        ("Safari/", "Safari"),
    ]);
    let system = first(&[
        ("Android", "Android"),
        ("like Mac", "iOS"),
        ("Windows", "Windows"),
        ("Mac", "macOS"),
        ("Linux", "Linux"),
    ]);
    let program = program.unwrap_or("A browser");
    system.map_or_else(|| program.to_owned(), |system| format!("{program} on {system}"))
}
