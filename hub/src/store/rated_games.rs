//! Rated games, from their pairing to their result.

use outpost_hub_core::{OperatorId, PlayerId, Time};
use outpost_protocol::rated::RatedGame;

use super::{
    Result, Store,
    columns::Count,
    pool::Transaction,
    ratings,
    sql::{On, SqlRow, sql},
};

/// How a rated game has ended.
#[derive(Debug, Clone)]
pub enum RatedEnding {
    Void,
    Counted {
        /// White's.
        half_points: u32,
        pgn: String,
    },
}

impl Store {
    /// The room of a token's game in progress.
    pub async fn rated_room(&self, token: PlayerId) -> Result<Option<String>> {
        unfinished(token, On::Pool(&self.pool)).await
    }

    /// The JSON of the first 50 rooms in which a token of `operator` has a game in progress.
    pub async fn rated_rooms(&self, operator: OperatorId) -> Result<Vec<String>> {
        sql("SELECT room FROM rooms JOIN rated_games ON room_id = id WHERE half_points IS NULL
                AND EXISTS (SELECT 1 FROM tokens WHERE tokens.id IN (white_id, black_id) AND operator_id = $1)
             ORDER BY started_at LIMIT 50")
        .bind(operator)
        .scalars(&self.pool)
        .await
    }

    /// A token's latest 20 that counted.
    pub async fn rated_games(&self, token: PlayerId) -> Result<Vec<RatedGame>> {
        let read = |row: &SqlRow| {
            let game = RatedGame::builder()
                .opponent(row.get::<Option<String>>("label")?.unwrap_or_default())
                .half_points(row.get::<Count>("half_points")?.0 as u32)
                .change(row.get("own_change")?)
                .started_at(row.get::<Time>("started_at")?.0);
            Ok(game.build())
        };
        sql("SELECT label, half_points, own_change, started_at FROM (
                SELECT black_id AS other, half_points, white_change AS own_change, started_at
                    FROM rated_games WHERE white_id = $1
                UNION ALL SELECT white_id, 2 - half_points, black_change, started_at
                    FROM rated_games WHERE black_id = $1
             ) AS own LEFT JOIN tokens ON id = other
             WHERE half_points IS NOT NULL ORDER BY started_at DESC LIMIT 20")
        .bind(token)
        .map(&self.pool, read)
        .await
    }
}

pub(super) async fn unfinished(token: PlayerId, on: On<'_>) -> Result<Option<String>> {
    sql("SELECT id FROM rooms JOIN rated_games ON room_id = id
         WHERE half_points IS NULL AND (white_id = $1 OR black_id = $1)")
    .bind(token)
    .optional_scalar(on)
    .await
}

/// Records the end of a room's game, unless one is recorded already.
pub(super) async fn end(tx: &mut Transaction, room: &str, ending: &RatedEnding) -> Result<()> {
    let players = sql(
        "SELECT white_id, black_id FROM rated_games WHERE room_id = $1 AND half_points IS NULL",
    );
    let players: Option<(Option<PlayerId>, Option<PlayerId>)> =
        players.bind(room).optional(&mut *tx).await?;
    let query = match (players, ending) {
        (None, _) => return Ok(()),
        (Some((Some(white), Some(black))), RatedEnding::Counted { half_points, pgn }) => {
            let [whites, blacks] =
                ratings::rate(tx, [white, black], f64::from(*half_points) / 2.0).await?;
            sql("UPDATE rated_games SET half_points = $2, white_change = $3, black_change = $4, pgn = $5
                 WHERE room_id = $1")
            .bind(room)
            .bind(*half_points)
            .bind(whites)
            .bind(blacks)
            .bind(pgn)
        }
        _ => sql("DELETE FROM rated_games WHERE room_id = $1").bind(room),
    };
    query.run(tx).await.map(drop)
}
