//! Limits how fast one address may send requests.

use std::{sync::Arc, time::Duration};

use axum::{Router, http::Request};
use tower_governor::{
    GovernorError, GovernorLayer, governor::GovernorConfigBuilder, key_extractor::KeyExtractor,
};

use super::ClientAddress;
use crate::http::Hub;

/// Enough for a class that opens the board together; then 50 requests a second.
const BURST: u32 = 1500;
const REFILL_EVERY: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, Copy)]
struct ByAddress;

impl KeyExtractor for ByAddress {
    type Key = ClientAddress;

    fn extract<T>(&self, request: &Request<T>) -> Result<ClientAddress, GovernorError> {
        request.extensions().get().copied().ok_or(GovernorError::UnableToExtractKey)
    }
}

pub fn limit(routes: Router, hub: &Hub) -> Router {
    let config = GovernorConfigBuilder::default()
        .period(REFILL_EVERY)
        .burst_size(BURST)
        .key_extractor(ByAddress)
        .finish();
    let Some(config) = config.filter(|_| hub.settings.rate_limits).map(Arc::new) else {
        return routes;
    };
    let limiter = config.limiter().clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(REFILL_EVERY * BURST).await;
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    });
    routes.layer(GovernorLayer::new(config))
}
