//! Players' reports and tables, worked out a page of games at a time on a thread of their own.

mod errors;
mod figures;
mod game;
mod player;
mod table;

use std::{collections::BTreeMap, io, time::Duration};

use outpost_protocol::{
    library::GameSummary,
    report::{MAX_GAMES, PlayerReport, PlayerRow},
};
use tokio::sync::Semaphore;

pub use self::table::players_csv;
use self::{
    game::{CountedGames, ReportedGame},
    player::ReportDraft,
    table::PlayerTable,
};
use crate::{
    net::{ClientAddress, WorkError, WorkerLimits, Workers},
    store::{self, GameQuery, JobReader, SearchWords, Store},
};

/// Each holds its list of games, and one page of them.
const AT_ONCE: usize = 32;
const GAMES_PER_PAGE: usize = 25;
const WORKERS: WorkerLimits = WorkerLimits {
    threads: 1,
    max_waiting: AT_ONCE,
    max_wait: Duration::from_secs(30),
    rest: false,
};
/// How many of the games that match a part of a name are searched for whole names.
const GAMES_FOR_NAMES: u64 = 500;
const MAX_SUGGESTED_NAMES: usize = 10;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error("no game has a player of that name")]
    UnknownPlayer,
    #[error("that may be {}: give more of the name", .0.join(" or "))]
    SeveralPlayers(Vec<String>),
    #[error("a table covers at most {MAX_GAMES} games, not {0}: choose a job, an event or dates")]
    TooManyGames(u64),
    #[error("the hub is busy with other reports; try again shortly")]
    Busy,
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Failed(#[from] anyhow::Error),
}

impl From<WorkError> for ReportError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Busy => Self::Busy,
            WorkError::Panicked => anyhow::anyhow!("a report's thread panicked").into(),
        }
    }
}

/// Who asks about which games.
#[derive(Debug)]
pub struct ReportScope {
    pub address: ClientAddress,
    pub reader: JobReader,
    pub query: GameQuery,
}

#[derive(Debug)]
pub struct Reporter {
    store: Store,
    workers: Workers,
    at_once: Semaphore,
}

impl Reporter {
    pub fn start(store: Store) -> io::Result<Self> {
        let workers = Workers::start("reports", WORKERS)?;
        Ok(Self { store, workers, at_once: Semaphore::new(AT_ONCE) })
    }

    /// The player whose whole name is `words`, or else the only one with words that begin so.
    pub async fn find_player(
        &self,
        ReportScope { reader, query, .. }: &ReportScope,
        words: &SearchWords,
    ) -> Result<String, ReportError> {
        let whole = GameQuery { names: Some(vec![words.clone()]), ..query.clone() };
        let mut games = self.store.game_summaries(reader, &whole, 0, 1).await?;
        if games.is_empty() && !words.words().is_empty() {
            let part = GameQuery { player: words.clone(), ..query.clone() };
            games = self.store.game_summaries(reader, &part, 0, GAMES_FOR_NAMES).await?;
        }
        let names = games.into_iter().rev().flat_map(|game| [game.white, game.black]);
        let mut names: BTreeMap<_, _> = names.map(|name| (SearchWords::of(&name), name)).collect();
        if let Some(name) = names.remove(words) {
            return Ok(name);
        }
        names.retain(|name, _| {
            words.words().iter().all(|part| name.words().iter().any(|word| word.starts_with(part)))
        });
        let mut names: Vec<_> = names.into_values().take(MAX_SUGGESTED_NAMES).collect();
        match names.len() {
            0 => Err(ReportError::UnknownPlayer),
            1 => Ok(names.remove(0)),
            _ => Err(ReportError::SeveralPlayers(names)),
        }
    }

    /// The report of the player who goes by `names`.
    pub async fn report(
        &self,
        mut scope: ReportScope,
        names: &[String],
    ) -> Result<PlayerReport, ReportError> {
        let _permit = self.at_once.try_acquire().map_err(|_| ReportError::Busy)?;
        scope.query.names = Some(names.iter().map(|name| SearchWords::of(name)).collect());
        let total = self.store.count_games(&scope.reader, &scope.query).await?;
        let games = self.list(&scope).await?;
        let draft = ReportDraft::new(names, &games);
        let draft = self.read(scope.address, &games, draft, ReportDraft::add).await?;
        let mut report = self.workers.run(scope.address, move || draft.finish(games)).await?;
        report.left_out = total.saturating_sub(MAX_GAMES);
        Ok(report)
    }

    /// Everyone who played, by points.
    pub async fn players(&self, scope: ReportScope) -> Result<Vec<PlayerRow>, ReportError> {
        let _permit = self.at_once.try_acquire().map_err(|_| ReportError::Busy)?;
        let total = self.store.count_games(&scope.reader, &scope.query).await?;
        if total > MAX_GAMES {
            return Err(ReportError::TooManyGames(total));
        }
        let games = self.list(&scope).await?;
        let table =
            self.read(scope.address, &games, PlayerTable::default(), PlayerTable::add).await?;
        Ok(self.workers.run(scope.address, move || table.finish()).await?)
    }

    /// Latest first. Of a game's copies in several jobs, a reviewed one comes first.
    async fn list(&self, scope: &ReportScope) -> store::Result<Vec<GameSummary>> {
        let mut games =
            self.store.game_summaries(&scope.reader, &scope.query, 0, MAX_GAMES).await?;
        for day in games.chunk_by_mut(|a, b| a.date == b.date) {
            day.sort_by_key(|game| game.accuracy.is_none());
        }
        Ok(games)
    }

    /// Adds each game to `sum` once. Other people's reports get their turn between pages.
    async fn read<T: Send + 'static>(
        &self,
        address: ClientAddress,
        games: &[GameSummary],
        mut sum: T,
        add: fn(&mut T, &ReportedGame),
    ) -> Result<T, ReportError> {
        let mut counted = CountedGames::default();
        for page in games.chunks(GAMES_PER_PAGE) {
            let (mut texts, page) = (self.store.game_texts(page).await?, page.to_vec());
            let work = move || {
                for summary in page {
                    let Some(text) = texts.remove(&summary.id) else { continue };
                    let game = ReportedGame::read(summary, &text)?;
                    if counted.is_new(&game) {
                        add(&mut sum, &game);
                    }
                }
                anyhow::Ok((counted, sum))
            };
            (counted, sum) = self.workers.run(address, work).await??;
        }
        Ok(sum)
    }
}
