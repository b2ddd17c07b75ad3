//! Reads what the games that a reader may see have played.

use outpost_protocol::{Game, Uci, explorer::Results, library::GameSummary};

use super::{
    Error, GameId, GameQuery, JobReader, Result, Store,
    columns::{Count, from_json},
    explorer_rows::GAMES_PER_PART,
    sql::{FromSqlRow, SqlQuery, SqlRow, sql},
};

/// How the games that played one move in one position have ended.
#[derive(Debug, Clone)]
pub struct MoveTotal {
    pub position: u64,
    /// Castling is king takes rook.
    pub uci: Uci,
    pub results: Results,
    pub rating_sum: u64,
    pub rated: u64,
}

impl FromSqlRow for MoveTotal {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let (
            position,
            uci,
            Count(white),
            Count(draws),
            Count(black),
            Count(rating_sum),
            Count(rated),
        ) = FromSqlRow::from_row(row)?;
        let results = Results::builder().white(white).draws(draws).black(black).build();
        Ok(Self {
            position: i64::cast_unsigned(position),
            uci: read_move(uci)?,
            results,
            rating_sum,
            rated,
        })
    }
}

fn read_move(uci: String) -> Result<Uci> {
    uci.parse().map_err(|error| Error::Decode(Box::new(error)))
}

/// A game with its first moves.
#[derive(Debug)]
pub struct ExplorerGame {
    pub summary: GameSummary,
    /// White's and Black's.
    pub ratings: [Option<u32>; 2],
    /// JSON.
    first_moves: Option<String>,
}

impl ExplorerGame {
    pub fn first_moves(&self) -> Option<Game> {
        from_json(self.first_moves.as_deref()?).ok()
    }
}

impl FromSqlRow for ExplorerGame {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let rating = |name| row.get::<Option<i64>>(name).map(|it| u32::try_from(it?).ok());
        Ok(Self {
            summary: GameSummary::from_row(row)?,
            ratings: [rating("white_rating")?, rating("black_rating")?],
            first_moves: row.get("first_moves")?,
        })
    }
}

/// `columns` of the rows for `positions`. Of `games` only the job and the months count.
fn rows(
    columns: &'static str,
    reader: &JobReader,
    games: &GameQuery,
    positions: &[u64],
) -> SqlQuery {
    // A file has at most 100,000 games. In a join, SQLite would index the whole table for one query.
    let mut query = sql("WITH RECURSIVE parts (part) AS (
        SELECT 0 UNION ALL SELECT part + 1 FROM parts WHERE part < 49) SELECT ");
    query.push(columns).push(" FROM explorer_moves WHERE position_key");
    query.push_in(positions.iter().map(|key| key.cast_signed()));
    query.push(" AND (job_id, part) IN (SELECT id, part FROM jobs, parts WHERE");
    reader.push_sees_job(&mut query);
    if let Some(job) = &games.job {
        query.push(" AND jobs.id = ").push_bind(job);
    }
    query.push(" AND kind IN ('review', 'import') AND part <= 1 + (items + rejected) / ");
    query.push_bind(Count(GAMES_PER_PART)).push(")");
    if let Some(from) = games.from {
        query.push(" AND month >= ").push_bind(from.month());
    }
    if let Some(to) = games.to {
        query.push(" AND month BETWEEN 1 AND ").push_bind(to.last().month());
    }
    query
}

impl Store {
    /// Every move that has been played in any of `positions`.
    pub async fn move_totals(
        &self,
        reader: &JobReader,
        games: &GameQuery,
        positions: &[u64],
    ) -> Result<Vec<MoveTotal>> {
        let columns = "position_key, uci, CAST(SUM(white) AS BIGINT), CAST(SUM(draws) AS BIGINT),
            CAST(SUM(black) AS BIGINT), CAST(SUM(rating_sum) AS BIGINT), CAST(SUM(rated) AS BIGINT)";
        let mut totals = Vec::new();
        for positions in positions.chunks(250) {
            let mut query = rows(columns, reader, games, positions);
            query.push(" GROUP BY position_key, uci");
            totals.extend(query.all::<MoveTotal>(&self.pool).await?);
        }
        Ok(totals)
    }

    /// At most `most` games of the latest months that went on from `position`, with their moves.
    pub async fn example_games(
        &self,
        reader: &JobReader,
        games: &GameQuery,
        position: u64,
        most: usize,
    ) -> Result<Vec<(ExplorerGame, Uci)>> {
        let mut query = rows("job_id, uci, examples", reader, games, &[position]);
        query.push(" ORDER BY month DESC, job_id, part, uci LIMIT ").push_bind(Count(most as u64));
        let mut found = Vec::new();
        for (job, uci, numbers) in query.all::<(String, String, String)>(&self.pool).await? {
            let (uci, wanted) = (read_move(uci)?, most - found.len());
            for number in numbers.split(' ').filter_map(|number| number.parse().ok()).take(wanted) {
                let one = GameId { job: job.clone(), number }.into();
                found.extend(
                    self.explorer_games(reader, &one, 1).await?.pop().map(|game| (game, uci)),
                );
            }
        }
        Ok(found)
    }

    /// The latest `limit` games.
    pub async fn explorer_games(
        &self,
        reader: &JobReader,
        games: &GameQuery,
        limit: u64,
    ) -> Result<Vec<ExplorerGame>> {
        games.page("", reader, 0, limit).all(&self.pool).await
    }
}
