//! What the library's games have played in a position, from its totals or from one player's games.

use std::collections::HashMap;

use outpost_prepare::{opponent::OpponentGame, position_key};
use outpost_protocol::{
    Game, Uci,
    explorer::{
        EXPLORED_PLIES, Explored, ExploredGame, ExploredMove, OpeningName, RatedPlayer, Results,
    },
    review::{Review, Side},
    shakmaty::{EnPassantMode, fen::Epd},
};

use super::index::played_moves;
use crate::store::{
    self, ExplorerGame, GameQuery, GameText, JobReader, MoveTotal, SearchWords, Store,
};

/// How many of a player's latest games count.
const MAX_PLAYER_GAMES: u64 = 10_000;

/// The moves played in one position, and some games that played them.
#[derive(Debug, Default)]
pub struct PositionTotals {
    pub moves: Vec<MoveTotal>,
    pub examples: Vec<(ExplorerGame, Uci)>,
}

impl PositionTotals {
    /// Counts `games`, and keeps the first `examples` of them that went on from the end of `game`.
    pub fn of_games(games: Vec<ExplorerGame>, game: &Game, examples: usize) -> Self {
        let (position, mut totals, mut shown) =
            (position_key(game.position()), HashMap::new(), Vec::new());
        for game in games {
            let Some((result, first)) =
                Results::of_game(&game.summary.result).zip(game.first_moves())
            else {
                continue;
            };
            let played =
                played_moves(&first, game.ratings).into_iter().find(|it| it.position == position);
            let Some(played) = played else { continue };
            let none = MoveTotal {
                position,
                uci: played.uci,
                results: Results::default(),
                rating_sum: 0,
                rated: 0,
            };
            let total = totals.entry(played.uci).or_insert(none);
            total.results += result;
            total.rating_sum += u64::from(played.rating.unwrap_or(0));
            total.rated += u64::from(played.rating.is_some());
            shown.extend((shown.len() < examples).then_some((game, played.uci)));
        }
        Self { moves: totals.into_values().collect(), examples: shown }
    }

    /// With at most `most` moves, and neither scores nor an opening.
    pub fn explored(self, game: &Game, most: usize) -> Explored {
        let moves = self.moves.iter().filter_map(|total| {
            let uci = game.legal(total.uci)?;
            let shown = ExploredMove::builder().uci(uci).san(game.san(&[uci]).first()?.to_string());
            let rating = (total.rating_sum + total.rated / 2).checked_div(total.rated);
            Some(shown.results(total.results).maybe_average_rating(rating).build())
        });
        let (mut moves, mut results) = (Vec::from_iter(moves), Results::default());
        moves.iter().for_each(|m| results += m.results);
        moves.sort_by(|a, b| b.results.games().cmp(&a.results.games()).then(a.san.cmp(&b.san)));
        moves.truncate(most);
        let games =
            self.examples.into_iter().filter_map(|(it, uci)| Some(example(it, game.legal(uci)?)));
        Explored::builder().results(results).moves(moves).recent_games(games.collect()).build()
    }
}

fn example(
    ExplorerGame { summary, ratings: [white, black], .. }: ExplorerGame,
    uci: Uci,
) -> ExploredGame {
    let player = |name, rating| RatedPlayer::builder().name(name).maybe_rating(rating).build();
    let winner =
        [("1-0", Side::White), ("0-1", Side::Black)].into_iter().find(|it| it.0 == summary.result);
    let date = summary.date.unwrap_or_default();
    ExploredGame::builder()
        .id(summary.id)
        .uci(uci)
        .maybe_winner(winner.map(|(_, side)| side))
        .white(player(summary.white, white))
        .black(player(summary.black, black))
        .maybe_year(date.get(..4).and_then(|year| year.parse().ok()))
        .maybe_month(date.get(..7).map(str::to_owned))
        .build()
}

/// The last named position of `game`.
pub async fn opening_name(store: &Store, game: &Game) -> store::Result<Option<OpeningName>> {
    let epd =
        |ply| Epd::from_position(game.truncated(ply).position(), EnPassantMode::Legal).to_string();
    let epds: Vec<_> = (0..=game.moves().len().min(EXPLORED_PLIES)).map(epd).collect();
    let named = store.openings_at(&epds).await?.into_iter();
    let last = named.max_by_key(|opening| epds.iter().rposition(|epd| *epd == opening.epd));
    Ok(last.map(|opening| OpeningName::builder().eco(opening.eco).name(opening.name).build()))
}

/// The latest games in which `player` had `side`, or either.
pub async fn games_of(
    store: &Store,
    reader: &JobReader,
    mut query: GameQuery,
    player: &str,
    side: Option<Side>,
) -> store::Result<Vec<ExplorerGame>> {
    (query.names, query.side) = (Some(vec![SearchWords::of(player)]), side);
    store.explorer_games(reader, &query, MAX_PLAYER_GAMES).await
}

/// None for an unfinished game.
pub fn opponent_game(game: &ExplorerGame, text: Option<&GameText>) -> Option<OpponentGame> {
    let review = text.and_then(|text| serde_json::from_str::<Review>(text.review.as_deref()?).ok());
    let errors = review.iter().flat_map(|review| &review.moves).filter(|m| m.is_error());
    let (opening, result) = (game.first_moves()?, Results::of_game(&game.summary.result)?);
    Some(OpponentGame { opening, result, errors: errors.map(|m| m.ply).collect() })
}
