//! The library's rows: what games are found by, their links, and players' names.

use outpost_protocol::{Uci, library::GameSummary, review::Side};

use super::{
    JobOwner, JobReader, Result, Store,
    columns::{Count, from_json, to_json},
    game_keys::{GameDay, GameId, SearchWords},
    pool::Transaction,
    sql::{FromSqlRow, SqlFuture, SqlQuery, SqlRow, SqlValue, sql},
};

/// What a game is listed and found by.
#[derive(Debug)]
pub struct GameIndex {
    pub white: String,
    pub black: String,
    pub result: &'static str,
    pub event: Option<String>,
    pub day: GameDay,
    pub eco: Option<String>,
    pub opening: Option<String>,
    pub plies: u64,
    /// White's and Black's.
    pub ratings: [Option<u32>; 2],
    /// JSON: the game as far as the explorer knows it.
    pub first_moves: String,
    /// Those moves, without any from a position that repeats.
    pub played: Vec<PlayedMove>,
}

#[derive(Debug)]
pub struct PlayedMove {
    /// How many came before it.
    pub ply: usize,
    /// The key of the position before it.
    pub position: u64,
    /// Castling is king takes rook.
    pub uci: Uci,
    /// Its player's.
    pub rating: Option<u32>,
}

impl GameIndex {
    pub(super) fn insert_all<'a, 'b>(
        tx: &'a mut Transaction,
        job: &str,
        games: impl Iterator<Item = (u64, &'b Self)>,
    ) -> SqlFuture<'a, u64> {
        let rows = games.map(|(number, game)| -> [SqlValue; 17] {
            let key = |text: &str| SearchWords::of(text).key().into();
            let opening = Vec::from_iter(game.eco.iter().chain(&game.opening).map(String::as_str));
            [
                job.into(),
                Count(number).into(),
                (&game.white).into(),
                (&game.black).into(),
                game.result.into(),
                game.event.as_ref().into(),
                game.day.0.into(),
                game.eco.as_ref().into(),
                game.opening.as_ref().into(),
                Count(game.plies).into(),
                key(&game.white),
                key(&game.black),
                key(game.event.as_deref().unwrap_or_default()),
                key(&opening.join(" ")),
                game.ratings[0].into(),
                game.ratings[1].into(),
                (&game.first_moves).into(),
            ]
        });
        let head =
            "INSERT INTO games (job_id, number, white, black, result, event, day, eco, opening,
            plies, white_key, black_key, event_key, opening_key, white_rating, black_rating,
            first_moves)";
        tx.insert(head, rows, "")
    }
}

/// Which of the games that a reader may see.
#[derive(Debug, Clone, Default)]
pub struct GameQuery {
    pub job: Option<String>,
    pub number: Option<u64>,
    /// Words of either player's name, or of both.
    pub player: SearchWords,
    /// Whole names, one of which a player must have.
    pub names: Option<Vec<SearchWords>>,
    /// The colour of the player with one of `names`.
    pub side: Option<Side>,
    pub event: SearchWords,
    pub opening: SearchWords,
    pub result: Option<String>,
    pub from: Option<GameDay>,
    pub to: Option<GameDay>,
}

impl From<GameId> for GameQuery {
    fn from(GameId { job, number }: GameId) -> Self {
        Self { job: Some(job), number: Some(number), ..Self::default() }
    }
}

impl GameQuery {
    /// `select`, which ends in a join of `games` and `jobs`, with its conditions.
    fn apply(&self, mut select: SqlQuery, reader: &JobReader) -> SqlQuery {
        let query = select.push(" WHERE");
        reader.push_sees_game(query);
        if let Some(job) = &self.job {
            query.push(" AND jobs.id = ").push_bind(job);
        }
        if let Some(number) = self.number {
            query.push(" AND games.number = ").push_bind(Count(number));
        }
        let texts = [
            (" AND white_key || ' ' || black_key LIKE ", &self.player),
            (" AND event_key LIKE ", &self.event),
            (" AND opening_key LIKE ", &self.opening),
        ];
        for (condition, words) in texts {
            for word in words.words() {
                query.push(condition).push_bind(format!("%{word}%"));
            }
        }
        if let Some(names) = &self.names {
            let keys = || names.iter().map(SearchWords::key).filter(|key| !key.is_empty());
            let keys_of =
                |side| keys().filter(move |_| self.side.is_none_or(|wanted| wanted == side));
            query.push(" AND (white_key").push_in(keys_of(Side::White));
            query.push(" OR black_key").push_in(keys_of(Side::Black)).push(")");
        }
        if let Some(result) = &self.result {
            query.push(" AND games.result = ").push_bind(result);
        }
        if let Some(from) = self.from {
            query.push(" AND day >= ").push_bind(from.0);
        }
        if let Some(to) = self.to {
            query.push(" AND day BETWEEN 1 AND ").push_bind(to.last().0);
        }
        select
    }

    /// A page of the games, latest first, with `columns` of their items.
    pub(super) fn page(
        &self,
        columns: &'static str,
        reader: &JobReader,
        offset: u64,
        limit: u64,
    ) -> SqlQuery {
        let mut select = sql("SELECT page.*, accuracy");
        select.push(columns).push(
            " FROM (SELECT games.*, owner, token_id, operator_id, created_at
                FROM games JOIN jobs ON jobs.id = job_id",
        );
        let order = " ORDER BY day DESC, created_at DESC, job_id, number";
        let mut query = self.apply(select, reader);
        query.push(order).push(" LIMIT ").push_bind(Count(limit));
        query.push(" OFFSET ").push_bind(Count(offset));
        query.push(") AS page JOIN job_items USING (job_id, number)").push(order);
        query
    }
}

/// A game with its moves and its review.
#[derive(Debug)]
pub struct StoredGame {
    pub summary: GameSummary,
    pub owner: JobOwner,
    pub link: Option<String>,
    pub pgn: String,
    /// JSON.
    pub review: Option<String>,
}

impl FromSqlRow for GameSummary {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let id = GameId { job: row.get("job_id")?, number: row.get::<Count>("number")?.0 };
        let accuracy: Option<String> = row.get("accuracy")?;
        let summary = Self::builder()
            .id(id.to_string())
            .job(id.job)
            .number(id.number)
            .white(row.get("white")?)
            .black(row.get("black")?)
            .result(row.get("result")?)
            .maybe_event(row.get("event")?)
            .maybe_date(GameDay(row.get("day")?).text())
            .maybe_eco(row.get("eco")?)
            .maybe_opening(row.get("opening")?)
            .plies(row.get::<Count>("plies")?.0)
            .maybe_accuracy(accuracy.as_deref().map(from_json).transpose()?);
        Ok(summary.build())
    }
}

impl FromSqlRow for StoredGame {
    fn from_row(row: &SqlRow) -> Result<Self> {
        Ok(Self {
            summary: GameSummary::from_row(row)?,
            owner: JobOwner::of_row(row)?,
            link: row.get("link")?,
            pgn: row.get("input")?,
            review: row.get("review")?,
        })
    }
}

impl Store {
    pub async fn count_games(&self, reader: &JobReader, query: &GameQuery) -> Result<u64> {
        let select = sql("SELECT COUNT(*) FROM games JOIN jobs ON jobs.id = job_id");
        query.apply(select, reader).scalar(&self.pool).await.map(|Count(count)| count)
    }

    /// A page of games, latest first.
    pub async fn game_summaries(
        &self,
        reader: &JobReader,
        query: &GameQuery,
        offset: u64,
        limit: u64,
    ) -> Result<Vec<GameSummary>> {
        query.page("", reader, offset, limit).all(&self.pool).await
    }

    /// The same with their moves and reviews.
    pub async fn whole_games(
        &self,
        reader: &JobReader,
        query: &GameQuery,
        offset: u64,
        limit: u64,
    ) -> Result<Vec<StoredGame>> {
        let columns = ", input, job_items.result AS review";
        query.page(columns, reader, offset, limit).all(&self.pool).await
    }

    /// Gives a game of `owner` a link with this key unless it has one, or with none withdraws it.
    pub async fn link_game(&self, owner: JobOwner, id: &GameId, key: Option<&str>) -> Result<()> {
        sql("UPDATE games SET link = CASE WHEN $4 IS NOT NULL THEN COALESCE(link, $4) END
             WHERE number = $2 AND job_id IN (SELECT id FROM jobs WHERE id = $1 AND owner = $3)")
        .bind(&id.job)
        .bind(Count(id.number))
        .bind(owner.key())
        .bind(key)
        .run(&self.pool)
        .await
        .map(drop)
    }

    /// The names that `owner` has given; none if it has given none.
    pub async fn player_names(&self, owner: JobOwner) -> Result<Vec<String>> {
        let query = sql("SELECT names FROM player_names WHERE owner = $1").bind(owner.key());
        let names: Option<String> = query.optional_scalar(&self.pool).await?;
        names.as_deref().map_or(Ok(Vec::new()), from_json)
    }

    pub async fn set_player_names(&self, owner: JobOwner, names: &[String]) -> Result<()> {
        sql("INSERT INTO player_names (owner, token_id, names) VALUES ($1, $2, $3)
             ON CONFLICT (owner) DO UPDATE SET names = excluded.names")
        .bind(owner.key())
        .bind(owner.token().map(|(token, _)| token))
        .bind(to_json(&names)?)
        .run(&self.pool)
        .await
        .map(drop)
    }
}
