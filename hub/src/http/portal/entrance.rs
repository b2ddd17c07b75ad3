//! The pages that need no account, and the ways into one.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    http::{StatusCode, header},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use outpost_portal::{
    Notice,
    model::{Entrance, Welcome},
    pages,
};
use outpost_protocol::Secret;

use super::{
    Portal,
    call::enabled,
    input::{self, Pairs},
    lichess::{Attempt, Lichess},
    refusal::{Refusal, Result},
    views,
    visit::{Body, SESSION_COOKIE, Visit},
};
use crate::{
    ids::OperatorId,
    net::ClientAddress,
    registry::{Name, SESSION_LIFE},
    store::{Pass, PassKind},
};

type Address = Extension<ClientAddress>;

const SIGN_IN: &str = "/portal/sign-in";
const LICHESS_COOKIE: &str = "outpost_lichess";
const LICHESS_PATIENCE: Duration = Duration::from_mins(10);

/// A handler that answers with `$step`'s response, or with a page that explains its refusal.
macro_rules! page {
    ($step:ident $(, $name:ident: $extractor:ty)*) => {
        async |visit: Visit $(, $name: $extractor)*| {
            $step(&visit $(, $name)*).await.unwrap_or_else(|refusal| visit.refuse(&refusal))
        }
    };
}

pub fn router() -> Router<Arc<Portal>> {
    Router::new()
        .route("/portal/", get(page!(home)))
        .route("/portal/privacy", get(async |visit: Visit| visit.show(|_| pages::legal::privacy())))
        .route("/portal/terms", get(async |visit: Visit| visit.show(|_| pages::legal::terms())))
        .route(
            SIGN_IN,
            get(page!(offer_sign_in)).post(page!(sign_in, address: Address, body: Body)),
        )
        .route("/portal/sign-out", post(page!(sign_out, body: Body)))
        .route(
            "/portal/welcome/{code}",
            get(page!(offer_link)).post(page!(use_link, address: Address, body: Body)),
        )
        .route("/portal/welcome/{code}/lichess", get(page!(leave_for_lichess)))
        .route("/portal/lichess", get(page!(leave_for_lichess)))
        .route("/portal/lichess/callback", get(page!(return_from_lichess, address: Address)))
}

async fn home(visit: &Visit) -> Result<Response> {
    let pool = views::pool(&visit.portal).await?;
    Ok(visit.show(|frame| pages::public::home(&pool, frame)))
}

async fn offer_sign_in(visit: &Visit) -> Result<Response> {
    if visit.call.is_ok() {
        return Ok(Redirect::to("/portal/nodes").into_response());
    }
    let entrance = entrance(&visit.portal).await?;
    Ok(visit.show(|frame| pages::entrance::sign_in(&entrance, frame)))
}

async fn sign_in(visit: &Visit, address: Address, body: Body) -> Result<Response> {
    let form = visit.form(body)?;
    match check_password(&visit.portal, address, &form).await {
        Ok(operator) => enter(visit, operator).await,
        Err(refusal) => {
            let entrance = entrance(&visit.portal).await?;
            Ok(visit.show_again(SIGN_IN.into(), form, refusal, |frame| {
                pages::entrance::sign_in(&entrance, frame)
            }))
        }
    }
}

async fn check_password(portal: &Portal, address: Address, form: &Pairs) -> Result<OperatorId> {
    portal.sign_ins_by_address.check(address.0)?;
    let name = input::name("name", form.get("name"))?.key();
    portal.guesses_by_name.check(&name)?;
    let (operator, known) = portal.registry.store().password_of(&name).await?.unzip();
    let matches = portal.passwords.verify(form.get("password"), known.flatten()).await?;
    operator
        .filter(|_| matches)
        .ok_or_else(|| Refusal::invalid("password", "the name or the password is wrong"))
}

async fn sign_out(visit: &Visit, body: Body) -> Result<Response> {
    let call = visit.call.clone()?;
    visit.form(body)?;
    visit.portal.registry.delete_pass(call.actor(), &call.pass).await?;
    let response = Redirect::to(&Notice::SignedOut.added_to("/portal/")).into_response();
    Ok(visit.set_cookie(response, SESSION_COOKIE, "", Duration::ZERO))
}

async fn offer_link(visit: &Visit) -> Result<Response> {
    let welcome = welcome(visit, &link(&visit.portal, &visit.id).await?);
    Ok(visit.show(|frame| pages::entrance::welcome(&welcome, frame)))
}

async fn use_link(visit: &Visit, address: Address, body: Body) -> Result<Response> {
    let form = visit.form(body)?;
    let link = link(&visit.portal, &visit.id).await?;
    match spend_link(&visit.portal, address, &link, &form).await {
        Ok(operator) => enter(visit, operator).await,
        Err(refusal) if refusal.can_be_retried() => {
            let welcome = welcome(visit, &link);
            Ok(visit.show_again(welcome.path.clone(), form, refusal, |frame| {
                pages::entrance::welcome(&welcome, frame)
            }))
        }
        Err(refusal) => Err(refusal),
    }
}

async fn spend_link(
    portal: &Portal,
    address: Address,
    link: &Pass,
    form: &Pairs,
) -> Result<OperatorId> {
    portal.sign_ins_by_address.check(address.0)?;
    let name: Option<Name> =
        link.holder_id.is_none().then(|| input::name("name", form.get("name"))).transpose()?;
    let hash = portal.passwords.hash(form.get("password")).await?;
    Ok(match name {
        Some(name) => portal.registry.join(link, &name, hash).await?,
        None => portal.registry.set_password(link, hash).await?,
    })
}

async fn leave_for_lichess(visit: &Visit) -> Result<Response> {
    let (lichess, origin) = (lichess(visit)?, visit.origin());
    // Lichess sends the browser back to the origin, so the cookie must be set there.
    let is_at_origin = origin.split_once("://").map(|(_, host)| host) == visit.header(header::HOST);
    if !is_at_origin && !visit.address.contains('?') {
        return Ok(Redirect::to(&format!("{origin}{}?moved", visit.address)).into_response());
    }
    if !visit.id.is_empty() {
        link(&visit.portal, &visit.id).await?;
    }
    let (url, Attempt { state, verifier }) = lichess.begin(&origin).map_err(lichess_failed)?;
    let response = Redirect::to(url.as_str()).into_response();
    Ok(visit.set_cookie(
        response,
        LICHESS_COOKIE,
        &format!("{state}.{verifier}.{}", visit.id),
        LICHESS_PATIENCE,
    ))
}

async fn return_from_lichess(visit: &Visit, address: Address) -> Result<Response> {
    let (portal, lichess) = (&visit.portal, lichess(visit)?);
    let (attempt, invitation) = attempt(visit).ok_or_else(|| {
        Refusal::forbidden(
            "this sign-in was not started in this browser, or took over ten minutes: start again",
        )
    })?;
    let forget = |response| visit.set_cookie(response, LICHESS_COOKIE, "", Duration::ZERO);
    if visit.query.get("error") == "access_denied" {
        let start = if invitation.is_empty() {
            SIGN_IN.to_owned()
        } else {
            format!("/portal/welcome/{invitation}")
        };
        return Ok(forget(Redirect::to(&Notice::Cancelled.added_to(&start)).into_response()));
    }
    portal.sign_ins_by_address.check(address.0)?;
    let account = lichess
        .finish(&visit.origin(), attempt, visit.query.get("code"))
        .await
        .map_err(lichess_failed)?;
    let invitation = match invitation {
        "" => None,
        code => Some(link(portal, code).await?).filter(|link| link.kind != PassKind::Reset),
    };
    let operator = portal.registry.enter_by_lichess(&account, invitation.as_ref()).await?;
    let operator = operator.ok_or_else(|| {
        Refusal::forbidden("this hub is by invitation: ask whoever runs it for a link")
    })?;
    enter(visit, operator).await.map(forget)
}

/// The attempt that this browser began and the invitation that it came with, if the state matches.
fn attempt(visit: &Visit) -> Option<(Attempt, &str)> {
    let mut parts = visit.cookie(LICHESS_COOKIE)?.split('.');
    let (state, verifier, invitation) = (parts.next()?, parts.next()?, parts.next()?);
    let is_ours = Secret::new(state) == Secret::new(visit.query.get("state"))
        && invitation.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_ours
        .then(|| (Attempt { state: state.to_owned(), verifier: verifier.to_owned() }, invitation))
}

/// Signs this browser in, with a cookie that nobody can have seen before.
async fn enter(visit: &Visit, id: OperatorId) -> Result<Response> {
    let registry = &visit.portal.registry;
    registry.refresh().await?;
    enabled(registry.directory().operators.get(&id).ok_or_else(|| Refusal::not_found("account"))?)?;
    if let Ok(earlier) = &visit.call {
        registry.delete_pass(earlier.actor(), &earlier.pass).await?;
    }
    let session = registry
        .open_session(id, &browser(visit.header(header::USER_AGENT).unwrap_or_default()))
        .await?;
    let response = Redirect::to("/portal/nodes").into_response();
    Ok(visit.set_cookie(response, SESSION_COOKIE, session.secret.expose(), SESSION_LIFE))
}

async fn entrance(portal: &Portal) -> Result<Entrance> {
    Ok(Entrance {
        lichess: portal.settings.portal.lichess().is_some(),
        sign_up_open: views::sign_up_open(portal).await?,
    })
}

async fn link(portal: &Portal, code: &str) -> Result<Pass> {
    let pass = portal.registry.store().pass(&Secret::new(code)).await?;
    let link = pass.filter(|pass| {
        matches!(pass.kind, PassKind::Invitation | PassKind::Setup | PassKind::Reset)
    });
    link.ok_or_else(|| {
        Refusal::new(
            StatusCode::NOT_FOUND,
            "this link has been used or has expired: ask for a new one",
        )
    })
}

fn welcome(visit: &Visit, link: &Pass) -> Welcome {
    let directory = visit.portal.registry.directory();
    let name =
        |id| directory.operators.get(&id).map(|operator| operator.name.clone()).unwrap_or_default();
    Welcome {
        path: format!("/portal/welcome/{}", visit.id.trim()),
        resets: link.holder_id.map(name),
        admin: link.admin,
        lichess: lichess(visit).is_ok(),
    }
}

fn lichess(visit: &Visit) -> Result<Lichess<'_>> {
    visit.portal.settings.portal.lichess().ok_or_else(|| Refusal::not_found("way to sign in here"))
}

fn lichess_failed(error: anyhow::Error) -> Refusal {
    tracing::warn!("signing in with Lichess failed: {error:#}");
    Refusal::new(
        StatusCode::BAD_GATEWAY,
        "Lichess did not confirm the sign-in: try again in a minute",
    )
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
