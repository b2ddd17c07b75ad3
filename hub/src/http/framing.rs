//! Keeps other sites from showing the hub's pages in a frame.

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware::map_response,
    response::Response,
};

/// Marks the response of a page that reads no token or cookie and changes nothing.
#[derive(Debug, Clone, Copy)]
pub struct MayBeFramed;

/// Forbids it for every response that is not marked.
pub fn forbid(routes: Router) -> Router {
    routes.layer(map_response(async |mut response: Response| {
        if response.extensions().get::<MayBeFramed>().is_none() {
            response
                .headers_mut()
                .insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
        }
        response
    }))
}
