//! Who waits for a rated game. They are paired here, so that it does not matter at which hub.

use outpost_hub_core::{HubId, PlayerId, Time};
use outpost_protocol::client::room::TimeControl;

use super::{
    Result, Store,
    columns::Count,
    pool::Lock,
    rated_games, ratings,
    sql::{SqlRow, sql},
};
use crate::{clock, glicko::Rating};

#[derive(Debug, Clone, Copy)]
pub struct SeekRow {
    pub token: PlayerId,
    pub clock: TimeControl,
    pub opponent: Option<PlayerId>,
}

impl Store {
    /// The first 20 that `token` could accept, challenges first.
    pub async fn seeks_for(&self, token: PlayerId) -> Result<Vec<SeekRow>> {
        let read = |row: &SqlRow| {
            let (Count(initial_ms), Count(increment_ms)) =
                (row.get("initial_ms")?, row.get("increment_ms")?);
            let clock = TimeControl { initial_ms, increment_ms };
            Ok(SeekRow { token: row.get("token_id")?, clock, opponent: row.get("opponent_id")? })
        };
        sql("SELECT * FROM seeks WHERE token_id <> $1 AND COALESCE(opponent_id, $1) = $1 AND expires_at > $2
             ORDER BY opponent_id IS NULL, initial_ms, increment_ms, token_id LIMIT 20")
        .bind(token)
        .bind(clock::wall())
        .map(&self.pool, read)
        .await
    }

    pub async fn withdraw_seek(&self, token: PlayerId) -> Result<()> {
        sql("DELETE FROM seeks WHERE token_id = $1").bind(token).run(&self.pool).await.map(drop)
    }

    /// Keeps `seek` until `until`, unless its token has a game or another seek suits it. Then the
    /// game and its room are stored as `hub`'s, and the room's JSON is given. `open` makes the
    /// room's id and JSON from White and Black.
    pub async fn seek(
        &self,
        seek: SeekRow,
        until: Time,
        hub: Option<HubId>,
        open: impl FnOnce([(PlayerId, Rating); 2]) -> (String, String),
    ) -> Result<Option<String>> {
        let mut tx = self.pool.begin_with(Lock::Uploads).await?;
        if rated_games::unfinished(seek.token, (&mut tx).into()).await?.is_some() {
            return Ok(None);
        }
        let terms = |text| {
            let TimeControl { initial_ms, increment_ms } = seek.clock;
            sql(text)
                .bind(seek.token)
                .bind(Count(initial_ms))
                .bind(Count(increment_ms))
                .bind(seek.opponent)
        };
        let stale = sql("DELETE FROM seeks WHERE token_id = $1 OR expires_at <= $2");
        stale.bind(seek.token).bind(clock::wall()).run(&mut tx).await?;
        let partner = terms(
            "DELETE FROM seeks WHERE token_id = (SELECT token_id FROM seeks
                WHERE COALESCE(opponent_id, $1) = $1 AND initial_ms = $2 AND increment_ms = $3
                    AND COALESCE($4, token_id) = token_id ORDER BY expires_at LIMIT 1)
             RETURNING token_id",
        );
        let Some(partner) = partner.optional_scalar(&mut tx).await? else {
            let keep = terms(
                "INSERT INTO seeks (token_id, initial_ms, increment_ms, opponent_id, expires_at)
                 VALUES ($1, $2, $3, $4, $5)",
            );
            keep.bind(until).run(&mut tx).await?;
            return tx.commit().await.map(|()| None);
        };
        let (white, black) =
            if rand::random() { (seek.token, partner) } else { (partner, seek.token) };
        let whites = ratings::read(white, (&mut tx).into()).await?.rating;
        let blacks = ratings::read(black, (&mut tx).into()).await?.rating;
        let (id, room) = open([(white, whites), (black, blacks)]);
        let host = sql("INSERT INTO rooms (id, hub, room) VALUES ($1, $2, $3)");
        host.bind(&id).bind(hub.map(|hub| hub.0)).bind(&room).run(&mut tx).await?;
        let game = sql(
            "INSERT INTO rated_games (room_id, white_id, black_id, started_at) VALUES ($1, $2, $3, $4)",
        );
        game.bind(&id).bind(white).bind(black).bind(clock::wall()).run(&mut tx).await?;
        tx.commit().await.map(|()| Some(room))
    }
}
