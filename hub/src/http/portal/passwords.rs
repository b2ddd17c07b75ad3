//! Passwords. Hashing is slow on purpose, so it runs off the relay's threads, one at a time.

use std::{io, time::Duration};

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use axum::http::StatusCode;

use crate::{
    http::error::{ApiError, ApiResult},
    net::{ClientAddress, WorkError, WorkerLimits, Workers},
};

const MIN_CHARS: usize = 10;
const MAX_CHARS: usize = 256;
const MAX_WAITING: usize = 24;
const MAX_WAIT: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Passwords(Workers);

impl Passwords {
    /// With `rest`, heavy users get only part of the thread's time.
    pub fn start(rest: bool) -> io::Result<Self> {
        let limits =
            WorkerLimits { threads: 1, max_waiting: MAX_WAITING, max_wait: MAX_WAIT, rest };
        Workers::start("passwords", limits).map(Self)
    }

    /// The hash of a new password, if it is a fit one.
    pub async fn hash(&self, asker: ClientAddress, password: &str) -> ApiResult<String> {
        if !(MIN_CHARS..=MAX_CHARS).contains(&password.chars().count()) {
            return Err(ApiError::invalid(
                "password",
                format!("a password has {MIN_CHARS} to {MAX_CHARS} characters"),
            ));
        }
        let password = password.to_owned();
        self.in_turn(asker, move || hash(&password)).await?.ok_or_else(failed)
    }

    /// Whether `password` has the hash `known`. With none it takes as long, and says no.
    pub async fn verify(
        &self,
        asker: ClientAddress,
        password: &str,
        known: Option<String>,
    ) -> ApiResult<bool> {
        let password = password.to_owned();
        self.in_turn(asker, move || match known.and_then(|known| PasswordHash::new(&known).ok()) {
            Some(known) => Argon2::default().verify_password(password.as_bytes(), &known).is_ok(),
            None => {
                std::hint::black_box(hash(&password));
                false
            }
        })
        .await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        asker: ClientAddress,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        self.0.run(asker, work).await.map_err(|error| match error {
            WorkError::Busy => ApiError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many people are signing in: try again in a moment",
            ),
            WorkError::Panicked => failed(),
        })
    }
}

fn hash(password: &str) -> Option<String> {
    Argon2::default().hash_password(password.as_bytes()).ok().map(|hash| hash.to_string())
}

fn failed() -> ApiError {
    ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "the password could not be hashed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_the_password_matches_its_hash() {
        let passwords = Passwords::start(false).unwrap();
        let asker = ClientAddress("aaaaaaaa".parse().unwrap());
        let hash = passwords.hash(asker, "correct horse").await.unwrap();
        assert!(hash.starts_with("$argon2id$"));
        assert!(passwords.verify(asker, "correct horse", Some(hash.clone())).await.unwrap());
        assert!(!passwords.verify(asker, "correct house", Some(hash)).await.unwrap());
        assert!(!passwords.verify(asker, "", None).await.unwrap());
    }
}
