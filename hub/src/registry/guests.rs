//! Blocking guests, who are known only by a hash of their address.

use outpost_hub_core::GuestId;

use super::{Error, Registry, Result, found};
use crate::store::Actor;

const MAX_BLOCKED: usize = 10_000;

/// What an administrator does to guests.
#[derive(Debug, Clone, Copy)]
pub struct GuestRegistry<'a>(pub(super) &'a Registry);

impl GuestRegistry<'_> {
    /// Ends the analysis of an address, which needs a token from now on.
    pub async fn block(self, actor: Actor, id: GuestId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        if !change.block_guest(id).await? {
            return Ok(());
        }
        if change.count_blocked_guests().await? > MAX_BLOCKED {
            let problem = format!("at most {MAX_BLOCKED} guests can be blocked: unblock some");
            return Err(Error::Conflict(problem));
        }
        change.log(actor, "guest.block", id, "").await?;
        self.0.commit(change).await
    }

    /// Lets an address analyse as a guest again.
    pub async fn unblock(self, actor: Actor, id: GuestId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        found(change.unblock_guest(id).await?, "blocked guest", id)?;
        change.log(actor, "guest.unblock", id, "").await?;
        self.0.commit(change).await
    }
}
