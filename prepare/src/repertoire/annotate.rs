//! Writes a check's findings into the repertoire's PGN.

use std::collections::{BTreeMap, HashMap};

use outpost_formats::{
    notation::numbered_sans,
    pgn::{PgnGame, Remark, glyph},
};
use outpost_protocol::{
    Game,
    repertoire::{Finding, FindingKind},
};

use crate::position_key;

/// The chapters as PGN, with each finding after its move, or after the move that it replies to.
pub fn annotate(chapters: &[PgnGame], findings: &[Finding]) -> String {
    let (mut errors, mut gaps) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    for finding in findings {
        let Some((&last, before)) = finding.line.split_last() else { continue };
        let Ok(before) = Game::new(&finding.fen, before, finding.chess960) else { continue };
        let key = position_key(before.position());
        match finding.finding {
            FindingKind::Error => drop(errors.insert((key, last), finding)),
            FindingKind::Gap => gaps.entry(key).or_default().push(finding),
        }
    }
    let remark = |game: &Game| {
        let before = game.truncated(game.moves().len().saturating_sub(1));
        let played = game.moves().last().map(|&m| (position_key(before.position()), game.spell(m)));
        let error = played.and_then(|played| errors.get(&played));
        let gaps = gaps.get(&position_key(game.position())).into_iter().flatten();
        let sentences = error.map(|it| error_text(&before, it)).into_iter();
        let sentences: Vec<_> =
            sentences.chain(gaps.map(|it| format!("{}: {}.", it.san, it.verdict()))).collect();
        let glyph = error.and_then(|error| glyph(error.label?));
        (!sentences.is_empty()).then(|| Remark { glyph, text: sentences.join(" ") })
    };
    chapters.iter().map(|chapter| chapter.with_remarks(remark)).collect()
}

/// The better line is a comment: as a side line it would become part of the repertoire.
fn error_text(before: &Game, error: &Finding) -> String {
    let better = error.better.as_ref().map_or(&[][..], |line| &line.san);
    let line = numbered_sans(before.position(), better);
    let text = format!(
        "{} ({line}). {}",
        error.verdict(),
        error.explanation.as_deref().unwrap_or_default()
    );
    text.trim_end().to_owned()
}
