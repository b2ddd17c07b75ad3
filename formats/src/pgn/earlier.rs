//! Finds what an earlier review, ours or Lichess's, wrote in a comment.

use crate::{language::Language, notation};

const LABELS: [&str; 9] = [
    "Inaccuracy.",
    "Mistake.",
    "Blunder.",
    "Inaccuracy in time trouble.",
    "Mistake in time trouble.",
    "Blunder in time trouble.",
    "Checkmate is now unavoidable.",
    "Lost forced checkmate sequence.",
    "Not the best checkmate sequence.",
];

/// What follows `It` in our explanations.
const EXPLANATION_VERBS: [&str; 6] = ["allows", "fails", "gives", "hangs", "loses", "misses"];
const MAX_EXPLANATION_CHARS: usize = 100;

/// The verdict of an earlier review.
#[derive(Debug, Default)]
pub struct EarlierVerdict {
    /// The move that it preferred.
    pub best: Option<String>,
}

/// Whether a comment has a review's score.
pub fn has_score(comment: &str) -> bool {
    comment.contains("[%eval ") || after_swing(comment).is_some()
}

/// A comment without scores and verdicts. A person may write `Blunder.` too, so a label goes only
/// with a review's other words around it, on a move that `is_scored`.
pub fn strip(comment: &str, is_scored: bool) -> (String, Option<EarlierVerdict>) {
    let (mut kept, mut found) = (Vec::new(), None);
    let (mut rest, mut after_score) = (comment, false);
    while !rest.is_empty() {
        let score = rest.strip_prefix("[%eval ").and_then(|rest| rest.split_once(']'));
        if let Some((_, after)) = score {
            rest = after;
        } else if let Some((verdict, after)) = verdict(rest, after_score).filter(|_| is_scored) {
            (found, rest) = (Some(verdict), after);
        } else {
            let mut ends = rest.char_indices().skip(1).map(|(at, _)| at);
            let end =
                ends.find(|&at| rest[at..].starts_with(' ') || rest[at..].starts_with("[%eval "));
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            kept.push(word);
            rest = after;
        }
        (rest, after_score) = (rest.trim_start(), score.is_some());
    }
    (kept.join(" "), found)
}

fn verdict(text: &str, after_score: bool) -> Option<(EarlierVerdict, &str)> {
    let swing = after_swing(text);
    let rest =
        LABELS.iter().find_map(|label| swing.unwrap_or(text).strip_prefix(label))?.trim_start();
    match best_move(after_explanation(rest).unwrap_or(rest)) {
        Some((best, rest)) => Some((EarlierVerdict { best: Some(best.to_owned()) }, rest)),
        None if swing.is_some() || (after_score && (rest.is_empty() || rest.starts_with("[%"))) => {
            Some((EarlierVerdict::default(), rest))
        }
        None => None,
    }
}

/// What follows Lichess's `(0.39 → Mate in 4)`.
fn after_swing(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(')?;
    let (end, _) = text.char_indices().take(40).find(|&(_, c)| c == ')')?;
    text[..end].contains('→').then(|| text[end + 1..].trim_start())
}

/// What follows our `It hangs the knight on g5 to Qxg5.`
fn after_explanation(text: &str) -> Option<&str> {
    let text = text.strip_prefix("It ")?;
    let text = EXPLANATION_VERBS.iter().find_map(|verb| text.strip_prefix(verb))?;
    let (end, _) = text.char_indices().take(MAX_EXPLANATION_CHARS).find(|&(_, c)| c == '.')?;
    Some(text[end + 1..].trim_start())
}

fn best_move(text: &str) -> Option<(&str, &str)> {
    let named = ["Best move was ", "The best move was "].iter().find_map(|w| text.strip_prefix(w));
    let (best, rest) = match named {
        Some(rest) => rest.split_once('.')?,
        None => {
            text.split_once(' ').and_then(|(m, rest)| Some((m, rest.strip_prefix("was best.")?)))?
        }
    };
    notation::is_move(best, Language::ENGLISH).then_some((best, rest))
}
