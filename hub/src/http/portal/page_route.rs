//! Routes that answer a browser, and explain an error with a page.

use std::sync::Arc;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{MethodFilter, MethodRouter, on},
};
use futures_util::future::BoxFuture;

use super::{
    page_request::PageRequest,
    state::Portal,
    submission::{Submission, Turn},
};
use crate::http::error::ApiResult;

type Answering<'a> = BoxFuture<'a, ApiResult<Response>>;
type PageHandler = Arc<dyn Fn(&mut PageRequest) -> Answering<'_> + Send + Sync>;

pub fn get_page(
    handler: impl Fn(&mut PageRequest) -> Answering<'_> + Send + Sync + 'static,
) -> MethodRouter<Arc<Portal>> {
    route(MethodFilter::GET, Arc::new(handler))
}

/// The form acts once, however often it is sent.
pub fn post_form(
    handler: impl Fn(&mut PageRequest) -> Answering<'_> + Send + Sync + 'static,
) -> MethodRouter<Arc<Portal>> {
    route(MethodFilter::POST, Arc::new(handler))
}

/// Not generic, because axum's code for a handler is large and is compiled for each type of one.
fn route(method: MethodFilter, handler: PageHandler) -> MethodRouter<Arc<Portal>> {
    on(method, move |mut request: PageRequest| async move {
        if !request.is_form {
            return answer(&mut request, &handler).await;
        }
        // A second click drops the first one's connection, which must not stop its work halfway.
        let answered = tokio::spawn(answer_once(request, handler)).await;
        answered.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    })
}

async fn answer_once(mut request: PageRequest, handler: PageHandler) -> Response {
    let Some(submission) = Submission::of(&request) else {
        return answer(&mut request, &handler).await;
    };
    match submission.take_turn(&request).await {
        Ok(Turn::Repeat(response)) => response,
        Ok(Turn::First) => {
            let response = answer(&mut request, &handler).await;
            submission.finish(request.portal.registry.store(), response).await
        }
        Err(error) => {
            request.obstacle = Some(error);
            answer(&mut request, &handler).await
        }
    }
}

async fn answer(request: &mut PageRequest, handler: &PageHandler) -> Response {
    let answer = handler(request).await;
    answer.unwrap_or_else(|error| request.refuse(&error))
}
