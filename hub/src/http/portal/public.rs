//! The routes of the pages that need no account.

use std::{future::ready, sync::Arc};

use axum::{Router, response::Response, routing::MethodRouter};
use futures_util::FutureExt;
use outpost_portal::{Page, pages};

use super::{
    lichess_sign_in, one_time_link,
    page_request::PageRequest,
    page_route::{get_page, post_form},
    sign_in,
    state::Portal,
    urls::SIGN_IN,
    views,
};
use crate::http::error::ApiResult;

pub fn router() -> Router<Arc<Portal>> {
    let to_lichess = get_page(|it| lichess_sign_in::begin(it).boxed());
    Router::new()
        .route("/portal/", get_page(|it| home(it).boxed()))
        .route("/portal/privacy", fixed(pages::legal::privacy))
        .route("/portal/terms", fixed(pages::legal::terms))
        .route(SIGN_IN, get_page(|it| sign_in::show(it).boxed()))
        .route(SIGN_IN, post_form(|it| sign_in::submit(it).boxed()))
        .route("/portal/sign-out", post_form(|it| sign_in::sign_out(it).boxed()))
        .route("/portal/welcome/{code}", get_page(|it| one_time_link::show(it).boxed()))
        .route("/portal/welcome/{code}", post_form(|it| one_time_link::submit(it).boxed()))
        .route("/portal/welcome/{code}/lichess", to_lichess.clone())
        .route("/portal/lichess", to_lichess)
        .route("/portal/lichess/callback", get_page(|it| lichess_sign_in::finish(it).boxed()))
}

fn fixed(page: fn() -> Page) -> MethodRouter<Arc<Portal>> {
    get_page(move |request| ready(Ok(request.show(|_| page()))).boxed())
}

async fn home(request: &PageRequest) -> ApiResult<Response> {
    let pool = views::pool(&request.portal).await?;
    Ok(request.show(|context| pages::public::home(&pool, context)))
}
