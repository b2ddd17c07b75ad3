//! The real planner reviews a season on a pool with volunteers who seldom lie.

use std::collections::{BTreeMap, BTreeSet};

use outpost_hub::{Answer, Effort, Item, Planner, PlannerEvent};
use outpost_hub_core::{NodeId, Priority};
use outpost_protocol::{Game, shakmaty::Position};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth, engine, position},
};

const GAMES: u64 = 100;
const PLIES: usize = 30;

/// A game and a ply.
type Place = (u64, usize);

#[derive(Debug, Default)]
struct Findings {
    /// Every move that a finished review called an error, even if it was withdrawn later.
    errors: BTreeSet<Place>,
    lies: u64,
    convictions: usize,
    withdrawn: usize,
    first_ms: u64,
    second_opinions_ms: u64,
}

/// Quiet moves, so that four men stay on the board.
fn season(seed: u64) -> Vec<Game> {
    let mut rng = StdRng::seed_from_u64(seed);
    let game = |number| {
        let mut game = position(number * 37 % 32_768);
        for _ in 0..PLIES {
            let mut moves = game.position().legal_moves();
            moves.retain(|m| !m.is_capture() && !m.is_promotion());
            let Some(&m) = moves.choose(&mut rng) else { break };
            game.play(game.spell(m)).unwrap();
        }
        game
    };
    (0..GAMES).map(game).collect()
}

/// Does for a planner what the hub's runner and store do.
struct SimulatedJob {
    planner: Planner<World>,
    games: Vec<Game>,
    answers: BTreeMap<Place, Answer>,
    findings: Findings,
}

impl SimulatedJob {
    /// One trusted node, four honest volunteers and four of `conduct`.
    fn run(seed: u64, conduct: Conduct) -> Findings {
        let mut world = World::new(seed);
        world.join(true, Machine::new(1));
        for conduct in [Conduct::Honest, conduct].repeat(4) {
            let id = world.join_in_good_standing(Machine::new(1));
            world.machine(id).conduct = conduct;
        }
        world.pass(SECOND * 20);
        let coach = world.player();
        let mut planner = Planner::new(world, coach, Priority::Job);
        planner.set_in_flight(9);
        let (answers, findings) = Default::default();
        let mut job = Self { planner, games: season(seed), answers, findings };
        (0..GAMES).for_each(|number| job.open(number));
        job.finish();

        let world = &job.planner.searches;
        for conviction in &world.convictions {
            assert_ne!(world.machines[&conviction.node].conduct, Conduct::Honest);
            assert!(job.answers.values().all(|answer| !rests_on(answer, conviction.node)));
        }
        let positions: usize = job.games.iter().map(|game| game.moves().len() + 1).sum();
        assert_eq!(job.answers.len(), positions);
        let lies = world.machines.values().map(|machine| machine.false_results).sum();
        Findings { lies, convictions: world.convictions.len(), ..job.findings }
    }

    fn open(&mut self, number: u64) {
        let effort =
            Effort { engine: engine::fish(), build: None, bounds: depth(5), tablebases: None };
        let mut item = Item::for_review(number, self.games[number as usize].clone(), None, effort);
        for (&(_, ply), answer) in self.answers.range((number, 0)..(number + 1, 0)) {
            item.record(ply, answer.clone());
        }
        self.planner.remove(number);
        self.planner.add(item);
    }

    /// Goes on until the last replay too has ended.
    fn finish(&mut self) {
        let deadline = self.planner.searches.now + SECOND * 3600;
        while !self.planner.items().is_empty()
            || self.planner.searches.hubs[0].load().audit_backlog > 0
        {
            self.planner.fill(self.planner.searches.now);
            self.planner.searches.advance();
            let now = self.planner.searches.now;
            assert!(now < deadline, "the job never ended");
            for (key, event) in std::mem::take(&mut self.planner.searches.inbox) {
                self.planner.hear(now, key, event);
            }
            self.take_events();
            for node in std::mem::take(&mut self.planner.searches.retracted) {
                self.withdraw(node);
            }
        }
    }

    fn take_events(&mut self) {
        while let Some(event) = self.planner.take_event() {
            match event {
                PlannerEvent::Answered(answered) => {
                    match answered.is_first {
                        true => self.findings.first_ms += answered.cost_ms,
                        false => self.findings.second_opinions_ms += answered.cost_ms,
                    }
                    self.answers.insert((answered.item, answered.ply), answered.answer);
                }
                PlannerEvent::Finished(item) => {
                    let errors = item.review().moves.into_iter().filter(|m| m.is_error());
                    self.findings.errors.extend(errors.map(|m| (item.id, m.ply)));
                }
                PlannerEvent::Failed(item, refusal) => panic!("game {}: {refusal}", item.id),
            }
        }
    }

    fn withdraw(&mut self, node: NodeId) {
        let withdrawn = self.answers.extract_if(.., |_, answer| rests_on(answer, node));
        let games: Vec<_> = withdrawn.map(|((number, _), _)| number).collect();
        self.findings.withdrawn += games.len();
        BTreeSet::from_iter(games).into_iter().for_each(|number| self.open(number));
    }
}

fn rests_on(answer: &Answer, node: NodeId) -> bool {
    answer.provenance.as_ref().unwrap().rests_on().any(|source| source.node == node)
}

#[test]
fn seldom_lies_make_no_false_error_and_second_opinions_cost_at_most_half() {
    let seeds = std::env::var("OUTPOST_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        let truth = SimulatedJob::run(seed, Conduct::Honest);
        assert!(truth.errors.len() > 100 && truth.convictions == 0, "{truth:?}");
        for one_in in [15, 50, 500] {
            let found = SimulatedJob::run(seed, Conduct::SeldomLiar { one_in });
            let Findings { lies, convictions, withdrawn, .. } = found;
            let cost = found.second_opinions_ms as f64 / found.first_ms as f64;
            let summary = format!(
                "seed {seed}, one in {one_in}: {lies} lies, {convictions} convictions, \
                 {withdrawn} answers withdrawn, second opinions cost {cost:.2}"
            );
            println!("{summary}");
            let false_errors = Vec::from_iter(found.errors.difference(&truth.errors));
            assert!(false_errors.is_empty(), "{summary}: {false_errors:?}");
            assert!(lies > 0 && cost <= 0.5, "{summary}");
            assert!(one_in == 500 || withdrawn > 0, "{summary}");
        }
    }
}
