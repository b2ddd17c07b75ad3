//! Why a request is not served.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use outpost_portal::model::ErrorBody;

use crate::{net::rate::RetryAfter, registry, store};

pub type ApiResult<T> = Result<T, ApiError>;

/// A status with its explanation, which the API sends as JSON and the portal as a page.
#[derive(Debug, Clone)]
pub struct ApiError {
    pub status: StatusCode,
    pub body: ErrorBody,
    /// In seconds.
    retry_after: Option<u64>,
}

impl ApiError {
    pub fn new(status: StatusCode, error: impl ToString) -> Self {
        Self {
            status,
            body: ErrorBody { error: error.to_string(), field: None },
            retry_after: None,
        }
    }

    pub fn invalid(field: &str, error: impl ToString) -> Self {
        let body = ErrorBody { error: error.to_string(), field: Some(field.to_owned()) };
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, body, retry_after: None }
    }

    /// The same answer for what does not exist and for what is somebody else's.
    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    pub fn forbidden(error: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, error)
    }

    pub fn conflict(error: &str) -> Self {
        Self::new(StatusCode::CONFLICT, error)
    }

    /// Whether the form should be shown again, with what was typed in it.
    pub fn can_be_retried(&self) -> bool {
        ![StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN, StatusCode::NOT_FOUND]
            .contains(&self.status)
    }
}

impl From<registry::Error> for ApiError {
    fn from(error: registry::Error) -> Self {
        match error {
            registry::Error::NotFound(_) => Self::new(StatusCode::NOT_FOUND, error),
            registry::Error::Invalid { field, problem } => Self::invalid(field, problem),
            registry::Error::Conflict(problem) => Self::conflict(&problem),
            registry::Error::Store(error) => error.into(),
        }
    }
}

impl From<store::Error> for ApiError {
    fn from(error: store::Error) -> Self {
        tracing::error!("the store failed: {error}");
        let problem =
            format!("{}: try again, or tell whoever runs it", store::FailureCause::of(&error));
        Self::new(StatusCode::SERVICE_UNAVAILABLE, problem)
    }
}

/// A fault of the hub's own, whose particulars are for its log.
impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("a request failed: {error:#}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the hub failed; its log has the cause")
    }
}

impl From<RetryAfter> for ApiError {
    fn from(RetryAfter(wait): RetryAfter) -> Self {
        let seconds = wait.as_secs() + 1;
        let message = format!("too many attempts: try again in {seconds} s");
        Self { retry_after: Some(seconds), ..Self::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(self.body)).into_response();
        if let Some(seconds) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
