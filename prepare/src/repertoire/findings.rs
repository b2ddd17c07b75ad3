//! A repertoire's errors and gaps, ranked by how likely each is to be met.

use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Uci,
    client::Verification,
    repertoire::{Finding, FindingKind},
};
use shakmaty::Position;

use super::{
    errors::{self, Answers},
    lines::{Place, RepertoireLines},
    replies::{PlayedMoves, Reply, replies},
};

/// Every line ends somewhere. What comes after is a gap only if this share of games reaches it.
const EARLY_END: f64 = 0.05;

pub fn find(lines: &RepertoireLines, answers: &Answers, played: &PlayedMoves) -> Vec<Finding> {
    let mut reach = vec![0.0; lines.places.len()];
    let mut is_passed = vec![false; lines.places.len()];
    let (mut findings, errors) = (Vec::new(), Vec::from_iter(errors::find(lines, answers)));
    for (index, is_start) in lines.in_order() {
        let place = &lines.places[index];
        let here = if is_start { 1.0 } else { f64::min(reach[index], 1.0) };
        (reach[index], is_passed[index]) = (here, true);
        let mut pass_on =
            |to: usize, share: f64| reach[to] += if is_passed[to] { 0.0 } else { here * share };
        if place.is_own {
            place.moves.iter().for_each(|&(_, to)| pass_on(to, 1.0 / place.moves.len() as f64));
            continue;
        }
        // A line that ends in an error needs another move, not a longer line.
        if place.moves.is_empty() && errors.iter().any(|error| error.to == index) {
            continue;
        }
        let scored = answers.scores(index).map_or(&[][..], |found| &found.lines);
        for reply in replies(place, scored, answers.policy(index), played) {
            let mut after = place.game.clone();
            let Ok(()) = after.play(reply.uci) else { continue };
            let to = lines.find(after.position());
            to.into_iter().for_each(|to| pass_on(to, reply.chance));
            let is_open = after.has_legal_move() && !lines.goes_on(after.position());
            let matters = !place.moves.is_empty() || here * reply.chance >= EARLY_END;
            if is_open && matters && !reply.reasons.is_empty() {
                let score = to.and_then(|to| answers.evaluation(to, &after)?.score).map(|it| -it);
                let reply =
                    Reply { score: reply.score.or(score), chance: here * reply.chance, ..reply };
                findings.push(gap(place, reply, answers.verification(index)));
            }
        }
    }
    for error in errors {
        let (place, reviewed) = (&lines.places[error.from], error.reviewed);
        let verification = answers.verification(error.from).min(answers.verification(error.to));
        let chance = reach[error.from] / place.moves.len() as f64;
        let mut finding = finding(FindingKind::Error, place, reviewed.uci, chance, verification);
        (finding.score, finding.label) = (reviewed.score, reviewed.label);
        (finding.better, finding.explanation) = (reviewed.better, reviewed.explanation);
        findings.push(finding);
    }
    findings.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    findings
}

fn gap(place: &Place, reply: Reply, verification: Verification) -> Finding {
    let mut gap = finding(FindingKind::Gap, place, reply.uci, reply.chance, verification);
    gap.score = reply.score.map(|score| place.game.position().turn().fold_wb(score, -score));
    gap.reasons = reply.reasons;
    gap
}

fn finding(
    kind: FindingKind,
    place: &Place,
    uci: Uci,
    chance: f64,
    verification: Verification,
) -> Finding {
    let line = [place.game.uci_moves(), vec![uci]].concat();
    let sans = place.game.truncated(0).san(&line);
    Finding::builder()
        .finding(kind)
        .fen(place.game.start_fen())
        .chess960(place.game.is_chess960())
        .text(numbered_sans(place.game.start(), &sans))
        .san(sans.last().map(ToString::to_string).unwrap_or_default())
        .line(line)
        .chance(chance)
        .verification(verification)
        .build()
}
