//! Reads queries and JSON bodies, so that a refusal names its field.

use std::fmt::Display;

use axum::{
    body::to_bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::http::{
    Hub,
    error::{ApiError, ApiResult},
};

/// As much as a frame on the socket.
const MAX_JSON_BYTES: usize = 16 << 10;

#[derive(Debug)]
pub struct ApiQuery<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Hub> for ApiQuery<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Hub) -> ApiResult<Self> {
        let query = parts.uri.query().unwrap_or_default().as_bytes();
        let fields = serde_html_form::Deserializer::from_bytes(query);
        serde_path_to_error::deserialize(fields).map(Self).map_err(invalid)
    }
}

/// A JSON object, whatever its `Content-Type`, as `curl -d` sends it. No body is an empty one.
#[derive(Debug)]
pub struct ApiJson<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Hub> for ApiJson<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &Hub) -> ApiResult<Self> {
        let body = to_bytes(request.into_body(), MAX_JSON_BYTES).await.map_err(|_| {
            let cause = format!("the body was cut short, or is over {} KiB", MAX_JSON_BYTES >> 10);
            ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
        })?;
        let fields = match body.trim_ascii() {
            [] => Map::new(),
            text => serde_json::from_slice(text).map_err(|error| {
                let cause = format!("the body must be a JSON object: {error}");
                ApiError::new(StatusCode::BAD_REQUEST, cause)
            })?,
        };
        serde_path_to_error::deserialize(Value::Object(fields)).map(Self).map_err(invalid)
    }
}

fn invalid(error: serde_path_to_error::Error<impl Display>) -> ApiError {
    match error.path().iter().next() {
        Some(Segment::Map { key }) => ApiError::invalid(key, &error),
        _ => ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, &error),
    }
}
