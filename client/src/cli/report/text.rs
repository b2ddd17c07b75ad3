//! A player's report and the table of players, for people.

use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Game, display_text,
    library::GameSummary,
    report::{ENOUGH_GAMES, Figures, PlayerReport, PlayerRow, ReportGroup, TrainingPosition},
    review::Side,
};

use crate::{HubAddress, cli::show};

const NAME_WIDTH: usize = 30;
const SHOWN_PLIES: usize = 4;
/// `--games` and `--json` have them all.
const SHOWN_OPENINGS: usize = 10;
const SHOWN_POSITIONS: usize = 5;

pub fn players(rows: &[PlayerRow]) -> String {
    if rows.is_empty() {
        return "No game names a player. `outpost review FILE --detach` adds games.".to_owned();
    }
    let mut lines = vec![heading("Player")];
    lines.extend(rows.iter().map(|player| figures_row(&player.name, &player.figures)));
    lines.extend([String::new(), legend()]);
    lines.join("\n")
}

/// `in_full` also lists the games behind each figure.
pub fn report(report: &PlayerReport, hub: &HubAddress, in_full: bool) -> String {
    let mut page = ReportPage { report, hub, in_full, lines: Vec::new() };
    page.overall();
    page.groups("Over time", &report.periods, false);
    page.groups("Colour", &report.colours, false);
    page.groups("Opening", page.first(&report.openings, SHOWN_OPENINGS), true);
    page.groups("Phase", &report.phases, false);
    page.groups("Clock", &report.clock, false);
    page.lines.extend([String::new(), legend()]);
    page.themes();
    page.positions("The same error in the same position", &report.repeated);
    page.positions("Positions to train", &report.training);
    if !in_full {
        page.section("--games gives the whole report, with the games behind each figure.");
    }
    page.lines.join("\n")
}

struct ReportPage<'a> {
    report: &'a PlayerReport,
    hub: &'a HubAddress,
    in_full: bool,
    lines: Vec<String>,
}

impl ReportPage<'_> {
    fn first<'a, T>(&self, items: &'a [T], count: usize) -> &'a [T] {
        if self.in_full { items } else { &items[..items.len().min(count)] }
    }

    fn section(&mut self, title: &str) {
        self.lines.extend([String::new(), title.to_owned()]);
    }

    fn overall(&mut self) {
        let PlayerReport { player, overall, left_out, .. } = self.report;
        let games = show::plural(overall.games, "game");
        self.lines.push(format!("{}: {games}, {} reviewed", name(player), overall.reviewed));
        if *left_out > 0 {
            self.lines.push(format!("It leaves out {}.", show::plural(*left_out, "older game")));
        }
        self.section(&heading(""));
        self.lines.push(figures_row("All games", overall));
        self.games(&overall.game_ids, overall.games);
    }

    fn groups(&mut self, title: &str, groups: &[ReportGroup], with_side: bool) {
        if !groups.is_empty() {
            self.section(title);
        }
        for ReportGroup { name, side, figures, .. } in groups {
            let side = match side.filter(|_| with_side) {
                Some(Side::White) => "White: ",
                Some(Side::Black) => "Black: ",
                None => "",
            };
            self.lines.push(figures_row(&format!("{side}{name}"), figures));
            self.games(&figures.game_ids, figures.games);
        }
    }

    fn themes(&mut self) {
        if !self.report.themes.is_empty() {
            self.section("Errors that recur");
        }
        for theme in &self.report.themes {
            let (name, games) = (name(&theme.name), show::plural(theme.games, "game"));
            self.lines.push(format!("{name:NAME_WIDTH$} {:>5} times in {games}", theme.count));
            self.games(&theme.game_ids, theme.games);
        }
    }

    fn positions(&mut self, title: &str, positions: &[TrainingPosition]) {
        if !positions.is_empty() {
            self.section(title);
        }
        for position in self.first(positions, SHOWN_POSITIONS) {
            self.lines.push(error_text(position));
            let ply = position.ply.saturating_sub(1).to_string();
            let details = [
                position.explanation.clone(),
                Some(position.fen.clone()),
                self.game(&position.game).map(game_text),
                Some(self.address(&position.game, &[("ply", &ply)])),
            ];
            let details = details.into_iter().flatten();
            self.lines.extend(details.map(|line| format!("    {}", display_text(&line, 500))));
            if position.times > 1 {
                self.games(&position.game_ids, position.times);
            }
        }
    }

    /// The latest of the `count` games behind a figure.
    fn games(&mut self, ids: &[String], count: u64) {
        if !self.in_full {
            return;
        }
        let line = |game| format!("    {}  {}", game_text(game), self.address(&game.id, &[]));
        let lines: Vec<_> = ids.iter().filter_map(|id| self.game(id)).map(line).collect();
        let more = count.saturating_sub(lines.len() as u64);
        self.lines.extend(lines);
        self.lines.extend((more > 0).then(|| format!("    and {more} earlier")));
    }

    fn game(&self, id: &str) -> Option<&GameSummary> {
        self.report.games.iter().find(|game| game.id == id)
    }

    fn address(&self, game: &str, more: &[(&str, &str)]) -> String {
        show::board_address(self.hub, &[&[("library", "games"), ("game", game)], more].concat())
    }
}

fn name(text: &str) -> String {
    display_text(text, NAME_WIDTH)
}

fn game_text(game: &GameSummary) -> String {
    let date = game.date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
    let text = format!("{} - {}, {}{date}", name(&game.white), name(&game.black), game.result);
    display_text(&text, 100)
}

fn error_text(position: &TrainingPosition) -> String {
    let TrainingPosition { san, label, better, times, .. } = position;
    let game = Game::new(&position.fen, &[], position.chess960);
    let numbered = |sans: &[String]| match &game {
        Ok(game) => numbered_sans(game.position(), sans),
        Err(_) => sans.join(" "),
    };
    let played = numbered(std::slice::from_ref(san));
    let better = numbered(&better.san[..better.san.len().min(SHOWN_PLIES)]);
    let times = if *times > 1 { format!(", in {times} games") } else { String::new() };
    display_text(&format!("{played}: {label}{times}. Better: {better}"), 200)
}

fn heading(title: &str) -> String {
    row(title, ["games", "+/=/-", "score", "accuracy", "?!", "?", "??"].map(String::from))
}

fn figures_row(title: &str, figures: &Figures) -> String {
    let cells = [
        figures.games.to_string(),
        format!("{}/{}/{}", figures.wins, figures.draws, figures.losses),
        show::percent(figures.score),
        show::percent(figures.accuracy),
        figures.inaccuracies.to_string(),
        figures.mistakes.to_string(),
        figures.blunders.to_string(),
    ];
    row(title, cells) + if figures.too_few { " *" } else { "" }
}

fn row(
    title: &str,
    [games, results, score, accuracy, small, medium, large]: [String; 7],
) -> String {
    let errors = format!("{small:>4} {medium:>4} {large:>4}");
    format!(
        "{:NAME_WIDTH$} {games:>5} {results:>10} {score:>6} {accuracy:>8} {errors}",
        name(title)
    )
}

fn legend() -> String {
    format!("?! inaccuracies, ? mistakes, ?? blunders. * Too few games: under {ENOUGH_GAMES}.")
}
