//! DaisyChess's review store. Clients write it and read it; the hub's own cache never does.

mod quota;

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use outpost_hub_core::{GuestId, Time};
use outpost_protocol::{
    Game,
    client::{
        ErrorCode, ErrorMessage, ServerMessage,
        store::{
            Entry, MAX_RECORD_BYTES, Positions, PositionsStored, Preset, Record, Refusal, Request,
            Stats, Stored, StoredGame,
        },
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use self::quota::{DailyQuota, socket_limiter};
use crate::{
    clock,
    config::UploadSettings,
    net::rate::Limiter,
    registry::Registry,
    store::{self, UploadRow, UploadTotals, Uploader},
};

/// Anyone may ask for the totals, and adding them up reads a whole index.
const TOTALS_LIFETIME: Duration = Duration::from_secs(2);

/// One socket's use of the store.
#[derive(Debug)]
pub struct UploadClient {
    address: GuestId,
    limiter: Limiter,
}

impl UploadClient {
    /// A socket from this hashed address.
    pub fn new(address: GuestId) -> Self {
        Self { address, limiter: socket_limiter() }
    }
}

/// A cloneable handle to the review store.
#[derive(Debug, Clone)]
pub struct UploadStore {
    settings: UploadSettings,
    registry: Registry,
    quota: Arc<Mutex<DailyQuota>>,
    totals: Arc<Mutex<Option<(UploadTotals, Time)>>>,
}

/// A review's row. A `get` must spell the game as the `put` did.
#[derive(Serialize, Deserialize)]
struct ReviewBody {
    game: StoredGame,
    preset: Preset,
    record: Value,
}

impl UploadStore {
    /// The store in `registry`'s database.
    pub fn new(settings: UploadSettings, registry: Registry) -> Self {
        let quota = Arc::new(Mutex::new(DailyQuota::new(settings.review_put_per_ip_per_day)));
        Self { settings, registry, quota, totals: Arc::default() }
    }

    /// Whether the hub keeps one.
    pub fn is_enabled(&self) -> bool {
        self.settings.review_store
    }

    /// The reply to a request; `uploader` is none for a socket that may not analyse. A read that
    /// fails is a miss: the client then does the work itself.
    pub async fn answer(
        &self,
        request: Request,
        client: &mut UploadClient,
        uploader: Option<Uploader>,
    ) -> ServerMessage {
        match request {
            Request::Get(game) => ServerMessage::StoreRecord(self.get(game).await),
            Request::Put { game, preset, record } => {
                let reply = Stored::builder().game_key(game.game_key.clone());
                let reason = self
                    .put(self.admit(client, uploader), ReviewBody { game, preset, record })
                    .await
                    .err();
                ServerMessage::StoreStored(
                    reply.stored(reason.is_none()).maybe_reason(reason).build(),
                )
            }
            Request::GetPositions { opts_key, fens } => {
                ServerMessage::StorePositions(self.get_positions(opts_key, fens).await)
            }
            Request::PutPositions { opts_key, entries } => {
                let reason = self
                    .put_positions(self.admit(client, uploader), &opts_key, &entries)
                    .await
                    .err();
                let reply = PositionsStored::builder().opts_key(opts_key).stored(reason.is_none());
                ServerMessage::StorePositionsStored(reply.maybe_reason(reason).build())
            }
            Request::GetStats => ServerMessage::StoreStats(self.stats().await),
            _ => ServerMessage::Error(ErrorMessage::new(ErrorCode::InvalidMessage, "unknown type")),
        }
    }

    /// Deletes the uploads of each operator who is banned or switched off, for ever.
    pub async fn follow_bans(self) {
        let mut directories = self.registry.watch();
        let mut purged = HashSet::new();
        loop {
            let directory = directories.borrow_and_update().clone();
            let barred = directory.operators.values().filter(|o| o.disabled || o.is_banned());
            let mut still_barred = HashSet::new();
            for operator in barred.map(|operator| operator.id) {
                let store = self.registry.store();
                if purged.contains(&operator)
                    || logged(store.delete_uploads(operator).await).is_some()
                {
                    still_barred.insert(operator);
                }
            }
            purged = still_barred;
            if directories.changed().await.is_err() {
                return;
            }
        }
    }

    async fn read<T: DeserializeOwned>(&self, name: &str) -> Option<(T, Time)> {
        if !self.is_enabled() {
            return None;
        }
        let (body, created_at) = logged(self.registry.store().upload(name, clock::now()).await)??;
        Some((serde_json::from_str(&body).ok()?, created_at))
    }

    async fn get(&self, game: StoredGame) -> Record {
        let found = self.read::<ReviewBody>(&game.game_key).await;
        let reply = Record::builder().game_key(game.game_key.clone());
        match found.filter(|(body, _)| body.game == game) {
            Some((ReviewBody { preset, record, .. }, at)) => {
                reply.found(true).preset(preset).record(record).created_at(at.0).build()
            }
            None => reply.found(false).build(),
        }
    }

    async fn get_positions(&self, opts_key: String, fens: Vec<String>) -> Positions {
        let mut results = BTreeMap::new();
        for fen in fens {
            let found = self.read(&position_name(&opts_key, &fen)).await;
            results.extend(found.map(|(result, _)| (fen, result)));
        }
        Positions::builder().opts_key(opts_key).results(results).build()
    }

    async fn put(
        &self,
        uploader: Result<Uploader, Refusal>,
        body: ReviewBody,
    ) -> Result<(), Refusal> {
        let uploader = uploader?;
        let name = body.game.key().ok_or(Refusal::IllegalGame)?;
        if name != body.game.game_key {
            return Err(Refusal::KeyMismatch);
        }
        if to_json(&body.record)?.len() > MAX_RECORD_BYTES {
            return Err(Refusal::TooLarge);
        }
        let upload =
            UploadRow { name, is_review: true, rank: body.preset as u32, body: to_json(&body)? };
        match self.write(&[upload], &uploader).await? {
            0 => Err(Refusal::Superseded),
            _ => Ok(()),
        }
    }

    async fn put_positions(
        &self,
        uploader: Result<Uploader, Refusal>,
        opts_key: &str,
        entries: &[Entry],
    ) -> Result<(), Refusal> {
        let uploader = uploader?;
        let upload = |Entry { fen, result, .. }: &Entry| {
            let game = Game::new(fen, &[], false).map_err(|_| Refusal::IllegalGame)?;
            if result.best_move.is_some_and(|best| game.legal(best).is_none()) {
                return Err(Refusal::IllegalGame);
            }
            let name = position_name(opts_key, fen);
            Ok(UploadRow { name, is_review: false, rank: 0, body: to_json(result)? })
        };
        let uploads = entries.iter().map(upload).collect::<Result<Vec<_>, _>>()?;
        self.write(&uploads, &uploader).await.map(drop)
    }

    fn admit(
        &self,
        client: &mut UploadClient,
        uploader: Option<Uploader>,
    ) -> Result<Uploader, Refusal> {
        if !self.is_enabled() {
            return Err(Refusal::Disabled);
        }
        let directory = self.registry.directory();
        let may_write =
            |id| directory.operators.get(&id).is_some_and(|o| !o.disabled && !o.is_banned());
        let uploader = uploader.filter(|uploader| uploader.operator.is_none_or(may_write));
        let uploader = uploader.ok_or(Refusal::Unauthorized)?;
        let now = clock::now();
        let mut quota = self.quota.lock().unwrap_or_else(PoisonError::into_inner);
        if client.limiter.take(now).is_some() && quota.take(client.address, now) {
            Ok(uploader)
        } else {
            Err(Refusal::Quota)
        }
    }

    async fn write(&self, uploads: &[UploadRow], uploader: &Uploader) -> Result<u64, Refusal> {
        let max_bytes = self.settings.review_store_max_bytes;
        if uploads.iter().map(UploadRow::bytes).sum::<u64>() > max_bytes {
            return Err(Refusal::TooLarge);
        }
        let written =
            self.registry.store().put_uploads(uploads, uploader, max_bytes, clock::now()).await;
        self.keep_totals(None);
        logged(written).ok_or(Refusal::StorageError)
    }

    async fn stats(&self) -> Stats {
        if !self.is_enabled() {
            return Stats::default();
        }
        let now = clock::now();
        let kept = *self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        let totals = match kept {
            Some((totals, at)) if now.since(at) < TOTALS_LIFETIME => totals,
            _ => {
                let totals =
                    logged(self.registry.store().upload_totals().await).unwrap_or_default();
                self.keep_totals(Some((totals, now)));
                totals
            }
        };
        let stats = Stats::builder().enabled(true).max_bytes(self.settings.review_store_max_bytes);
        stats.reviews(totals.reviews).positions(totals.positions).bytes(totals.bytes).build()
    }

    fn keep_totals(&self, totals: Option<(UploadTotals, Time)>) {
        *self.totals.lock().unwrap_or_else(PoisonError::into_inner) = totals;
    }
}

fn position_name(opts_key: &str, fen: &str) -> String {
    format!("{opts_key} {fen}")
}

fn to_json(value: &impl Serialize) -> Result<String, Refusal> {
    serde_json::to_string(value).map_err(|_| Refusal::StorageError)
}

fn logged<T>(result: store::Result<T>) -> Option<T> {
    result.inspect_err(|error| tracing::warn!("the review store failed: {error}")).ok()
}
