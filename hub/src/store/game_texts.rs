//! Reads the moves and reviews of games that have already been listed.

use std::collections::HashMap;

use outpost_protocol::library::GameSummary;

use super::{
    GameId, Result, Store,
    columns::Count,
    sql::{FromSqlRow, sql},
};

#[derive(Debug)]
pub struct GameText {
    pub pgn: String,
    /// JSON.
    pub review: Option<String>,
}

impl Store {
    /// By their ids. One that has been deleted since is missing.
    pub async fn game_texts(&self, games: &[GameSummary]) -> Result<HashMap<String, GameText>> {
        let mut query = sql("SELECT job_id, number, input, result FROM job_items WHERE");
        for (index, game) in games.iter().enumerate() {
            query.push(if index == 0 { " job_id = " } else { " OR job_id = " });
            query.push_bind(&game.job).push(" AND number = ").push_bind(Count(game.number));
        }
        let rows = query.map(&self.pool, |row| {
            let (job, Count(number), pgn, review) = FromSqlRow::from_row(row)?;
            Ok((GameId { job, number }.to_string(), GameText { pgn, review }))
        });
        Ok(if games.is_empty() { HashMap::new() } else { rows.await?.into_iter().collect() })
    }
}
