//! Who is calling the public API.

use std::{future::pending, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
};
use outpost_hub_core::{Caller, Subject};
use outpost_protocol::Secret;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::timeout;

use super::input::ApiQuery;
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
        gateway::Access,
        origin,
    },
    net::{AddressPermit, ClientAddress},
    store::{JobOwner, JobReader},
};

/// Someone who could analyse over the socket, by `Authorization: Bearer` or as a guest.
#[derive(Debug)]
pub struct ApiCaller {
    pub caller: Arc<Caller>,
    pub address: ClientAddress,
    access: Access,
    /// The origin of the page that calls.
    page: Option<String>,
    /// None for the guest of a public hub.
    owner: Option<JobOwner>,
}

impl ApiCaller {
    /// Whose its jobs are.
    pub fn owner(&self) -> ApiResult<JobOwner> {
        self.owner.ok_or_else(|| unauthorized("jobs and the library need a player token"))
    }

    /// A guest's search counts as one of its address's sessions.
    pub fn open_session(&self, hub: &Hub) -> ApiResult<Option<AddressPermit>> {
        let permit = self.access.open_session(hub, self.address);
        permit.map_err(|error| ApiError::new(StatusCode::TOO_MANY_REQUESTS, error.message))
    }

    /// Resolves when its token stops working.
    pub async fn until_refused(mut self, hub: Hub) -> ApiError {
        let Some(bearer) = self.access.bearer() else { return pending().await };
        loop {
            let changed = hub.registry.next_change(bearer);
            let good_for = self.access.recheck(&hub.registry.directory(), self.page.as_deref());
            match good_for {
                Ok(good_for) => timeout(good_for, changed).await.unwrap_or_default(),
                Err(error) => return unauthorized(error.message),
            }
        }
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
        let page = origin::of_page(&parts.headers);
        let bound = access.check_page(&hub.registry.directory(), page.as_deref());
        bound.map_err(|error| ApiError::forbidden(&error.message))?;
        // As on the socket, another site's page must not spend or read what is a visitor's.
        if !access.has_token() && !origin::is_allowed(&hub.settings, &parts.headers) {
            return Err(unauthorized("a page of another site needs a player token"));
        }
        let owner = match (access.player(), caller.account) {
            (Some(token), Subject::Operator(operator)) => Some(JobOwner::Token(token, operator)),
            _ if access.has_token() => Some(JobOwner::Shared),
            _ => hub.settings.serves_only_this_machine().then_some(JobOwner::Local),
        };
        Ok(Self { caller, address, access, page, owner })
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

#[derive(Deserialize, JsonSchema)]
pub struct LinkQuery {
    /// The key of an unlisted link, in place of a token.
    link: Option<String>,
}

/// By `?link=KEY` if that is there, and otherwise by token.
impl FromRequestParts<Hub> for JobReader {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> ApiResult<Self> {
        match ApiQuery::from_request_parts(parts, hub).await? {
            ApiQuery(LinkQuery { link: Some(key) }) => Ok(Self::Link(key)),
            ApiQuery(_) => JobOwner::from_request_parts(parts, hub).await.map(Self::Owner),
        }
    }
}
