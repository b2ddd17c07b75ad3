//! Mounts each route of `/api/v1` and describes it in one step, so that the two cannot differ.

use std::sync::Arc;

use axum::{
    Json, Router,
    handler::Handler,
    http::Method,
    routing::{MethodFilter, any, get, on},
};
use serde_json::Value;

use super::bearer::LinkQuery;
use crate::http::{
    Hub,
    error::ApiError,
    openapi::{OpenApi, OperationEntry},
};

const PREFIX: &str = "/api/v1";

const ABOUT: &str = "Analysis, jobs and the library of games. Send a player token, unless the hub \
    serves guests. Whatever the caller may not see is answered with 404.";

pub struct ApiRoutes {
    router: Router<Hub>,
    document: OpenApi,
}

impl ApiRoutes {
    pub fn new() -> Self {
        Self { router: Router::new(), document: OpenApi::new(PREFIX) }
    }

    /// Adds a route such as `GET /jobs/{id}`. The caller says what it takes and gives.
    pub fn add<T: 'static>(
        &mut self,
        route: &str,
        summary: &str,
        handler: impl Handler<T, Hub>,
    ) -> OperationEntry<'_> {
        let (method, path) = route.split_once(' ').expect("a route is a method and a path");
        let method: Method = method.parse().expect("routes use ordinary methods");
        let filter = MethodFilter::try_from(method.clone()).expect("routes use ordinary methods");
        let router = std::mem::take(&mut self.router);
        self.router = router.route(&format!("{PREFIX}{path}"), on(filter, handler));
        self.document.add(&method, path, summary)
    }

    /// Adds a route that also serves whoever has an unlisted link.
    pub fn add_linkable<T: 'static>(
        &mut self,
        route: &str,
        summary: &str,
        handler: impl Handler<T, Hub>,
    ) -> OperationEntry<'_> {
        self.add(route, summary, handler).query::<LinkQuery>()
    }

    /// The router, with the document that describes it.
    pub fn finish(mut self) -> Router<Hub> {
        let own = self.document.add(&Method::GET, "/openapi.json", "Get this document");
        own.gives::<Value>(200).public();
        let document = Json(Arc::new(self.document.finish("Outpost", ABOUT, "token")));
        self.router
            .route(&format!("{PREFIX}/openapi.json"), get(document))
            .route(&format!("{PREFIX}/{{*rest}}"), any(async || ApiError::not_found("route")))
    }
}
