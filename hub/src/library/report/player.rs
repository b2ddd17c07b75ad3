//! Sorts a player's games and moves into the groups of a report.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashSet},
};

use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Game,
    library::GameSummary,
    report::{PlayerReport, ReportGroup},
    review::Side,
    shakmaty::{Chess, Position},
};

use super::{errors::ErrorLog, figures::FigureSum, game::ReportedGame};
use crate::store::SearchWords;

const MAX_OPENINGS: usize = 30;
/// The days of two months.
const MAX_PERIODS: usize = 62;
const MONTHS_SHOWN_AS_DAYS: usize = 2;
const MONTHS_SHOWN_AS_MONTHS: usize = 36;

const PHASES: [&str; 3] = ["Opening", "Middlegame", "Endgame"];
const LAST_OPENING_MOVE: u32 = 12;
/// Of both colours, not counting kings and pawns.
const ENDGAME_PIECES: usize = 6;

const COLOURS: [(&str, Side); 2] = [("White", Side::White), ("Black", Side::Black)];
const CLOCK_STATES: [(&str, bool); 2] = [("With time", false), ("In time trouble", true)];

#[derive(Default)]
pub struct ReportDraft {
    names: Vec<SearchWords>,
    asked_name: String,
    latest_name: Option<String>,
    /// How much of a date names its period.
    period_chars: usize,
    overall: FigureSum,
    periods: BTreeMap<String, FigureSum>,
    colours: [FigureSum; 2],
    openings: [BTreeMap<String, FigureSum>; 2],
    phases: [FigureSum; 3],
    clock: [FigureSum; 2],
    errors: ErrorLog,
}

impl ReportDraft {
    pub fn new(names: &[String], games: &[GameSummary]) -> Self {
        let dates = games.iter().filter_map(|game| game.date.as_deref());
        let months: BTreeSet<_> = dates.map(|date| period(date, "2024-03".len())).collect();
        let example = match months.len() {
            count if count <= MONTHS_SHOWN_AS_DAYS => "2024-03-09",
            count if count <= MONTHS_SHOWN_AS_MONTHS => "2024-03",
            _ => "2024",
        };
        Self {
            names: names.iter().map(|name| SearchWords::of(name)).collect(),
            asked_name: names.first().cloned().unwrap_or_default(),
            period_chars: example.len(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, game: &ReportedGame) {
        let player = game.players().find(|(_, words, _)| self.names.contains(words));
        let Some((side, _, name)) = player else { return };
        self.latest_name.get_or_insert_with(|| name.to_owned());
        let colour = usize::from(side == Side::Black);

        self.overall.add_game(game, side);
        self.colours[colour].add_game(game, side);
        if let Some(date) = &game.summary.date {
            let name = period(date, self.period_chars).to_owned();
            self.periods.entry(name).or_default().add_game(game, side);
        }
        if let Some(name) = opening(game) {
            self.openings[colour].entry(name).or_default().add_game(game, side);
        }
        let phases = phases(&game.game);
        for (phase, sum) in self.phases.iter_mut().enumerate() {
            sum.add_part(game, side, |m| phases.get(m.ply.saturating_sub(1)) == Some(&phase));
        }
        for ((_, trouble), sum) in CLOCK_STATES.into_iter().zip(&mut self.clock) {
            sum.add_part(game, side, |m| m.left_ms.is_some() && m.time_trouble == trouble);
        }
        self.errors.add(game, side);
    }

    /// `games` are those that it was made with.
    pub fn finish(self, mut games: Vec<GameSummary>) -> PlayerReport {
        let mut report = PlayerReport::default();
        report.player = self.latest_name.unwrap_or(self.asked_name);
        report.overall = self.overall.finish();

        let skipped = self.periods.len().saturating_sub(MAX_PERIODS);
        report.periods = groups(self.periods.into_iter().skip(skipped), None);
        for (((name, side), sum), openings) in
            COLOURS.into_iter().zip(self.colours).zip(self.openings)
        {
            report.colours.extend(groups([(name, sum)], Some(side)));
            report.openings.extend(groups(openings, Some(side)));
        }
        report.openings.sort_by_key(|group| Reverse(group.figures.games));
        report.openings.truncate(MAX_OPENINGS);
        report.phases = groups(PHASES.into_iter().zip(self.phases), None);
        report.clock = groups(CLOCK_STATES.map(|(name, _)| name).into_iter().zip(self.clock), None);
        self.errors.finish(&mut report);

        let named = named_games(&report);
        games.retain(|game| named.contains(&game.id));
        report.games = games;
        report
    }
}

fn groups(
    sums: impl IntoIterator<Item = (impl Into<String>, FigureSum)>,
    side: Option<Side>,
) -> Vec<ReportGroup> {
    let groups = sums.into_iter().map(|(name, sum)| {
        ReportGroup::builder().name(name.into()).maybe_side(side).figures(sum.finish()).build()
    });
    groups.filter(|group| group.figures.games > 0).collect()
}

fn named_games(report: &PlayerReport) -> HashSet<&String> {
    let groups =
        [&report.periods, &report.colours, &report.openings, &report.phases, &report.clock];
    let figures = groups.into_iter().flatten().map(|group| &group.figures).chain([&report.overall]);
    let examples = report.themes.iter().flat_map(|theme| &theme.examples);
    let positions = examples.chain(&report.repeated).chain(&report.training);
    (figures.flat_map(|figures| &figures.game_ids))
        .chain(report.themes.iter().flat_map(|theme| &theme.game_ids))
        .chain(positions.flat_map(|position| &position.game_ids))
        .collect()
}

fn period(date: &str, chars: usize) -> &str {
    date.get(..chars).unwrap_or(date)
}

/// Its opening without the variation, or else its first moves.
fn opening(ReportedGame { summary, game, .. }: &ReportedGame) -> Option<String> {
    let first_moves = game.truncated(2).uci_moves();
    let name = match &summary.opening {
        _ if first_moves.is_empty() => return None,
        _ if game.is_chess960() => "Chess960",
        Some(name) => name.split([':', ',']).next().unwrap_or(name).trim(),
        None if *game.start() != Chess::default() => "From a position",
        None => return Some(numbered_sans(game.start(), &game.truncated(0).san(&first_moves))),
    };
    Some(name.to_owned())
}

/// For each move, the place in [`PHASES`] of the position in which it is played.
fn phases(game: &Game) -> Vec<usize> {
    let mut position = game.start().clone();
    let phase = |&m| {
        let board = position.board();
        let pieces = board.occupied().without(board.kings() | board.pawns()).count();
        let is_late = position.fullmoves().get() > LAST_OPENING_MOVE;
        position.play_unchecked(m);
        if pieces <= ENDGAME_PIECES { 2 } else { usize::from(is_late) }
    };
    game.moves().iter().map(phase).collect()
}
