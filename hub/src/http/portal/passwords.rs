//! Passwords. Hashing is slow on purpose, so it runs off the relay's threads, one at a time.

use std::sync::Arc;

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use axum::http::StatusCode;
use tokio::sync::{Mutex, Semaphore};

use crate::http::error::{ApiError, ApiResult};

const MIN_CHARS: usize = 10;
const MAX_CHARS: usize = 256;
const MAX_WAITING: usize = 24;

#[derive(Debug)]
pub struct Passwords {
    queue: Semaphore,
    turn: Arc<Mutex<()>>,
}

impl Passwords {
    pub fn new() -> Self {
        Self { queue: Semaphore::new(MAX_WAITING), turn: Arc::default() }
    }

    /// The hash of a new password, if it is a fit one.
    pub async fn hash(&self, password: &str) -> ApiResult<String> {
        if !(MIN_CHARS..=MAX_CHARS).contains(&password.chars().count()) {
            return Err(ApiError::invalid(
                "password",
                format!("a password has {MIN_CHARS} to {MAX_CHARS} characters"),
            ));
        }
        let password = password.to_owned();
        self.in_turn(move || hash(&password)).await?.ok_or_else(failed)
    }

    /// Whether `password` has the hash `known`. With none it takes as long, and says no.
    pub async fn verify(&self, password: &str, known: Option<String>) -> ApiResult<bool> {
        let password = password.to_owned();
        self.in_turn(move || match known.and_then(|known| PasswordHash::new(&known).ok()) {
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
        work: impl FnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        let _place = self.queue.try_acquire().map_err(|_| {
            ApiError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many people are signing in: try again in a moment",
            )
        })?;
        // The work holds the turn, since it goes on even if its request is dropped.
        let turn = self.turn.clone().lock_owned().await;
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        work.await.map_err(|_| failed())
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
    use std::{pin::pin, sync::mpsc};

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    #[tokio::test]
    async fn only_the_password_matches_its_hash() {
        let passwords = Passwords::new();
        let hash = passwords.hash("correct horse").await.unwrap();
        assert!(hash.starts_with("$argon2id$"));
        assert!(passwords.verify("correct horse", Some(hash.clone())).await.unwrap());
        assert!(!passwords.verify("correct house", Some(hash)).await.unwrap());
        assert!(!passwords.verify("", None).await.unwrap());
    }

    /// The runtime has one thread, so this would never end if the work ran on it.
    #[tokio::test]
    async fn slow_work_leaves_the_runtime_free_and_its_queue_is_bounded() {
        let passwords = Passwords::new();
        let (release, released) = mpsc::channel();
        let mut stuck = pin!(passwords.in_turn(move || released.recv()));
        let mut waiting = pin!(join_all((1..MAX_WAITING).map(|_| passwords.in_turn(|| ()))));
        assert!(stuck.as_mut().now_or_never().is_none());
        assert!(waiting.as_mut().now_or_never().is_none());

        let error = passwords.verify("one too many", None).await.unwrap_err();
        assert_eq!(error.status, StatusCode::SERVICE_UNAVAILABLE);

        release.send(()).unwrap();
        assert!(stuck.await.is_ok() && waiting.await.iter().all(Result::is_ok));
    }
}
