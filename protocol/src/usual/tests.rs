use std::fmt::Debug;

use proptest::{collection::vec, option, prelude::*, sample::Index, test_runner::RngSeed};
use serde::Serialize;
use shakmaty::Position;

use super::{read, write};
use crate::{
    Game, Line, Score, SearchId, Uci,
    client::{Analyze, BestMove, Budget, ClientMessage, EndReason, Info, SearchEnd, ServerMessage},
    link::{Done, HubMessage, Job, JobId, NodeMessage, Report, Strength, Tuning},
    wire::MAX_SAFE_INTEGER,
};

/// A place in a frame, how many bytes go from there, and what comes in.
type Slip = (Index, usize, String);

fn slips() -> impl Strategy<Value = Vec<Slip>> {
    vec((any::<Index>(), 0..2usize, r#"[-0-9.e",:\]}\\ qk\n]?"#), 60)
}

fn count() -> impl Strategy<Value = Option<u64>> {
    option::of(prop_oneof![0..12u64, 0..=MAX_SAFE_INTEGER])
}

fn uci() -> impl Strategy<Value = Uci> {
    "([a-h][1-8]){2}[qrbn]?".prop_map(|it| it.parse().unwrap())
}

prop_compose! {
    fn line()(
        depth: u32,
        seldepth in option::of(0..99u32),
        multipv in 0..9u32,
        score in prop_oneof![any::<i32>().prop_map(Score::Cp), (-3..3).prop_map(Score::Mate)],
        pv in vec(uci(), 1..4),
        [nps, nodes, time] in [count(), count(), count()],
    ) -> Line {
        Line { depth, seldepth, multipv, score, pv, nps, nodes, time, policy: None }
    }
}

prop_compose! {
    fn job()(
        picks in vec(any::<Index>(), 0..3),
        depth in option::of(1..99u32),
        [nodes, movetime, affinity] in [count(), count(), count()],
        pool: bool,
    ) -> Job {
        let mut game = Game::default();
        for pick in picks {
            game.play(game.spell(*pick.get(&game.position().legal_moves()))).unwrap();
        }
        let tuning =
            affinity.map(|affinity| Tuning { affinity, threads: 2, hash_mb: 64, strength: None });
        let plain = Job::builder().id(JobId(7)).engine("a-1".parse().unwrap()).game(game).build();
        Job { depth, nodes, movetime, tuning, pool, ..plain }
    }
}

fn by_serde(message: &impl Serialize) -> String {
    serde_json::to_string(message).unwrap()
}

/// Checks that `quick` reads `text`, and after any slip agrees with `serde` or declines.
fn check_reader<T: PartialEq + Debug>(
    text: &str,
    slips: Vec<Slip>,
    quick: impl Fn(&str) -> Option<T>,
    serde: impl Fn(&str) -> serde_json::Result<T>,
) {
    assert_eq!(quick(text), Some(serde(text).unwrap()));
    for (at, removed, inserted) in slips {
        let (at, mut text) = (at.index(text.len()), text.to_owned());
        text.replace_range(at..at + removed, &inserted);
        if let Some(message) = quick(&text) {
            assert_eq!(Some(message), serde(&text).ok(), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn an_analyze_is_read_as_serde_reads_it(job in job(), slips in slips()) {
        let analyze = Analyze::builder()
            .session_id("a-_1".parse().unwrap())
            .search_id(SearchId::FIRST)
            .engine(job.engine)
            .fen(job.game.start_fen())
            .moves(job.game.uci_moves())
            .maybe_depth(job.depth)
            .maybe_nodes(job.nodes)
            .maybe_movetime(job.movetime)
            .maybe_multipv(job.pool.then_some(3))
            .maybe_threads(job.tuning.map(|it| it.threads))
            .maybe_hash(job.tuning.map(|it| it.hash_mb));
        let text = by_serde(&ClientMessage::Analyze(analyze.build()));
        check_reader(&text, slips, read::analyze, |text| serde_json::from_str(text));
    }

    #[test]
    fn a_start_crosses_as_with_serde(job in job(), slips in slips()) {
        let message = |job| HubMessage::Start(Box::new(job));
        let text = by_serde(&message(job.clone()));
        prop_assert_eq!(write::start(&job), Some(text.clone()));
        let quick = |text: &str| read::start(text).map(message);
        check_reader(&text, slips, quick, |text| serde_json::from_str(text));
    }

    #[test]
    fn an_unusual_start_is_left_to_serde(job in job()) {
        let strength = Some(Strength { elo: 1500, seed: 1 });
        let unusual = [
            Job { fresh: true, ..job.clone() },
            Job { searchmoves: vec!["e2e4".parse().unwrap()], ..job.clone() },
            Job { game: Game::new(&job.game.fen(), &[], true).unwrap(), ..job.clone() },
            Job { tuning: Some(Tuning { affinity: 1, threads: 1, hash_mb: 1, strength }), ..job },
        ];
        for message in unusual.map(Box::new).map(HubMessage::Start) {
            prop_assert_eq!(HubMessage::from_json(&message.to_json()).unwrap(), message);
        }
    }

    #[test]
    fn a_report_crosses_as_with_serde(lines in vec(line(), 1..3), slips in slips()) {
        let report = Report { job: JobId(7), lines };
        let text = by_serde(&NodeMessage::Report(report.clone()));
        prop_assert_eq!(write::report(&report), Some(text.clone()));
        let quick = |text: &str| read::report(text).map(NodeMessage::Report);
        check_reader(&text, slips, quick, |text| serde_json::from_str(text));
    }

    #[test]
    fn a_done_crosses_as_with_serde(job in 0..=MAX_SAFE_INTEGER, slips in slips()) {
        let done = Done { job: JobId(job), reason: EndReason::Completed, best: None };
        let text = by_serde(&NodeMessage::Done(done.clone()));
        prop_assert_eq!(write::done(&done), Some(text.clone()));
        let quick = |text: &str| read::done(text).map(NodeMessage::Done);
        check_reader(&text, slips, quick, |text| serde_json::from_str(text));
    }

    #[test]
    fn replies_are_written_as_serde_writes_them(info in line(), remaining_ms in count()) {
        let end = SearchEnd {
            session_id: "a-_1".parse().unwrap(),
            search_id: SearchId::FIRST,
            best_move: BestMove::heading(&info.pv),
            reason: EndReason::Completed,
            budget: remaining_ms.map(|remaining_ms| Budget { remaining_ms, resets_at: 86_400_000 }),
        };
        let info = Info { session_id: end.session_id.clone(), search_id: end.search_id, info };
        prop_assert_eq!(write::info(&info), Some(by_serde(&ServerMessage::Info(info))));
        prop_assert_eq!(write::best_move(&end), Some(by_serde(&ServerMessage::End(end))));
    }
}
