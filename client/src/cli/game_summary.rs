//! A reviewed game, for people.

use std::fmt::Display;

use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Game, Score, display_text,
    library::ReviewedGame,
    review::{Label, Review, ReviewedMove, Side, win_percent},
};

use super::show;

const GRAPH_WIDTH: usize = 72;
const GRAPH_ROWS: usize = 4;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const NAME_WIDTH: usize = 24;
const SHOWN_PLIES: usize = 6;

pub fn text(game: &ReviewedGame) -> String {
    let known = |wanted: &str| {
        let (_, value) = game.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(wanted))?;
        Some(value.trim()).filter(|value| !value.is_empty() && !value.starts_with('?'))
    };
    let name = |tag| display_text(known(tag).unwrap_or(tag), NAME_WIDTH);
    let (white, black) = (name("White"), name("Black"));
    let occasion = ["Event", "Date"].into_iter().filter_map(known);
    let occasion: String = occasion.map(|value| format!(", {}", display_text(value, 40))).collect();
    let result = display_text(&game.result, 7);

    let mut lines = vec![format!("Game {}: {white} - {black}, {result}{occasion}", game.game)];
    match &game.review {
        None => {}
        Some(review) if review.moves.is_empty() => {
            let forfeit = if result == "0-0" { "Both players forfeited. " } else { "" };
            lines.push(format!("{forfeit}It has no moves."));
        }
        Some(review) => {
            lines.extend(graph(review));
            lines.push(format!("{:NAME_WIDTH$} accuracy  inaccuracies  mistakes  blunders", ""));
            lines.push(totals(&white, review, Side::White));
            lines.push(totals(&black, review, Side::Black));
            if let Some(played) = replayed(&game.fen, review) {
                lines.extend(time_use(&white, &played, review, Side::White));
                lines.extend(time_use(&black, &played, review, Side::Black));
                let moments = review.moves.iter().filter(|m| review.key_moments.contains(&m.ply));
                lines.extend(moments.map(|m| key_moment(&played, review, m)));
            }
            lines.push(show::provenance(review.build.as_deref(), review.verification));
        }
    }
    if game.review.is_some() && game.side_lines > 0 {
        let lines_left = show::plural(game.side_lines as u64, "side line");
        lines.push(format!(
            "It leaves out {lines_left}; `outpost review --side-lines` checks them."
        ));
    }
    lines.join("\n") + "\n"
}

/// A review does not say whether its castling is that of Chess960.
fn replayed(fen: &str, review: &Review) -> Option<Game> {
    let moves: Vec<_> = review.moves.iter().map(|m| m.uci).collect();
    [false, true].into_iter().find_map(|chess960| Game::new(fen, &moves, chess960).ok())
}

/// White's chance to win after each move, over a row that marks the errors.
fn graph(review: &Review) -> Vec<String> {
    let columns = review.moves.chunks(review.moves.len().div_ceil(GRAPH_WIDTH));
    let height = |moves: &[ReviewedMove]| {
        let percent = moves.iter().rev().find_map(white_percent)?;
        Some((percent / 100.0 * (GRAPH_ROWS * 8) as f64).round() as usize)
    };
    let row = |row: usize| -> String {
        let cell = |height: usize| EIGHTHS[height.saturating_sub(row * 8).min(8)];
        columns.clone().map(|moves| height(moves).map_or('·', cell)).collect()
    };
    let mark = |moves: &[ReviewedMove]| match moves.iter().filter_map(|m| m.label).max() {
        Some(Label::Blunder) => 'B',
        Some(Label::Mistake) => 'M',
        _ => ' ',
    };
    let axis = |row| match row {
        0 => "Black",
        _ if row == GRAPH_ROWS - 1 => "White",
        _ => "",
    };
    let rows = (0..GRAPH_ROWS).rev().map(|index| format!("{:5} │{}│", axis(index), row(index)));
    let marks = format!("{:7}{}", "", columns.clone().map(mark).collect::<String>());
    rows.chain([marks.trim_end().to_owned()]).collect()
}

fn white_percent(m: &ReviewedMove) -> Option<f64> {
    Some(match (m.score?, m.side) {
        (Score::Mate(0), Side::Black) => 0.0,
        (score, _) => win_percent(score),
    })
}

fn totals(name: &str, review: &Review, side: Side) -> String {
    let (accuracy, counts) = match side {
        Side::White => (review.accuracy.white, &review.counts.white),
        Side::Black => (review.accuracy.black, &review.counts.black),
    };
    let accuracy = show::percent(accuracy);
    let [inaccuracies, mistakes, blunders] = [Label::Inaccuracy, Label::Mistake, Label::Blunder]
        .map(|label| counts.get(&label).copied().unwrap_or(0));
    format!("{name:NAME_WIDTH$} {accuracy:>8}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}")
}

fn time_use(name: &str, game: &Game, review: &Review, side: Side) -> Option<String> {
    let own = || review.moves.iter().filter(move |m| m.side == side);
    let longest = own().max_by_key(|m| m.spent_ms)?;
    let most = show::duration(longest.spent_ms?);
    let total = show::duration(own().filter_map(|m| m.spent_ms).fold(0, u64::saturating_add));
    let hurried = match own().filter(|m| m.is_error() && m.time_trouble).count() {
        0 => String::new(),
        1 => "; 1 error in time trouble".to_owned(),
        errors => format!("; {errors} errors in time trouble"),
    };
    let played = display_text(&numbered(game, longest, &[&longest.san]), 20);
    Some(format!("{name} used {total}, most on {played} ({most}){hurried}"))
}

/// Moves in place of `m`, with their numbers.
fn numbered(game: &Game, m: &ReviewedMove, sans: &[impl Display]) -> String {
    numbered_sans(game.truncated(m.ply.saturating_sub(1)).position(), sans)
}

fn key_moment(game: &Game, review: &Review, m: &ReviewedMove) -> String {
    let previous = review.moves.iter().find(|other| other.ply + 1 == m.ply);
    let before = previous.map_or(review.start_score, |previous| previous.score);
    let shown = |score: Option<Score>| score.map_or_else(|| "?".to_owned(), |s| s.to_string());
    let label = m.label.map(|label| label.to_string()).unwrap_or_default();
    let trouble = if m.time_trouble { " in time trouble" } else { "" };
    let better = m.better.as_ref().map(|line| &line.san[..line.san.len().min(SHOWN_PLIES)]);
    let better = better.map(|sans| format!(". Better: {}", numbered(game, m, sans)));
    let text = format!(
        "{}: {label}{trouble}, {} to {}{}",
        numbered(game, m, &[&m.san]),
        shown(before),
        shown(m.score),
        better.unwrap_or_default(),
    );
    let explanation = m.explanation.as_ref().map(|it| format!("\n    {}", display_text(it, 200)));
    display_text(&text, 300) + &explanation.unwrap_or_default()
}
