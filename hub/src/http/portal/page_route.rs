//! Routes that answer a browser, and explain an error with a page.

use std::sync::Arc;

use axum::{
    response::Response,
    routing::{MethodFilter, MethodRouter, on},
};
use futures_util::future::BoxFuture;

use super::{page_request::PageRequest, state::Portal};
use crate::http::error::ApiResult;

type Answering<'a> = BoxFuture<'a, ApiResult<Response>>;
type PageHandler = Arc<dyn Fn(&mut PageRequest) -> Answering<'_> + Send + Sync>;

pub fn get_page(
    handler: impl Fn(&mut PageRequest) -> Answering<'_> + Send + Sync + 'static,
) -> MethodRouter<Arc<Portal>> {
    route(MethodFilter::GET, Arc::new(handler))
}

pub fn post_form(
    handler: impl Fn(&mut PageRequest) -> Answering<'_> + Send + Sync + 'static,
) -> MethodRouter<Arc<Portal>> {
    route(MethodFilter::POST, Arc::new(handler))
}

/// Not generic, because axum's code for a handler is large and is compiled for each type of one.
fn route(method: MethodFilter, handler: PageHandler) -> MethodRouter<Arc<Portal>> {
    on(method, move |mut request: PageRequest| async move {
        let answer = handler(&mut request).await;
        answer.unwrap_or_else(|error| request.refuse(&error))
    })
}
