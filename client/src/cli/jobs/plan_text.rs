//! A repertoire's findings and a tree's moves, in words for people.

use outpost_protocol::{
    Game, display_text, repertoire::Finding, shakmaty::Position, tree::TreeMove,
};

use crate::cli::show;

const SHOWN_PLIES: usize = 10;
pub const FINDINGS_HEADING: &str = "met in   score  line; scores are for White";
pub const MOVES_HEADING: &str = "  score positions  line; scores are for White";

pub fn finding(finding: &Finding) -> String {
    let score = finding.score.map(show::score).unwrap_or_default();
    let remark =
        format!("{}. {}", finding.verdict(), finding.explanation.as_deref().unwrap_or_default());
    let (line, remark) = (display_text(&finding.text, 2000), display_text(remark.trim_end(), 400));
    format!("{:5.1}% {score:>7}  {line}\n{:16}{remark}", finding.chance * 100.0, "")
}

/// A move in the last position of `game`.
pub fn tree_move(game: &Game, m: &TreeMove) -> String {
    let score = show::score(game.position().turn().fold_wb(m.score, -m.score));
    let line = show::numbered(game, &m.pv[..m.pv.len().min(SHOWN_PLIES)]);
    format!("{score:>7} {:>9}  {line}", m.positions)
}
