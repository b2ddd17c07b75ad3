//! Why a request is not served.

use axum::{
    Json,
    extract::rejection::BytesRejection,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use outpost_portal::model::Problem;

use crate::{registry, store};

pub type Result<T> = std::result::Result<T, Refusal>;

/// A status with its explanation, which the API sends as JSON and the portal as a page.
#[derive(Debug, Clone)]
pub struct Refusal {
    pub status: StatusCode,
    pub problem: Problem,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl ToString) -> Self {
        Self { status, problem: Problem { error: error.to_string(), field: None } }
    }

    pub fn invalid(field: &str, error: impl ToString) -> Self {
        let problem = Problem { error: error.to_string(), field: Some(field.to_owned()) };
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, problem }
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

impl From<registry::Error> for Refusal {
    fn from(error: registry::Error) -> Self {
        match error {
            registry::Error::NotFound(_) => Self::new(StatusCode::NOT_FOUND, error),
            registry::Error::Invalid { field, problem } => Self::invalid(field, problem),
            registry::Error::Store(error) => error.into(),
        }
    }
}

impl From<store::Error> for Refusal {
    fn from(error: store::Error) -> Self {
        tracing::error!("the portal's store failed: {error}");
        let problem = format!("{}: try again, or tell whoever runs it", store::Fault::of(&error));
        Self::new(StatusCode::SERVICE_UNAVAILABLE, problem)
    }
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Self {
        let limit = super::MAX_BODY_BYTES / 1024;
        Self::new(rejection.status(), format!("the request was cut short, or is over {limit} KiB"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(self.problem)).into_response();
        if self.status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
