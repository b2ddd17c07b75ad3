//! Where one player's openings score worst, go wrong, and meet a repertoire.

use std::collections::{HashMap, HashSet};

use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Game,
    explorer::{OpponentLine, OpponentStudy, Results},
    review::Side,
};
use shakmaty::{Chess, Position};

use crate::{position_key, repertoire::RepertoireLines};

const MAX_LINES: usize = 10;
/// Fewer games say nothing of a line.
const MIN_GAMES: u64 = 3;

/// A finished game of the player.
#[derive(Debug)]
pub struct OpponentGame {
    /// Its first moves.
    pub opening: Game,
    /// How it ended.
    pub result: Results,
    /// The places of the moves that a review calls errors, from 1.
    pub errors: Vec<usize>,
}

/// The games that have reached each of some positions.
#[derive(Default)]
struct LineTotals<'a>(HashMap<u64, LineTotal<'a>>);

struct LineTotal<'a> {
    /// The first of the games, and after how many moves.
    example: (&'a Game, usize),
    /// Their places in the list of all.
    games: Vec<usize>,
    results: Results,
}

impl<'a> LineTotals<'a> {
    fn add(&mut self, (index, game): (usize, &'a OpponentGame), ply: usize, position: &Chess) {
        let new = || LineTotal {
            example: (&game.opening, ply),
            games: Vec::new(),
            results: Results::default(),
        };
        let total = self.0.entry(position_key(position)).or_insert_with(new);
        if total.games.last() != Some(&index) {
            total.games.push(index);
            total.results += game.result;
        }
    }

    /// Those that `weight` ranks highest. Of lines with the same games, only the shortest counts
    /// unless `keep_all` is set.
    fn top(
        self,
        side: Side,
        keep_all: bool,
        weight: impl Fn(Results) -> Option<f64>,
    ) -> Vec<OpponentLine> {
        let weighed =
            self.0.into_iter().filter_map(|(key, it)| Some((weight(it.results)?, key, it)));
        let mut totals: Vec<_> = weighed.collect();
        totals.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then((a.2.example.1, a.1).cmp(&(b.2.example.1, b.1)))
        });
        let mut seen = HashSet::new();
        let totals =
            totals.into_iter().filter(|(.., it)| keep_all || seen.insert(it.games.clone()));
        let lines =
            totals.take(MAX_LINES).map(|(.., LineTotal { example: (game, ply), results, .. })| {
                let line = game.truncated(ply).uci_moves();
                let text = numbered_sans(game.start(), &game.truncated(0).san(&line));
                let shown = OpponentLine::builder().line(line).text(text).games(results.games());
                shown.percent(percent(results, side).unwrap_or(0.0)).build()
            });
        lines.collect()
    }
}

/// Sums up `games`, in all of which `player` had `side`. Those from a set position are left out.
pub fn study(
    player: String,
    side: Side,
    games: &[OpponentGame],
    repertoire: Option<&RepertoireLines>,
) -> OpponentStudy {
    let [mut all, mut errors, mut unprepared, mut prepared] = <[LineTotals; 4]>::default();
    let mut overall = Results::default();
    for entry @ (_, game) in
        games.iter().filter(|it| *it.opening.start() == Chess::default()).enumerate()
    {
        overall += game.result;
        let mut positions = vec![Chess::default()];
        for (ply, &m) in (1..).zip(game.opening.moves()) {
            let mut position = positions[ply - 1].clone();
            position.play_unchecked(m);
            all.add(entry, ply, &position);
            if game.errors.contains(&ply) && Side::from(!position.turn()) == side {
                errors.add(entry, ply, &position);
            }
            positions.push(position);
        }
        let Some(repertoire) = repertoire else { continue };
        let Some(last) = positions.iter().rposition(|it| repertoire.has(it)) else { continue };
        let is_theirs = Side::from(positions[last].turn()) == side;
        match positions.get(last + 1) {
            Some(next) if is_theirs => unprepared.add(entry, last + 1, next),
            _ if !is_theirs && !repertoire.goes_on(&positions[last]) => {
                unprepared.add(entry, last, &positions[last])
            }
            _ if last > 0 => prepared.add(entry, last, &positions[last]),
            _ => {}
        }
    }
    let usual = percent(overall, side);
    let points_lost = |results: Results| {
        let lost = (usual? - percent(results, side)?) * results.games() as f64;
        (results.games() >= MIN_GAMES && lost > 0.0).then_some(lost)
    };
    let frequency = |results: Results| Some(results.games() as f64);
    OpponentStudy::builder()
        .player(player)
        .color(side)
        .games(overall.games())
        .maybe_percent(usual)
        .worst(all.top(side, false, points_lost))
        .errors(errors.top(side, true, frequency))
        .unprepared(unprepared.top(side, true, frequency))
        .prepared(prepared.top(side, true, frequency))
        .build()
}

fn percent(results: Results, side: Side) -> Option<f64> {
    let wins = if side == Side::White { results.white } else { results.black };
    let points = wins as f64 + results.draws as f64 / 2.0;
    (results.games() > 0).then(|| 100.0 * points / results.games() as f64)
}

#[cfg(test)]
mod tests {
    use outpost_formats::pgn::{PgnGame, PgnReader, ReadOptions};
    use outpost_protocol::repertoire::OwnSide;

    use super::*;

    fn read(text: &str) -> PgnGame {
        let mut games = PgnReader::new(text.as_bytes(), ReadOptions::default()).unwrap();
        games.next().unwrap().unwrap().unwrap()
    }

    #[test]
    fn it_finds_the_bad_line_the_repeated_error_and_the_hole_in_the_repertoire() {
        let played =
            [("1. e4 e5 2. Nf3 f6 1-0", 3), ("1. e4 c5 2. c3 d5 0-1", 4), ("1. d4 d5 1/2-1/2", 1)];
        let games = played.into_iter().flat_map(|(text, times)| {
            let pgn = read(text);
            let (result, errors) =
                (Results::of_game(pgn.result()).unwrap(), text.contains("f6").then_some([3, 4]));
            (0..times).map(move |_| OpponentGame {
                opening: pgn.game.clone(),
                result,
                errors: errors.into_iter().flatten().collect(),
            })
        });
        let mut repertoire = RepertoireLines::new(OwnSide::White);
        repertoire.add(&read("1. e4 e5 (1... c5 2. Nf3) 2. Nf3 Nc6 3. Bb5 *")).unwrap();
        let study = study("Ann".to_owned(), Side::Black, &Vec::from_iter(games), Some(&repertoire));
        let shown = |lines: &[OpponentLine]| {
            Vec::from_iter(lines.iter().map(|it| format!("{} x{}", it.text, it.games)))
        };
        assert_eq!((study.games, study.percent), (8, Some(56.25)));
        assert_eq!(shown(&study.worst), ["1. e4 e5 x3"]);
        assert_eq!(shown(&study.errors), ["1. e4 e5 2. Nf3 f6 x3"]);
        assert_eq!(shown(&study.unprepared), ["1. e4 e5 2. Nf3 f6 x3"]);
        assert_eq!(shown(&study.prepared), ["1. e4 c5 x4"]);
    }
}
