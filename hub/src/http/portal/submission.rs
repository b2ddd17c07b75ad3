//! Makes a form act once, however often it is sent and to whichever hub.
//!
//! Each showing of a page puts a random value in its forms, so two requests that are the same to
//! the byte are one form sent twice. The second gets the first one's answer from the store. That may
//! hold new tokens, so it is encrypted under a hash of the form, which only the browser has.

use std::{
    io::{Read, Write},
    time::Duration,
};

use axum::{body::Body, http::StatusCode, response::Response};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep};

use super::page_request::PageRequest;
use crate::{
    http::error::{ApiError, ApiResult},
    store::{Store, SubmissionState},
};

/// Longer than a password waits for its turn.
const WAIT_FOR_FIRST: Duration = Duration::from_secs(40);
const POLL: Duration = Duration::from_millis(100);

/// One filling-in of one form.
pub struct Submission {
    id: String,
    key: [u8; 32],
}

/// What a request is to do with its form.
pub enum Turn {
    /// Carry it out, and then call [`Submission::finish`].
    First,
    /// Give this answer again.
    Repeat(Response),
}

#[derive(Serialize, Deserialize)]
struct StoredAnswer {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
}

impl Submission {
    /// None for a form from another site, or from a page of an earlier release.
    pub fn of(request: &PageRequest) -> Option<Self> {
        let body = request.body().ok().filter(|_| request.is_from_here())?;
        let hash = |purpose: &str| {
            let hash = Sha256::new().chain_update(format!("{purpose} {} ", request.address));
            <[u8; 32]>::from(hash.chain_update(&body).finalize())
        };
        let is_marked = !request.fields().get("once").is_empty();
        is_marked.then(|| Self { id: hex::encode(hash("id")), key: hash("key") })
    }

    /// Claims the form, or else waits for the answer to the request that has.
    pub async fn take_turn(&self, request: &PageRequest) -> ApiResult<Turn> {
        let sender = request.call.as_ref().map_or(request.client.0.0, |call| call.operator.id.0);
        request.portal.forms_by_sender.check(sender)?;
        let (store, deadline) = (request.portal.registry.store(), Instant::now() + WAIT_FOR_FIRST);
        while Instant::now() < deadline {
            match store.submission(&self.id).await? {
                SubmissionState::New => {
                    request.own_form()?;
                    if store.claim_submission(&self.id).await? {
                        return Ok(Turn::First);
                    }
                }
                SubmissionState::Claimed => sleep(POLL).await,
                SubmissionState::Answered(sealed) => {
                    let Some(answer) = self.open(sealed) else { break };
                    // A redirect is repeated whatever the cookie, which signing in or out has
                    // changed. A page may hold secrets.
                    if !answer.status().is_redirection() {
                        request.call.as_ref().map_err(Clone::clone)?;
                        request.own_form()?;
                    }
                    return Ok(Turn::Repeat(answer));
                }
            }
        }
        Err(ApiError::conflict(
            "this form was sent before, and its answer is lost: see whether it worked before you send it again",
        ))
    }

    /// Keeps an answer that says the form worked. A form that was refused may be tried again.
    pub async fn finish(&self, store: &Store, response: Response) -> Response {
        let (head, body) = response.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
        let sealed = (head.status < StatusCode::BAD_REQUEST).then(|| {
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
            let headers =
                head.headers.iter().map(|(name, value)| (name.to_string(), text(value.as_bytes())));
            let answer = StoredAnswer {
                status: head.status.as_u16(),
                headers: headers.collect(),
                body: text(&body),
            };
            self.seal(&answer).unwrap_or_default()
        });
        if let Err(error) = store.finish_submission(&self.id, sealed).await {
            tracing::warn!("a form's answer is not stored: {error}");
        }
        Response::from_parts(head, Body::from(body))
    }

    fn cipher(&self) -> Option<LessSafeKey> {
        UnboundKey::new(&CHACHA20_POLY1305, &self.key).ok().map(LessSafeKey::new)
    }

    fn seal(&self, answer: &StoredAnswer) -> Option<Vec<u8>> {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&serde_json::to_vec(answer).ok()?).ok()?;
        let (mut bytes, nonce) = (packer.finish().ok()?, rand::random::<[u8; NONCE_LEN]>());
        let unique = Nonce::assume_unique_for_key(nonce);
        self.cipher()?.seal_in_place_append_tag(unique, Aad::empty(), &mut bytes).ok()?;
        Some([&nonce[..], &bytes].concat())
    }

    fn open(&self, mut sealed: Vec<u8>) -> Option<Response> {
        let (nonce, bytes) = sealed.split_first_chunk_mut::<NONCE_LEN>()?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        let packed = self.cipher()?.open_in_place(nonce, Aad::empty(), bytes).ok()?;
        let mut json = Vec::new();
        DeflateDecoder::new(&*packed).read_to_end(&mut json).ok()?;
        let StoredAnswer { status, headers, body } = serde_json::from_slice(&json).ok()?;
        let start = Response::builder().status(status);
        let response = headers.into_iter().fold(start, |it, (name, value)| it.header(name, value));
        response.body(Body::from(body)).ok()
    }
}
