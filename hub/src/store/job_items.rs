//! Reads a job's items and their answers, a page at a time.

use std::ops::RangeInclusive;

use super::{
    Result, Store,
    columns::Count,
    sql::{FromSqlRow, SqlRow, sql},
};

#[derive(Debug)]
pub struct StoredItem {
    /// Its place in the file.
    pub number: u64,
    /// PGN, or a line of FEN or EPD.
    pub input: String,
    /// JSON.
    pub result: Option<String>,
    /// Whether it has yet to end.
    pub is_open: bool,
}

impl FromSqlRow for StoredItem {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let (Count(number), input, result, is_open) = FromSqlRow::from_row(row)?;
        Ok(Self { number, input, result, is_open })
    }
}

#[derive(Debug, Clone, Copy)]
pub enum WhichItems {
    Open,
    Done,
    All,
}

impl Store {
    /// The first `limit` items whose numbers are above `after`.
    pub async fn job_items(
        &self,
        job: &str,
        which: WhichItems,
        after: u64,
        limit: u32,
    ) -> Result<Vec<StoredItem>> {
        let state = match which {
            WhichItems::Open => Some("open"),
            WhichItems::Done => Some("done"),
            WhichItems::All => None,
        };
        sql("SELECT number, input, result, state = 'open' FROM job_items
             WHERE job_id = $1 AND number > $2 AND state = COALESCE($3, state)
             ORDER BY number LIMIT $4")
        .bind(job)
        .bind(Count(after))
        .bind(state)
        .bind(limit)
        .all(&self.pool)
        .await
    }

    /// A repertoire's games, each with its place in the file.
    pub async fn job_chapters(&self, job: &str) -> Result<Vec<(u64, String)>> {
        let query = sql("SELECT number, pgn FROM job_chapters WHERE job_id = $1 ORDER BY number");
        let chapters: Vec<(Count, String)> = query.bind(job).all(&self.pool).await?;
        Ok(chapters.into_iter().map(|(Count(number), pgn)| (number, pgn)).collect())
    }

    /// The number, ply and JSON of each answer to the open items among `numbers`.
    pub async fn job_answers(
        &self,
        job: &str,
        numbers: RangeInclusive<u64>,
    ) -> Result<Vec<(u64, usize, String)>> {
        sql("SELECT number, ply, body FROM job_items JOIN job_answers USING (job_id, number)
             WHERE job_id = $1 AND number BETWEEN $2 AND $3 AND state = 'open'")
        .bind(job)
        .bind(Count(*numbers.start()))
        .bind(Count(*numbers.end()))
        .map(&self.pool, |row| {
            let (Count(number), Count(ply), body) = FromSqlRow::from_row(row)?;
            Ok((number, ply as usize, body))
        })
        .await
    }
}
