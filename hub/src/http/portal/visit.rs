//! A browser's request: its cookies, its proof against CSRF, and the page that answers it.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Bytes,
    extract::{FromRequestParts, Path, rejection::BytesRejection},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Redirect, Response},
};
use outpost_portal::{Frame, Page, Rejection, Viewer, pages};
use outpost_protocol::Secret;
use serde::{Deserialize, de::value::StrDeserializer};

use super::{
    Portal,
    call::Call,
    input::Pairs,
    refusal::{Refusal, Result},
    site,
};
use crate::{
    registry::{SESSION_LIFE, random_secret},
    store::PassKind,
};

pub const SESSION_COOKIE: &str = "outpost_session";

/// A request's body, which may have been too large.
pub type Body = std::result::Result<Bytes, BytesRejection>;

pub struct Visit {
    pub portal: Arc<Portal>,
    /// Who is signed in, or why nobody is.
    pub call: Result<Call>,
    /// The `{id}` of the route; empty if it has none.
    pub id: String,
    pub query: Pairs,
    /// What the page calls its own address.
    pub address: String,
    headers: HeaderMap,
    /// The session cookie. A stranger gets one that is not stored, for their form to be tied to.
    session: String,
}

impl FromRequestParts<Arc<Portal>> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        portal: &Arc<Portal>,
    ) -> std::result::Result<Self, Infallible> {
        let id = route_id(parts).await;
        let session = cookie(portal, &parts.headers, SESSION_COOKIE);
        Ok(Self {
            portal: portal.clone(),
            call: Call::open(portal, PassKind::Session, session, &parts.headers, &id).await,
            id,
            query: Pairs::parse(parts.uri.query().unwrap_or_default()),
            address: parts.uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
            session: session.map_or_else(random_secret, str::to_owned),
            headers: parts.headers.clone(),
        })
    }
}

impl Visit {
    pub fn header(&self, name: HeaderName) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    pub fn origin(&self) -> String {
        site::origin(&self.portal.settings, &self.headers)
    }

    pub fn cookie(&self, name: &str) -> Option<&str> {
        cookie(&self.portal, &self.headers, name)
    }

    /// The form in `body`, if one of this browser's own pages sent it.
    pub fn form(&self, body: Body) -> Result<Pairs> {
        let form = Pairs::parse(body?);
        let is_ours = |origin: &str| {
            origin == self.origin()
                || origin.split_once("://").map(|(_, host)| host) == self.header(header::HOST)
        };
        if self.header(header::ORIGIN).is_none_or(is_ours)
            && Secret::new(form.get("csrf")) == Secret::new(&self.csrf())
        {
            Ok(form)
        } else {
            Err(Refusal::forbidden(
                "this form is out of date, or cookies are off: go back, reload the page and try again",
            ))
        }
    }

    pub fn show(&self, paint: impl FnOnce(&Frame) -> Page) -> Response {
        self.render(StatusCode::OK, None, paint)
    }

    /// Shows a form again with what was typed in it and what is wrong.
    pub fn show_again(
        &self,
        action: String,
        form: Pairs,
        refusal: Refusal,
        paint: impl FnOnce(&Frame) -> Page,
    ) -> Response {
        self.render(
            refusal.status,
            Some(Rejection { action, values: form.0, problem: refusal.problem }),
            paint,
        )
    }

    pub fn refuse(&self, refusal: &Refusal) -> Response {
        let title = match refusal.status {
            StatusCode::UNAUTHORIZED => return Redirect::to("/portal/sign-in").into_response(),
            StatusCode::FORBIDDEN => "Not allowed",
            StatusCode::NOT_FOUND => "Not found",
            _ => "That did not work",
        };
        self.render(refusal.status, None, |frame| {
            pages::public::failure(title, &refusal.problem.error, frame)
        })
    }

    /// Adds a cookie to `response`; a `life` of zero removes it.
    pub fn set_cookie(
        &self,
        mut response: Response,
        name: &str,
        value: &str,
        life: Duration,
    ) -> Response {
        let (name, seconds) = (cookie_name(&self.portal, name), life.as_secs());
        let secure = if site::is_https(&self.portal.settings) { "; Secure" } else { "" };
        let cookie =
            format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
        if let Ok(cookie) = HeaderValue::try_from(cookie) {
            response.headers_mut().append(header::SET_COOKIE, cookie);
        }
        response
    }

    fn render(
        &self,
        status: StatusCode,
        rejection: Option<Rejection>,
        paint: impl FnOnce(&Frame) -> Page,
    ) -> Response {
        let operator = self.call.as_ref().ok().map(|call| &call.operator);
        let notice = StrDeserializer::<serde::de::value::Error>::new(self.query.get("notice"));
        let frame = Frame {
            viewer: operator
                .map(|operator| Viewer { name: operator.name.clone(), admin: operator.admin }),
            csrf: self.csrf(),
            address: self.address.clone(),
            notice: Deserialize::deserialize(notice).ok(),
            rejection,
            ..Frame::default()
        };
        let html = paint(&frame).render(&frame);
        let needs_cookie = self.cookie(SESSION_COOKIE).is_none() && html.contains(&frame.csrf);
        let response = (status, Html(html)).into_response();
        if needs_cookie {
            self.set_cookie(response, SESSION_COOKIE, &self.session, SESSION_LIFE)
        } else {
            response
        }
    }

    /// Known only to whoever holds the cookie, and of no use in its place.
    fn csrf(&self) -> String {
        hex::encode(Secret::new(&format!("csrf:{}", self.session)).hash())
    }
}

/// The one parameter of the route; empty if it has none.
pub async fn route_id(parts: &mut Parts) -> String {
    Path::from_request_parts(parts, &()).await.map(|Path(id)| id).unwrap_or_default()
}

/// Under https the prefix keeps a neighbouring host from planting the cookie.
fn cookie_name(portal: &Portal, name: &str) -> String {
    if site::is_https(&portal.settings) { format!("__Host-{name}") } else { name.to_owned() }
}

fn cookie<'a>(portal: &Portal, headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let prefix = format!("{}=", cookie_name(portal, name));
    // As bytes, since another program's cookie on this host may not be text.
    let cookies = headers
        .get_all(header::COOKIE)
        .into_iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut values =
        cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(&prefix));
    values.find(|value| !value.is_empty())
}
