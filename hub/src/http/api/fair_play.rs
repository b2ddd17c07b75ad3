//! Keeps engines, and what they have found, from a token in the middle of a game.

use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
        search_request::IN_A_GAME,
    },
    store::JobOwner,
};

/// A guest, or the reader of a link, is no owner and cannot be recognised.
pub fn check(hub: &Hub, owner: Option<JobOwner>) -> ApiResult<()> {
    match owner.and_then(JobOwner::token) {
        Some((token, _)) if hub.rooms.is_playing(token) => Err(ApiError::forbidden(IN_A_GAME)),
        _ => Ok(()),
    }
}
