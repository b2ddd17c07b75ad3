//! DaisyChess's review store. Clients write it and read it; the hub's own cache never does.

mod quota;

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use outpost_hub_core::Time;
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
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Semaphore;

use self::quota::{DailyQuota, socket_limiter};
use crate::{
    clock,
    config::UploadSettings,
    net::{ClientAddress, Workers, rate::Limiter},
    registry::Registry,
    store::{self, UploadRow, UploadTotals, Uploader},
};

/// Anyone may ask for the totals, and adding them up reads a whole index.
const TOTALS_LIFETIME: Duration = Duration::from_secs(2);

/// Anyone may read, so readers take only so many of the store's connections, and of its megabytes.
const MAX_READERS: usize = 2;

/// One socket's use of the store.
#[derive(Debug)]
pub struct UploadClient {
    address: ClientAddress,
    limiter: Limiter,
}

impl UploadClient {
    /// A socket from this hashed address.
    pub fn new(address: ClientAddress) -> Self {
        Self { address, limiter: socket_limiter() }
    }
}

/// A cloneable handle to the review store.
#[derive(Debug, Clone)]
pub struct UploadStore {
    settings: UploadSettings,
    registry: Registry,
    json_workers: Arc<Workers>,
    readers: Arc<Semaphore>,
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

impl ReviewBody {
    fn into_row(self) -> Result<UploadRow, Refusal> {
        let name = self.game.key().ok_or(Refusal::IllegalGame)?;
        if name != self.game.game_key {
            return Err(Refusal::KeyMismatch);
        }
        if to_json(&self.record)?.len() > MAX_RECORD_BYTES {
            return Err(Refusal::TooLarge);
        }
        Ok(UploadRow { name, is_review: true, rank: self.preset as u32, body: to_json(&self)? })
    }
}

/// The frame that gives a stored review, if that is of `game`.
fn hit(game: StoredGame, body: &str, stored_at: Time) -> Option<String> {
    let ReviewBody { preset, record, .. } =
        serde_json::from_str(body).ok().filter(|body: &ReviewBody| body.game == game)?;
    let reply = Record::builder().game_key(game.game_key).found(true).preset(preset).record(record);
    Some(ServerMessage::StoreRecord(reply.created_at(stored_at.0).build()).to_json())
}

impl UploadStore {
    /// The store in `registry`'s database.
    pub fn new(settings: UploadSettings, registry: Registry, json_workers: Arc<Workers>) -> Self {
        let quota = Arc::new(Mutex::new(DailyQuota::new(settings.review_put_per_ip_per_day)));
        let readers = Arc::new(Semaphore::new(MAX_READERS));
        Self { settings, registry, json_workers, readers, quota, totals: Arc::default() }
    }

    /// Whether the hub keeps one.
    pub fn is_enabled(&self) -> bool {
        self.settings.review_store
    }

    /// The frame that answers a request; `uploader` is none for a socket that may not analyse. A read that
    /// fails is a miss: the client then does the work itself.
    pub async fn answer(
        &self,
        request: Request,
        client: &mut UploadClient,
        uploader: Option<Uploader>,
    ) -> String {
        let reply = match request {
            Request::Get(game) => return self.get(game, client.address).await,
            Request::Put { game, preset, record } => {
                let reply = Stored::builder().game_key(game.game_key.clone());
                let reason = self
                    .put(
                        self.admit(client, uploader),
                        client.address,
                        ReviewBody { game, preset, record },
                    )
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
        };
        reply.to_json()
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

    async fn read(&self, name: &str) -> Option<(String, Time)> {
        if !self.is_enabled() {
            return None;
        }
        logged(self.registry.store().upload(name, clock::now()).await)?
    }

    async fn get(&self, game: StoredGame, address: ClientAddress) -> String {
        let miss = Record::builder().game_key(game.game_key.clone()).found(false).build();
        let _turn = self.readers.acquire().await;
        let hit = match self.read(&game.game_key).await {
            Some((body, at)) => self.json_workers.run(address, move || hit(game, &body, at)).await,
            None => Ok(None),
        };
        hit.ok().flatten().unwrap_or_else(|| ServerMessage::StoreRecord(miss).to_json())
    }

    async fn get_positions(&self, opts_key: String, fens: Vec<String>) -> Positions {
        let (_turn, mut results) = (self.readers.acquire().await, BTreeMap::new());
        for fen in fens {
            let found = self.read(&position_name(&opts_key, &fen)).await;
            let result = found.and_then(|(body, _)| serde_json::from_str(&body).ok());
            results.extend(result.map(|result| (fen, result)));
        }
        Positions::builder().opts_key(opts_key).results(results).build()
    }

    async fn put(
        &self,
        uploader: Result<Uploader, Refusal>,
        address: ClientAddress,
        body: ReviewBody,
    ) -> Result<(), Refusal> {
        let uploader = uploader?;
        let row = self.json_workers.run(address, move || body.into_row()).await;
        match self.write(&[row.or(Err(Refusal::StorageError))??], &uploader).await? {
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
        if client.limiter.take(now).is_some() && quota.take(client.address.0, now) {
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
        // Those who wait here then find the totals kept.
        let _turn = self.readers.acquire().await;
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
