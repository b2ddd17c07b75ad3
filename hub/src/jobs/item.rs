//! One game or position of a job: which of its searches are answered, and which are yet to be sent.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Range,
    sync::Arc,
};

use outpost_hub_core::{Bounds, Caller, NodeId, Provenance, SearchOutcome, SearchRequest};
use outpost_prepare::{
    Evaluated, PlannedSearch, Purpose,
    tablebases::{ExactValue, Tablebases},
};
use outpost_protocol::{
    EngineId, Game, Line, Uci,
    client::{Analysis, BestMove, EndReason, LimitKind, Verification},
    review::{Clocks, Evaluation, Review},
};
use serde::{Deserialize, Serialize};

use crate::runtime::Retracted;

/// How each position is searched.
#[derive(Debug, Clone)]
pub struct Effort {
    /// With which engine.
    pub engine: EngineId,
    /// With which of its builds; any if none.
    pub build: Option<Arc<str>>,
    /// How far.
    pub bounds: Bounds,
    /// What overrules the engine in a review's endgame.
    pub tablebases: Option<Arc<Tablebases>>,
}

/// What one search found. A job stores it as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    /// None if the engine gave no score.
    pub line: Option<Line>,
    /// The next best, where several were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<Line>,
    best: Option<BestMove>,
    reason: EndReason,
    limit: Option<LimitKind>,
    build: Option<String>,
    /// Who vouches for it.
    pub verification: Verification,
    /// None once it is stored, or if the hub that searched did not say.
    #[serde(skip)]
    pub provenance: Option<Provenance>,
}

impl From<SearchOutcome> for Answer {
    fn from(SearchOutcome { last, best, reason, limit, provenance, .. }: SearchOutcome) -> Self {
        Self {
            others: last.iter().flat_map(|iteration| &iteration.lines()[1..]).cloned().collect(),
            line: last.map(|iteration| iteration.head().clone()),
            best,
            reason,
            limit,
            build: provenance.as_ref().map(|it| it.build.to_string()),
            verification: provenance.as_ref().map_or(Verification::Unchecked, |it| it.verification),
            provenance,
        }
    }
}

impl From<Answer> for Evaluated {
    fn from(Answer { line, others, verification, .. }: Answer) -> Self {
        Self { lines: line.into_iter().chain(others).collect(), verification }
    }
}

impl Answer {
    fn evaluation(&self) -> Evaluation {
        let unscored = || Evaluation::new(None, self.best.iter().map(|best| best.uci).collect());
        self.line.clone().map_or_else(unscored, Evaluation::from)
    }

    fn rests_on(&self) -> impl Iterator<Item = NodeId> {
        self.provenance.iter().flat_map(Provenance::rests_on).map(|source| source.node)
    }
}

/// A game to review, or a position to search. Its positions go by the number of moves played.
#[derive(Debug)]
pub struct Item {
    /// Names it to its planner.
    pub id: u64,
    game: Game,
    clocks: Option<Clocks>,
    effort: Effort,
    /// How many lines each search gives, and of which moves; of all if there are none.
    lines: (u32, Vec<Uci>),
    /// What the tablebases say of the answered positions.
    exact: BTreeMap<usize, ExactValue>,
    /// The positions that need a search.
    plies: Range<usize>,
    answers: BTreeMap<usize, Answer>,
    unsent: VecDeque<usize>,
    /// The positions for which a second opinion was asked, each with whether it has come.
    second_opinions: BTreeMap<usize, bool>,
}

impl Item {
    /// Every position of `game`.
    pub fn for_review(id: u64, game: Game, clocks: Option<Clocks>, effort: Effort) -> Self {
        Self { clocks, ..Self::from_ply(0, id, game, effort) }
    }

    /// The last position of `game`.
    pub fn for_position(id: u64, game: Game, effort: Effort) -> Self {
        Self::from_ply(game.moves().len(), id, game, effort)
    }

    /// What a plan asks for.
    pub fn for_plan(id: u64, search: PlannedSearch, effort: Effort) -> Self {
        let PlannedSearch { game, lines, among, purpose } = search;
        let is_doubted = matches!(purpose, Purpose::Confirm | Purpose::Deepen);
        let second_opinions =
            is_doubted.then_some((game.moves().len(), false)).into_iter().collect();
        Self { lines: (lines, among), second_opinions, ..Self::for_position(id, game, effort) }
    }

    fn from_ply(first: usize, id: u64, game: Game, effort: Effort) -> Self {
        let plies = first..searches_of(&game);
        let (exact, answers, second_opinions) = Default::default();
        let (lines, unsent) = ((1, Vec::new()), plies.clone().collect());
        Self {
            id,
            game,
            clocks: None,
            effort,
            lines,
            exact,
            plies,
            answers,
            unsent,
            second_opinions,
        }
    }

    /// Its game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many searches it needs.
    pub fn searches(&self) -> usize {
        self.plies.len()
    }

    /// How many of them have an answer.
    pub fn answered(&self) -> usize {
        self.answers.len()
    }

    /// Takes in an answer. Gives whether it is the position's first.
    pub fn record(&mut self, ply: usize, answer: Answer) -> bool {
        self.exact.extend(self.probe(ply).map(|exact| (ply, exact)));
        self.unsent.retain(|&other| other != ply);
        self.second_opinions.entry(ply).and_modify(|has_come| *has_come = true);
        self.answers.insert(ply, answer).is_none()
    }

    /// Only a searched position is probed, so that a budget bounds this work too.
    fn probe(&self, ply: usize) -> Option<ExactValue> {
        let tables =
            self.effort.tablebases.as_ref().filter(|it| it.may_have(self.game.position()))?;
        let game =
            Some(self.game.truncated(ply)).filter(|game| tables.may_have(game.position()))?;
        tokio::task::block_in_place(|| tables.exact(&game))
    }

    /// The answer in its last position.
    pub(super) fn last_answer(&self) -> Option<&Answer> {
        self.answers.get(&self.game.moves().len())
    }

    pub(super) fn lacks(&self, ply: usize) -> bool {
        !self.answers.contains_key(&ply) || self.second_opinions.get(&ply) == Some(&false)
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.plies.clone().any(|ply| self.lacks(ply))
    }

    pub(super) fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub(super) fn take_unsent(&mut self) -> Option<usize> {
        self.unsent.pop_front()
    }

    pub(super) fn put_back(&mut self, ply: usize) {
        self.unsent.push_front(ply);
    }

    pub(super) fn request(&self, caller: Arc<Caller>, ply: usize) -> SearchRequest {
        let (Effort { engine, build, bounds, .. }, (multipv, searchmoves)) =
            (self.effort.clone(), self.lines.clone());
        let search = SearchRequest::new(caller, engine, self.game.truncated(ply), bounds);
        let verify = self.second_opinions.contains_key(&ply);
        SearchRequest { build, multipv, searchmoves, verify, ..search }
    }

    /// A false score shows as a swing, so both ends of each error are to be confirmed.
    pub(super) fn ask_second_opinions(&mut self) {
        let mut ends = BTreeSet::new();
        for error in self.review().moves.iter().filter(|m| m.is_error()) {
            // A position with no score is worth what follows it.
            let is_scored = |ply: &usize| self.answers.get(ply).is_none_or(|it| it.line.is_some());
            ends.extend(error.ply - 1..=(error.ply..).find(is_scored).unwrap_or(error.ply));
        }
        for ply in ends {
            let verification = self.answers.get(&ply).map(|answer| answer.verification);
            if verification == Some(Verification::Unchecked)
                && !self.second_opinions.contains_key(&ply)
            {
                self.second_opinions.insert(ply, false);
                self.unsent.push_back(ply);
            }
        }
    }

    /// The nodes on whose word its answers rest.
    pub fn rests_on(&self) -> BTreeSet<NodeId> {
        self.answers.values().flat_map(Answer::rests_on).collect()
    }

    /// Forgets the answers that rest on `nodes`, so that those positions are sent again.
    pub(super) fn withdraw(&mut self, nodes: &Retracted) {
        let is_withdrawn = |_: &_, it: &mut Answer| it.rests_on().any(|node| nodes.contains(&node));
        for (ply, _) in self.answers.extract_if(.., is_withdrawn) {
            if self.second_opinions.get(&ply) != Some(&false) {
                self.second_opinions.remove(&ply);
                self.unsent.push_back(ply);
            }
        }
    }

    /// The game's review, from the answers so far.
    pub fn review(&self) -> Review {
        let evaluation = |ply| {
            let found = self.answers.get(&ply).map(Answer::evaluation).unwrap_or_default();
            self.exact.get(&ply).into_iter().fold(found, |found, exact| exact.correct(found))
        };
        let mut evaluations: Vec<_> = (0..self.plies.end).map(evaluation).collect();
        evaluations.extend(Evaluation::of_finished(self.game.position()));
        let mut review = Review::new(&self.game, &evaluations, self.clocks.as_ref());
        let builds = BTreeSet::from_iter(self.answers.values().flat_map(|it| it.build.as_deref()));
        review.build = (!builds.is_empty()).then(|| Vec::from_iter(builds).join(", "));
        review.verification = self.verification();
        review
    }

    /// What was found in the last position.
    pub fn analysis(&self) -> Analysis {
        let answer = self.last_answer();
        let lines = answer.map_or(&[][..], |it| it.line.as_slice());
        let best = answer.and_then(|it| it.best);
        let mut analysis = Analysis::new(&self.game, self.effort.engine.clone(), best, lines);
        analysis.verification = self.verification();
        if let Some(answer) = answer {
            analysis.build.clone_from(&answer.build);
            (analysis.reason, analysis.limit) = (answer.reason, answer.limit);
        }
        analysis
    }

    /// With nothing to search, it rests on the rules alone.
    fn verification(&self) -> Verification {
        self.answers.values().map(|it| it.verification).min().unwrap_or(Verification::Trusted)
    }
}

/// How many positions of `game` need a search: mate and stalemate need none.
pub fn searches_of(game: &Game) -> usize {
    game.moves().len() + usize::from(game.has_legal_move())
}
