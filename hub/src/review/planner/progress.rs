//! One review: which of its positions are evaluated, and which are yet to be sent.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use outpost_hub_core::{Bounds, Caller, NodeId, Priority, Provenance, SearchRequest};
use outpost_protocol::{
    Game, GameError, SearchId,
    client::{ReviewProgress, ReviewRun, Verification},
    review::{Evaluation, Review},
    shakmaty::Position,
};

use crate::runtime::Retracted;

#[derive(Debug)]
pub(super) struct OpenReview {
    asked: ReviewRun,
    game: Game,
    /// By the number of moves played.
    evaluations: Vec<Option<Evaluation>>,
    /// Of each position that was searched; none if the hub that searched it did not say.
    provenances: BTreeMap<usize, Option<Provenance>>,
    unsent: VecDeque<usize>,
    has_begun: bool,
}

impl OpenReview {
    pub fn new(asked: ReviewRun) -> Result<Self, GameError> {
        let game = asked.game()?;
        let mut evaluations = vec![None; game.moves().len()];
        evaluations.push(Evaluation::of_finished(game.position()));
        let unsent = (0..evaluations.len()).filter(|&ply| evaluations[ply].is_none()).collect();
        Ok(Self {
            asked,
            game,
            evaluations,
            provenances: BTreeMap::new(),
            unsent,
            has_begun: false,
        })
    }

    pub fn id(&self) -> SearchId {
        self.asked.review_id
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn lacks(&self, ply: usize) -> bool {
        self.evaluations[ply].is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.evaluations.iter().all(Option::is_some)
    }

    pub fn take_unsent(&mut self) -> Option<usize> {
        self.unsent.pop_front()
    }

    pub fn put_back(&mut self, ply: usize) {
        self.unsent.push_front(ply);
    }

    pub fn request(&self, caller: Arc<Caller>, ply: usize) -> SearchRequest {
        let ReviewRun { depth, nodes, movetime, ref engine, .. } = self.asked;
        let bounds = Bounds { depth, nodes, movetime };
        let search = SearchRequest::new(caller, engine.clone(), self.game.truncated(ply), bounds);
        SearchRequest { priority: Priority::Review, ..search }
    }

    pub fn record(
        &mut self,
        ply: usize,
        evaluation: Evaluation,
        provenance: Option<Provenance>,
    ) -> ReviewProgress {
        let white_to_move = self.game.start().turn().is_white() == ply.is_multiple_of(2);
        let score = evaluation.score.map(|score| if white_to_move { score } else { -score });
        self.evaluations[ply] = Some(evaluation);
        self.provenances.insert(ply, provenance);
        self.has_begun = true;
        ReviewProgress::builder()
            .review_id(self.id())
            .done(self.evaluations.iter().flatten().count())
            .total(self.evaluations.len())
            .ply(ply)
            .maybe_score(score)
            .build()
    }

    pub fn rests_on(&self) -> BTreeSet<NodeId> {
        let sources = self.provenances.values().flatten().flat_map(Provenance::rests_on);
        sources.map(|source| source.node).collect()
    }

    /// Forgets the evaluations that rest on `nodes`, so that those positions are sent again.
    pub fn withdraw(&mut self, nodes: &Retracted) {
        let is_withdrawn = |_: &usize, provenance: &mut Option<Provenance>| {
            provenance.iter().flat_map(Provenance::rests_on).any(|it| nodes.contains(&it.node))
        };
        for (ply, _) in self.provenances.extract_if(.., is_withdrawn) {
            self.evaluations[ply] = None;
            self.unsent.push_back(ply);
        }
    }

    pub fn into_review(self) -> Review {
        let evaluations: Vec<_> =
            self.evaluations.into_iter().map(Option::unwrap_or_default).collect();
        let mut review = Review::new(&self.game, &evaluations, self.asked.clocks.as_ref());
        let builds =
            BTreeSet::from_iter(self.provenances.values().flatten().map(|it| &*it.build.name));
        review.build = (!builds.is_empty()).then(|| Vec::from_iter(builds).join(", "));
        let verification = |it: &Option<Provenance>| {
            it.as_ref().map_or(Verification::Unchecked, |it| it.verification)
        };
        // With nothing to search, it rests on the rules alone.
        review.verification =
            self.provenances.values().map(verification).min().unwrap_or(Verification::Trusted);
        review
    }
}
