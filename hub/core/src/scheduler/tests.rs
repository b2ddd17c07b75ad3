use outpost_protocol::{Game, client::Style};

use super::*;
use crate::{
    fleet::{Fleet, FleetEvent, NodeEvent},
    ledger::Ledger,
    model::{Bounds, DAY, RunFault, SearchRequest},
    peers::Peers,
    results::Results,
    testing::*,
    trust::Trust,
};

/// The scheduler over a real fleet, whose node `t` is the pool's twin.
struct SchedulerRig {
    scheduler: Scheduler,
    parts: (Fleet, Ledger, Trust, Results, Peers),
    now: Time,
}

impl SchedulerRig {
    fn new(nodes: &str) -> Self {
        let mut trust = Trust::new(HubId(1), directory("t"), no_words, [1; 32]);
        trust.on_node_changed(&mut fleet("t", 1), node('t'), START);
        let parts = (fleet(nodes, 1), ledger(DAY), trust, Results::default(), Peers::new(HubId(1)));
        Self { scheduler: Scheduler::default(), parts, now: START }
    }

    /// Gives what follows from `input`, for the searches' clients.
    fn step(
        &mut self,
        input: impl FnOnce(&mut Scheduler, &mut SchedulerContext<'_>),
    ) -> Vec<String> {
        let ((fleet, ledger, trust, results, peers), now) = (&mut self.parts, self.now);
        let cx = &mut SchedulerContext { fleet, ledger, trust, results, peers, now };
        let scheduler = &mut self.scheduler;
        input(scheduler, cx);
        loop {
            match cx.fleet.next_event() {
                Some(FleetEvent::MayHaveRoom(node)) => scheduler.on_room_at_node(node),
                Some(FleetEvent::RunEnded(ended)) => scheduler.on_run_ended(cx, &ended),
                Some(FleetEvent::Reported(run, _, iteration)) => {
                    scheduler.on_report(cx.fleet.run(run).unwrap(), iteration, now);
                }
                Some(_) => {}
                None if scheduler.advance(cx) => {}
                None => break,
            }
        }
        std::iter::from_fn(|| scheduler.next_event()).filter_map(describe).collect()
    }

    fn submit(&mut self, serial: u64, request: SearchRequest) -> Vec<String> {
        self.step(|scheduler, cx| scheduler.submit(cx, key(serial), request.into()))
    }

    fn run_of(&self, serial: u64) -> RunId {
        self.parts.0.runs_where(|_, run| run.search() == Some(key(serial)))[0]
    }

    fn hear(&mut self, serial: u64, event: NodeEvent) -> Vec<String> {
        let run = self.run_of(serial);
        self.step(|_, cx| cx.fleet.hear(run, event, cx.now))
    }

    fn end_slices_after(&mut self, time: Duration) -> Vec<String> {
        self.now = START + time;
        self.step(|it, cx| it.slices_over(cx).into_iter().for_each(|run| it.end_slice(cx, run)))
    }
}

fn describe(event: SchedulerEvent) -> Option<String> {
    Some(match event {
        SchedulerEvent::News(key, SearchEvent::Lines(it)) => {
            format!("{} depth {}", key.serial, it.depth())
        }
        SchedulerEvent::News(key, news) => format!("{} {news:?}", key.serial),
        SchedulerEvent::Finished(key, _, end) => format!("{} {:?}", key.serial, end.reason),
        _ => return None,
    })
}

#[test]
fn the_fastest_free_node_is_taken_and_a_freed_slot_goes_to_who_waits() {
    let mut rig = SchedulerRig::new("tv");
    let told = [1, 2, 3].map(|serial| rig.submit(serial, request('a', depth(1))));
    assert_eq!(told.concat(), ["3 Queued(1)"]);
    assert_eq!([1, 2].map(|serial| rig.run_of(serial).node), ['v', 't'].map(node));

    rig.hear(2, NodeEvent::Report(iteration(1)));
    assert_eq!(rig.hear(2, COMPLETED), ["2 Completed"]);
    assert_eq!(rig.run_of(3).node, node('t'));
}

#[test]
fn a_failed_search_moves_on_and_its_depth_does_not_fall() {
    let mut rig = SchedulerRig::new("tv");
    rig.submit(1, request('a', depth(9)));
    rig.hear(1, NodeEvent::Report(iteration(5)));
    assert_eq!(rig.hear(1, NodeEvent::Failed(RunFault::Stalled)), ["1 depth 5"]);
    assert_eq!(rig.run_of(1).node, node('t'));
    assert_eq!(rig.hear(1, NodeEvent::Report(iteration(1))), ["1 depth 5"]);
}

#[test]
fn a_position_that_crashes_two_engines_is_refused_to_that_account_alone() {
    let mut rig = SchedulerRig::new("tv");
    rig.submit(1, request('a', depth(9)));
    let told = [0; 2].map(|_| rig.hear(1, NodeEvent::Failed(RunFault::Crashed(String::new()))));
    assert_eq!(told.concat(), ["1 Ended(Err(CrashesEngines))"]);
    assert_eq!(rig.submit(2, request('a', depth(9))), ["2 Ended(Err(CrashesEngines))"]);
    assert!(rig.submit(3, request('b', depth(9))).is_empty());
}

#[test]
fn an_endless_search_gives_way_after_its_slice_and_only_if_someone_waits() {
    let mut rig = SchedulerRig::new("t");
    rig.submit(1, request('a', Bounds::default()));
    rig.hear(1, NodeEvent::Report(iteration(1)));
    assert!(rig.end_slices_after(SECOND * 60).is_empty());

    rig.submit(2, request('b', Bounds::default()));
    assert_eq!(rig.end_slices_after(SECOND * 60), ["1 Limit"]);
    rig.hear(2, NodeEvent::Report(iteration(1)));
    rig.submit(3, request('a', Bounds::default()));
    assert!(rig.end_slices_after(SECOND * 64).is_empty());
    assert_eq!(rig.end_slices_after(SECOND * 65), ["2 Limit"]);
}

#[test]
fn a_passed_square_reaches_only_a_human_style_engine_and_no_volunteer() {
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    let game = Game::new(fen, &[], false).unwrap();
    let fleet = fleet("tv", 1);
    for (style, keeps) in [(Style::Human, true), (Style::Strength, false)] {
        let mut engine = offer(1).engines.remove(0);
        engine.style = style;
        let asked = SearchRequest { game: game.clone(), ..request('a', depth(1)) };
        let search = ActiveSearch::new(key(1), asked.into(), &engine, START);
        assert_eq!(search.question.game.passed_square().is_some(), keeps);
        let may_run = |name| search.lent_engine(fleet.node(node(name)).unwrap()).is_some();
        assert_eq!((may_run('t'), may_run('v')), (true, !keeps));
    }
}
