//! A browser's request: its cookies, its proof against CSRF, and the page that answers it.

use std::sync::Arc;

use axum::{
    Extension, RequestExt,
    body::Bytes,
    extract::{FromRequest, Request, rejection::ExtensionRejection},
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    response::{Html, IntoResponse, Redirect, Response},
};
use outpost_portal::{
    Language, Page, PageContext, RejectedForm, Viewer,
    pages::public::{FailureKind, failure},
};
use outpost_protocol::Secret;
use serde::{Deserialize, de::value::StrDeserializer};

use super::{
    call::Call,
    cookies::{self, Cookies},
    input::{self, FormFields},
    state::Portal,
    urls,
};
use crate::{
    http::error::{ApiError, ApiResult},
    net::ClientAddress,
    registry::{SESSION_LIFE, random_secret},
    store::GrantKind,
};

pub struct PageRequest {
    pub portal: Arc<Portal>,
    pub client: ClientAddress,
    /// Who is signed in, or why nobody is.
    pub call: ApiResult<Call>,
    /// The `{id}` of the route; empty if it has none.
    pub id: String,
    pub query: FormFields,
    pub cookies: Cookies,
    /// What the page calls its own address.
    pub address: String,
    pub is_form: bool,
    /// Why its form cannot be carried out now, whatever is in it.
    pub obstacle: Option<ApiError>,
    headers: HeaderMap,
    body: ApiResult<Bytes>,
    /// The session cookie. A stranger gets one that is not stored, for their form to be tied to.
    session: String,
}

impl FromRequest<Arc<Portal>> for PageRequest {
    type Rejection = ExtensionRejection;

    async fn from_request(
        mut request: Request,
        portal: &Arc<Portal>,
    ) -> Result<Self, ExtensionRejection> {
        let Extension(client) = request.extract_parts().await?;
        let (parts, id, body) = input::split(request).await;
        let cookies = Cookies::read(&parts.headers, urls::is_https(&portal.settings));
        let session = cookies.get(cookies::SESSION);
        Ok(Self {
            portal: portal.clone(),
            client,
            call: Call::open(portal, GrantKind::Session, session, &parts.headers, &id).await,
            id,
            query: FormFields::of_query(&parts.uri),
            address: parts.uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
            session: session.map_or_else(random_secret, str::to_owned),
            cookies,
            is_form: parts.method == Method::POST,
            obstacle: None,
            headers: parts.headers,
            body,
        })
    }
}

impl PageRequest {
    pub fn header(&self, name: HeaderName) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    pub fn origin(&self) -> String {
        urls::origin(&self.portal.settings, &self.headers)
    }

    pub fn body(&self) -> ApiResult<Bytes> {
        self.body.clone()
    }

    /// What is in the body, whoever sent it.
    pub fn fields(&self) -> FormFields {
        FormFields::parse(&self.body().unwrap_or_default())
    }

    /// False if the browser says that another site sent it.
    pub fn is_from_here(&self) -> bool {
        self.header(header::ORIGIN).is_none_or(|origin| {
            origin == self.origin()
                || origin.split_once("://").map(|(_, host)| host) == self.header(header::HOST)
        })
    }

    /// The form in the body, if it may be carried out.
    pub fn form(&self) -> ApiResult<FormFields> {
        let form = self.own_form()?;
        self.obstacle.clone().map_or(Ok(form), Err)
    }

    /// The form in the body, if one of this browser's own pages sent it.
    pub fn own_form(&self) -> ApiResult<FormFields> {
        let form = FormFields::parse(&self.body()?);
        if self.is_from_here() && Secret::new(form.get("csrf")) == Secret::new(&self.csrf()) {
            Ok(form)
        } else {
            Err(ApiError::forbidden(
                "this form is out of date, or cookies are off: go back, reload the page and try again",
            ))
        }
    }

    pub fn show(&self, page: impl FnOnce(&PageContext) -> Page) -> Response {
        self.render(StatusCode::OK, None, page)
    }

    /// Shows a form again with what was typed in it and what is wrong.
    pub fn show_again(
        &self,
        action: String,
        form: FormFields,
        error: ApiError,
        page: impl FnOnce(&PageContext) -> Page,
    ) -> Response {
        self.render(
            error.status,
            Some(RejectedForm { action, values: form.0, problem: error.body }),
            page,
        )
    }

    pub fn refuse(&self, error: &ApiError) -> Response {
        let kind = match error.status {
            StatusCode::UNAUTHORIZED => {
                let form = self.fields();
                let asked_for = if self.is_form { form.get("from") } else { &self.address };
                return Redirect::to(&urls::leading_to(urls::SIGN_IN, asked_for)).into_response();
            }
            StatusCode::FORBIDDEN => FailureKind::Forbidden,
            StatusCode::NOT_FOUND if self.is_form => FailureKind::Gone,
            StatusCode::NOT_FOUND => FailureKind::NotFound,
            _ => FailureKind::Other,
        };
        self.render(error.status, None, |context| failure(kind, &error.body.error, context))
    }

    fn render(
        &self,
        status: StatusCode,
        rejection: Option<RejectedForm>,
        page: impl FnOnce(&PageContext) -> Page,
    ) -> Response {
        let operator = self.call.as_ref().ok().map(|call| &call.operator);
        let notice = StrDeserializer::<serde::de::value::Error>::new(self.query.get("notice"));
        let context = PageContext {
            viewer: operator
                .map(|operator| Viewer { name: operator.name.clone(), admin: operator.admin }),
            csrf: self.csrf(),
            once: random_secret(),
            address: self.address.clone(),
            notice: Deserialize::deserialize(notice).ok(),
            rejection,
            ..PageContext::default()
        };
        let chosen = self.cookies.language().unwrap_or_default();
        let accepted = self.header(header::ACCEPT_LANGUAGE).unwrap_or_default();
        let html = Language::wanted(chosen, accepted).apply(|| page(&context).render(&context));
        let needs_cookie =
            self.cookies.get(cookies::SESSION).is_none() && html.contains(&context.csrf);
        let response = (status, Html(html)).into_response();
        if needs_cookie {
            self.cookies.set(response, cookies::SESSION, &self.session, SESSION_LIFE)
        } else {
            response
        }
    }

    /// Known only to whoever holds the cookie, and of no use in its place.
    fn csrf(&self) -> String {
        hex::encode(Secret::new(&format!("csrf:{}", self.session)).hash())
    }
}
