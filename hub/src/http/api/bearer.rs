//! Who is calling the public API, and with what query.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
};
use outpost_hub_core::{Caller, Subject};
use outpost_protocol::Secret;
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
        gateway::Access,
        origin,
    },
    net::ClientAddress,
    store::{JobOwner, JobReader},
};

/// Someone who could analyse over the socket, by `Authorization: Bearer` or as a guest.
#[derive(Debug)]
pub struct ApiCaller {
    pub caller: Arc<Caller>,
    pub address: ClientAddress,
    /// None for the guest of a public hub.
    owner: Option<JobOwner>,
}

impl ApiCaller {
    /// Whose its jobs are.
    pub fn owner(&self) -> ApiResult<JobOwner> {
        self.owner.ok_or_else(|| unauthorized("jobs and the library need a player token"))
    }
}

fn unauthorized(cause: impl ToString) -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, cause)
}

impl FromRequestParts<Hub> for ApiCaller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> ApiResult<Self> {
        let address = parts.extensions.get::<ClientAddress>().copied();
        let address = address.ok_or_else(|| unauthorized("the request has no address"))?;
        let access =
            Access::claim(hub, token(parts)?.as_ref(), address).await.ok_or_else(|| {
                let cause = "too many wrong tokens from this address; wait ten minutes";
                ApiError::new(StatusCode::TOO_MANY_REQUESTS, cause)
            })?;
        let caller = access.caller().map_err(|error| unauthorized(error.message))?.clone();
        // As on the socket, another site's page must not spend or read what is a visitor's.
        if !access.has_token() && !origin::is_allowed(&hub.settings, &parts.headers) {
            return Err(unauthorized("a page of another site needs a player token"));
        }
        let owner = match (access.player(), caller.account) {
            (Some(token), Subject::Operator(operator)) => Some(JobOwner::Token(token, operator)),
            _ if access.has_token() => Some(JobOwner::Shared),
            _ => hub.settings.serves_only_this_machine().then_some(JobOwner::Local),
        };
        Ok(Self { caller, address, owner })
    }
}

fn token(parts: &Parts) -> ApiResult<Option<Secret>> {
    let Some(value) = parts.headers.get(header::AUTHORIZATION) else { return Ok(None) };
    match str::from_utf8(value.as_bytes()).ok().and_then(|text| text.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
            Ok(Some(Secret::new(token.trim())))
        }
        _ => Err(unauthorized("Authorization must be `Bearer` and a token")),
    }
}

impl FromRequestParts<Hub> for JobOwner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> ApiResult<Self> {
        ApiCaller::from_request_parts(parts, hub).await?.owner()
    }
}

/// By `?link=KEY` if that is there, and otherwise by token.
impl FromRequestParts<Hub> for JobReader {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> ApiResult<Self> {
        #[derive(Deserialize)]
        struct LinkQuery {
            link: Option<String>,
        }
        match ApiQuery::from_request_parts(parts, hub).await? {
            ApiQuery(LinkQuery { link: Some(key) }) => Ok(Self::Link(key)),
            ApiQuery(_) => JobOwner::from_request_parts(parts, hub).await.map(Self::Owner),
        }
    }
}

/// A query whose refusal names its field.
#[derive(Debug)]
pub struct ApiQuery<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Hub> for ApiQuery<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Hub) -> ApiResult<Self> {
        let query = parts.uri.query().unwrap_or_default().as_bytes();
        serde_path_to_error::deserialize(serde_html_form::Deserializer::from_bytes(query))
            .map(Self)
            .map_err(|error| match error.path().iter().next() {
                Some(field) => ApiError::invalid(&field.to_string(), &error),
                None => ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, error),
            })
    }
}
