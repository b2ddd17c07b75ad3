//! What a socket's token is good for.

use std::{sync::Arc, time::Duration};

use outpost_hub_core::{Caller, DAY, Directory, PlayerId, Subject, Time};
use outpost_protocol::{
    PlayerToken, Secret,
    client::{Denial, ErrorCode, ErrorMessage},
};

use crate::{
    clock,
    http::Hub,
    net::{AddressPermit, ClientAddress},
    registry::Bearer,
    store::Uploader,
};

#[derive(Debug)]
pub enum Access {
    Guest(Arc<Caller>),
    /// By `ACCESS_TOKEN`.
    Shared(Arc<Caller>),
    Player(Arc<Caller>, PlayerToken),
    Denied(Denial),
}

impl Access {
    /// Looks a token up. None means that the address has sent too many wrong ones.
    ///
    /// A valid player token always works, since a class shares its address with whoever mistypes.
    /// The shared token, which a person chose and others might guess, is not tried for them.
    pub async fn claim(hub: &Hub, token: Option<&Secret>, address: ClientAddress) -> Option<Self> {
        let Some(token) = token.filter(|token| !token.expose().is_empty()) else {
            let is_served = hub.settings.serves_guests()
                && !hub.registry.directory().blocked_guests.contains_key(&address.0);
            let guest = is_served.then(|| Self::Guest(Caller::guest(address.0).into()));
            return Some(guest.unwrap_or(Self::Denied(Denial::NoToken)));
        };
        let guessing = hub.addresses.is_guessing(address);
        if !guessing && hub.settings.access_token() == Some(token) {
            return Some(Self::Shared(Caller::shared().into()));
        }
        if let Ok(token) = token.expose().parse::<PlayerToken>() {
            let check = |directory: &Directory| {
                directory.admit_player(&token, clock::wall()).map(Caller::from)
            };
            let found = if guessing {
                check(&hub.registry.directory())
            } else {
                hub.registry.admit(check).await
            };
            match found {
                Ok(caller) => return Some(Self::Player(caller.into(), token)),
                Err(Denial::BadToken) => {}
                Err(denial) => return Some(Self::Denied(denial)),
            }
        }
        hub.addresses.sent_bad_token(address);
        (!guessing).then_some(Self::Denied(Denial::BadToken))
    }

    pub fn caller(&self) -> Result<&Arc<Caller>, ErrorMessage> {
        match self {
            Self::Guest(caller) | Self::Shared(caller) | Self::Player(caller, _) => Ok(caller),
            Self::Denied(denial) => {
                Err(ErrorMessage::new(ErrorCode::Unauthorized, denial.to_string()))
            }
        }
    }

    /// Refuses a token that is bound to another site than `page`, the origin of the request.
    pub fn check_page(
        &self,
        directory: &Directory,
        page: Option<&str>,
    ) -> Result<(), ErrorMessage> {
        let entry = self.player().and_then(|id| directory.tokens.get(&id));
        match entry.and_then(|entry| entry.origin.as_deref()) {
            Some(site) if Some(site) != page => {
                let cause = format!("this token works only on pages of {site}");
                Err(ErrorMessage::new(ErrorCode::Unauthorized, cause))
            }
            _ => Ok(()),
        }
    }

    /// Counts a guest's session against its address.
    pub fn open_session(
        &self,
        hub: &Hub,
        address: ClientAddress,
    ) -> Result<Option<AddressPermit>, ErrorMessage> {
        let Self::Guest(_) = self else { return Ok(None) };
        hub.addresses.open_guest_session(address).map(Some).ok_or_else(|| {
            let cause = "guests at this address have too many sessions open";
            ErrorMessage::new(ErrorCode::NoCapacity, cause)
        })
    }

    /// Who its uploads to the review store are recorded as.
    pub fn uploader(&self) -> Option<Uploader> {
        let (id, operator) = match (self, self.caller().ok()?.account) {
            (Self::Player(_, token), Subject::Operator(id)) => (token.id().to_string(), Some(id)),
            (_, Subject::Guest(address)) => (format!("guest {address}"), None),
            _ => ("shared".to_owned(), None),
        };
        Some(Uploader { id, operator })
    }

    /// Whether it has shown a token that works.
    pub fn has_token(&self) -> bool {
        matches!(self, Self::Shared(_) | Self::Player(..))
    }

    /// The player token, if it is one.
    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Player(_, token) => Some(PlayerId(token.id())),
            _ => None,
        }
    }

    /// Whose changes in the directory concern it.
    pub fn bearer(&self) -> Option<Bearer> {
        match self {
            Self::Guest(_) => Some(Bearer::Guest),
            _ => self.player().map(Bearer::Player),
        }
    }

    /// Takes in any change to the token. Gives how long until it should be checked again, or why
    /// it has stopped working.
    pub fn recheck(
        &mut self,
        directory: &Directory,
        page: Option<&str>,
    ) -> Result<Duration, ErrorMessage> {
        let good_for = self.reload(directory, clock::wall());
        let good_for = good_for
            .map_err(|denial| ErrorMessage::new(ErrorCode::Unauthorized, denial.to_string()))?;
        self.check_page(directory, page).map(|()| good_for)
    }

    fn reload(&mut self, directory: &Directory, now: Time) -> Result<Duration, Denial> {
        if let Self::Guest(caller) = self
            && let Subject::Guest(address) = caller.account
            && directory.blocked_guests.contains_key(&address)
        {
            return Err(Denial::NoToken);
        }
        let Self::Player(caller, token) = self else { return Ok(DAY) };
        let entry = directory.admit_player(token, now).map_err(|denial| match denial {
            // It was deleted or reissued.
            Denial::BadToken => Denial::Revoked,
            denial => denial,
        })?;
        *caller = Caller::from(entry).into();
        Ok(entry.expires_at.map_or(DAY, |at| at.since(now).min(DAY)))
    }
}
