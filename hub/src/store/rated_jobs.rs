//! Puts rated games into their players' libraries. A token has one job for all of them, which grows.

use outpost_hub_core::{OperatorId, PlayerId};
use outpost_protocol::jobs::DEFAULT_NODES;

use super::{
    GameIndex, JobOwner, NewItem, Result, Store,
    columns::Count,
    new_jobs::{self, RATED_MARK, insert_items},
    pool::{Lock, Transaction},
    sql::sql,
};
use crate::clock;

/// A game, ready to be stored.
#[derive(Debug)]
pub struct FiledGame {
    pub pgn: String,
    pub index: GameIndex,
    pub searches: u64,
    /// About what it will take in the store.
    pub bytes: u64,
}

pub fn rated_job_id(token: PlayerId) -> String {
    hex::encode(token.to_string())
}

impl Store {
    /// The room and PGN of some games that are not in the libraries yet.
    pub async fn unfiled_games(&self) -> Result<Vec<(String, String)>> {
        sql("SELECT room_id, pgn FROM rated_games WHERE pgn IS NOT NULL ORDER BY started_at LIMIT 20")
            .all(&self.pool)
            .await
    }

    /// Does nothing if another hub was first. An operator whose jobs would take more than
    /// `max_bytes` does not get the game.
    pub async fn file_game(
        &self,
        room: &str,
        game: Option<FiledGame>,
        max_bytes: u64,
    ) -> Result<()> {
        let mut tx = self.pool.begin_with(Lock::Uploads).await?;
        let players: Vec<(PlayerId, OperatorId)> = sql("SELECT id, operator_id FROM rated_games
             JOIN tokens ON id IN (white_id, black_id) WHERE room_id = $1 AND pgn IS NOT NULL")
        .bind(room)
        .all(&mut tx)
        .await?;
        sql("UPDATE rated_games SET pgn = NULL WHERE room_id = $1").bind(room).run(&mut tx).await?;
        if let Some(FiledGame { pgn, index, searches, bytes }) = game {
            let mut item = NewItem { number: 0, input: pgn, game: Some(index) };
            for (token, operator) in players {
                let used =
                    new_jobs::totals(JobOwner::Token(token, operator), (&mut tx).into()).await?;
                if used.bytes + bytes <= max_bytes {
                    item.number = grow_job(&mut tx, token, operator, searches, bytes).await?;
                    insert_items(
                        &mut tx,
                        &rated_job_id(token),
                        "open",
                        std::slice::from_ref(&item),
                    )
                    .await?;
                }
            }
        }
        tx.commit().await
    }
}

/// Makes room for one more game, and gives its number. Taking the lease has the job read anew, and
/// a job that was finished may choose a newer build.
async fn grow_job(
    tx: &mut Transaction,
    token: PlayerId,
    operator: OperatorId,
    searches: u64,
    bytes: u64,
) -> Result<u64> {
    let query = sql("INSERT INTO jobs (id, owner, token_id, operator_id, kind, name, nodes, state, done,
            items_done, total, items, rejected, problems, bytes, created_at, lease_until, fingerprint,
            cost_ms, loaded, shared)
         VALUES ($1, $2, $2, $3, 'review', 'Rated games', $4, 'queued', 0, 0, $5, 1, 0, '[]', $6, $7, 0, $8,
            0, TRUE, FALSE)
         ON CONFLICT (id) DO UPDATE SET total = jobs.total + $5, items = jobs.items + 1,
            bytes = jobs.bytes + $6, lease = NULL, lease_until = 0,
            engine = CASE jobs.state WHEN 'done' THEN NULL ELSE jobs.engine END,
            build = CASE jobs.state WHEN 'done' THEN NULL ELSE jobs.build END,
            state = CASE jobs.state WHEN 'paused' THEN 'paused' ELSE 'queued' END
         RETURNING (SELECT COUNT(*) + 1 FROM job_items WHERE job_id = $1)")
    .bind(rated_job_id(token))
    .bind(token)
    .bind(operator)
    .bind(Count(DEFAULT_NODES))
    .bind(Count(searches))
    .bind(Count(bytes))
    .bind(clock::wall())
    .bind(RATED_MARK);
    query.scalar(tx).await.map(|Count(number)| number)
}
