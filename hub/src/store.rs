//! All the SQL. Each query and migration is written once, for SQLite and PostgreSQL alike.

mod accounts;
mod columns;
mod contributions;
mod copies;
mod directory;
mod explorer;
mod explorer_rows;
mod failure;
mod game_keys;
mod game_texts;
mod games;
mod grants;
mod guests;
mod inquiries;
mod job_access;
mod job_items;
mod job_leases;
mod job_oversight;
mod jobs;
mod journal;
mod ladders;
mod location;
mod log;
mod name;
mod new_jobs;
mod nodes;
mod open;
mod openings;
mod operators;
mod pending_checks;
mod pool;
mod puzzle_model;
mod puzzles;
mod rated_games;
mod rated_jobs;
mod ratings;
mod reports;
mod restore;
mod result_body;
mod results;
mod revocations;
mod rooms;
mod row;
mod schema;
mod seeks;
mod server_status;
mod sql;
mod submissions;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tokens;
mod transfer;
mod uploads;
mod usage;

pub use self::{
    accounts::Credentials,
    copies::{SqliteFile, backup_folder, dated_name},
    explorer::{ExplorerGame, MoveTotal},
    explorer_rows::MAX_EXAMPLES,
    failure::FailureCause,
    game_keys::{GameDay, GameId, SearchWords},
    game_texts::GameText,
    games::{GameIndex, GameQuery, PlayedMove, StoredGame},
    grants::{Grant, GrantKind},
    job_access::{JobOwner, JobReader},
    job_items::{StoredItem, WhichItems},
    job_leases::{AnswerRow, EndedItem, JobLease, JobProgress},
    jobs::{JobChange, JobOptions, OwnedJob},
    location::{Location, Server},
    log::Actor,
    name::{InvalidName, Name},
    new_jobs::{FileSurvey, JobAddition, JobDraft, JobTotals, NewItem},
    nodes::{NewNode, NodeSanction},
    openings::Opening,
    operators::OperatorSanction,
    puzzle_model::{BAND_WIDTH, ProofStatus, PuzzleTag, RatedPuzzle, band},
    puzzles::PuzzleBucket,
    rated_games::RatedEnding,
    rated_jobs::{FiledGame, rated_job_id},
    ratings::StoredRating,
    reports::{LogFilter, LogRow, UsageRow},
    restore::{Restored, restore},
    revocations::KeptRevocations,
    rooms::RoomRow,
    schema::Schema,
    seeks::SeekRow,
    server_status::server_status,
    submissions::SubmissionState,
    tokens::NewToken,
    transfer::{export, import},
    uploads::{UploadRow, UploadTotals, Uploader},
};
use self::{
    pool::{DatabasePool, Lock, Transaction},
    sql::{SqlQuery, sql},
};

/// A failure of the database.
pub type Error = sqlx::Error;

/// What a query gives.
pub type Result<T> = std::result::Result<T, Error>;

/// A cloneable handle to the database.
#[derive(Debug, Clone)]
pub struct Store {
    pool: DatabasePool,
}

/// A transaction that changes the directory. Changes follow one another, whichever hub makes them.
/// Dropping it undoes it.
#[derive(Debug)]
pub struct StoreChange(Transaction);

impl Store {
    /// Opens the database, creating and migrating its tables as needed.
    pub async fn open(location: &Location) -> anyhow::Result<Self> {
        let pool = match location {
            Location::File(path) => open::file(path).await?,
            Location::Server(server) => open::server(server).await?,
        };
        Ok(Self { pool })
    }

    /// Starts a change that running hubs will notice.
    pub async fn change(&self) -> Result<StoreChange> {
        let mut change = self.quiet_change().await?;
        change.raise_revision().await?;
        Ok(change)
    }

    /// Starts a change that leaves the directory as it is.
    pub async fn quiet_change(&self) -> Result<StoreChange> {
        self.pool.begin_with(Lock::Directory).await.map(StoreChange)
    }

    /// Whether other hubs may be using it.
    pub fn is_shared(&self) -> bool {
        matches!(self.pool, DatabasePool::Postgres(_))
    }

    /// This hub's secret for hashing addresses; `fresh` becomes it the first time.
    pub async fn salt(&self, fresh: &str) -> Result<String> {
        // Reading first lets a hub start on a store that cannot be written for now.
        let read = || sql("SELECT salt FROM hub");
        if let Some(salt) = read().scalar(&self.pool).await? {
            return Ok(salt);
        }
        sql("UPDATE hub SET salt = $1 WHERE salt IS NULL").bind(fresh).run(&self.pool).await?;
        read().scalar(&self.pool).await
    }

    /// Waits for queries to finish and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}

impl StoreChange {
    async fn run(&mut self, query: SqlQuery) -> Result<()> {
        self.changes_a_row(query).await.map(drop)
    }

    async fn count(&mut self, query: SqlQuery) -> Result<usize> {
        let count: i64 = query.scalar(&mut self.0).await?;
        Ok(usize::try_from(count).unwrap_or(usize::MAX))
    }

    async fn changes_a_row(&mut self, query: SqlQuery) -> Result<bool> {
        Ok(query.run(&mut self.0).await? > 0)
    }

    /// Makes the change permanent.
    pub async fn commit(self) -> Result<()> {
        self.0.commit().await
    }
}
