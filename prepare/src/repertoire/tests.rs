use outpost_formats::pgn::{PgnGame, PgnReader, ReadOptions};
use outpost_protocol::{
    Game, Line, MoveProbability, Score,
    client::Verification,
    repertoire::{FindingKind, GapReason, OwnSide},
};

use super::*;

fn chapters(text: &str) -> Vec<PgnGame> {
    let games = PgnReader::new(text.as_bytes(), ReadOptions::default()).unwrap();
    games.map(|game| game.unwrap().unwrap()).collect()
}

fn last_move(game: &Game) -> String {
    game.uci_moves().last().map(ToString::to_string).unwrap_or_default()
}

/// Everything is level but for `g2g4`. At first it also thinks that `b1c3` loses. After `e2e4` it
/// likes `c7c5`, and people play `d7d5`.
fn engine(search: &PlannedSearch) -> Evaluated {
    let last = last_move(&search.game);
    let is_bad = last == "g2g4" || (last == "b1c3" && search.purpose == Purpose::Score);
    let any = shakmaty::Position::legal_moves(search.game.position())[0];
    let best = if last == "e2e4" { "c7c5".parse().unwrap() } else { search.game.spell(any) };
    let mut line = Line::builder()
        .depth(1)
        .score(Score::Cp(if is_bad { 300 } else { 0 }))
        .pv(vec![best])
        .build();
    let people = [("e7e5", 0.7), ("d7d5", 0.3)]
        .map(|(uci, p)| MoveProbability { uci: uci.parse().unwrap(), p });
    line.policy = (search.purpose == Purpose::Policy && last == "e2e4").then(|| people.to_vec());
    Evaluated { lines: vec![line], verification: Verification::Trusted }
}

fn check(text: &str, side: OwnSide, has_people: bool) -> (RepertoireCheck, Vec<PlannedSearch>) {
    let mut lines = RepertoireLines::new(side);
    chapters(text).iter().for_each(|chapter| assert_eq!(lines.add(chapter).unwrap(), [""; 0]));
    let human = has_people.then(|| "maia".parse().unwrap());
    let options = RepertoireOptions::builder().side(side).maybe_human_engine(human).build();
    let (mut check, mut log) = (RepertoireCheck::new(lines, &options), Vec::new());
    while let searches @ [_, ..] = &check.next(3)[..] {
        searches.iter().for_each(|search| check.begin(search));
        searches.iter().for_each(|search| check.finish(search, engine(search)));
        log.extend_from_slice(searches);
    }
    (check, log)
}

#[test]
fn transpositions_are_searched_once_and_a_false_alarm_goes_on_a_deeper_look() {
    let text = "1. Nf3 d5 2. d4 Nf6 (2... e6 3. g4) 3. Nc3 *\n\n1. d4 d5 2. Nf3 e6 3. g4 *";
    let (check, log) = check(text, OwnSide::White, false);
    let count = |purpose| log.iter().filter(|search| search.purpose == purpose).count();
    assert_eq!([count(Purpose::Score), count(Purpose::Deepen)], [10, 4]);
    let mut findings = check.findings(&PlayedMoves::new());
    findings.retain(|it| it.finding == FindingKind::Error);
    assert_eq!(findings.len(), 1);
    assert_eq!(
        (&*findings[0].text, findings[0].score),
        ("1. Nf3 d5 2. d4 e6 3. g4", Some(Score::Cp(-300)))
    );
    assert_eq!(annotate(&chapters(text), &findings).matches("g4 $4").count(), 2);
}

#[test]
fn an_opponents_error_is_no_finding_unless_both_sides_are_checked() {
    let errors = |side| {
        let findings = check("1. e4 (1. g4 d5) e5 *", side, false).0.findings(&PlayedMoves::new());
        findings.iter().filter(|it| it.finding == FindingKind::Error && it.san == "g4").count()
    };
    assert_eq!([errors(OwnSide::Black), errors(OwnSide::Both)], [0, 1]);
}

#[test]
fn gaps_are_strong_common_likely_or_listed_and_come_likeliest_first() {
    let (check, _) = check("1. e4 e5 (1... g6) 2. Nf3 *", OwnSide::White, true);
    let after_e4 =
        Game::new(outpost_protocol::STANDARD_FEN, &["e2e4".parse().unwrap()], false).unwrap();
    let counts = [("e7e6", 20), ("a7a6", 1), ("e7e5", 9)].map(|(uci, n)| (uci.parse().unwrap(), n));
    let played = [(position_key(after_e4.position()), counts.to_vec())].into();
    let mut findings = check.findings(&played);
    findings.retain(|it| it.line.len() == 2);
    let gaps: Vec<_> = findings.iter().map(|it| (&*it.san, it.reasons[0], it.chance)).collect();
    assert_eq!(gaps[..2], [("e6", GapReason::Common, 0.5), ("d5", GapReason::Likely, 0.075)]);
    assert!(gaps.len() == 4 && gaps.contains(&("c5", GapReason::Strong, 0.0)), "{gaps:?}");
    assert!(gaps.contains(&("g6", GapReason::Listed, 0.0)));
}

#[test]
fn a_line_that_is_written_too_often_is_refused() {
    let (mut lines, chapter) = (RepertoireLines::new(OwnSide::White), &chapters("1. e4 *")[0]);
    assert_eq!((0..60_000).position(|_| lines.add(chapter).is_err()), Some(50_000));
}
