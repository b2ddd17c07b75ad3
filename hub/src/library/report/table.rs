//! The table of everyone who played in some games.

use std::{cmp::Reverse, collections::BTreeMap};

use outpost_formats::spreadsheet::{BYTE_ORDER_MARK, inert, row};
use outpost_protocol::report::PlayerRow;

use super::{
    figures::{FigureSum, half_points},
    game::ReportedGame,
};
use crate::store::SearchWords;

const COLUMNS: &str = "player games wins draws losses score reviewed accuracy moves inaccuracies \
    mistakes blunders too_few";

#[derive(Default)]
pub struct PlayerTable(BTreeMap<SearchWords, (String, FigureSum)>);

impl PlayerTable {
    pub fn add(&mut self, game: &ReportedGame) {
        for (side, words, name) in game.players() {
            let new = || (name.to_owned(), FigureSum::default());
            self.0.entry(words.clone()).or_insert_with(new).1.add_game(game, side);
        }
    }

    pub fn finish(self) -> Vec<PlayerRow> {
        let rows = self.0.into_values().map(|(name, sum)| {
            let mut figures = sum.finish();
            figures.game_ids = Vec::new();
            PlayerRow::builder().name(name).figures(figures).build()
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_cached_key(|row| {
            (Reverse(half_points(&row.figures)), row.figures.games, row.name.to_lowercase())
        });
        rows
    }
}

/// A table for spreadsheets.
pub fn players_csv(players: &[PlayerRow]) -> String {
    let percent = |value: Option<f64>| value.map(|it| it.to_string()).unwrap_or_default();
    let rows = players.iter().map(|PlayerRow { name, figures, .. }| {
        let mut cells = vec![inert(name)];
        cells.extend(
            [figures.games, figures.wins, figures.draws, figures.losses].map(|n| n.to_string()),
        );
        cells.extend([
            percent(figures.score),
            figures.reviewed.to_string(),
            percent(figures.accuracy),
        ]);
        let moves = [figures.moves, figures.inaccuracies, figures.mistakes, figures.blunders];
        cells.extend(moves.map(|n| n.to_string()));
        cells.push(figures.too_few.to_string());
        row(cells)
    });
    [BYTE_ORDER_MARK.to_owned(), row(COLUMNS.split(' '))].into_iter().chain(rows).collect()
}
