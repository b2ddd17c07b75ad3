//! The lines that a search's client sees, and the ones that it ends with.

use crate::model::{Iteration, NodeId, Provenance};

#[derive(Debug, Clone)]
pub(super) struct SourcedLines {
    pub iteration: Iteration,
    /// None if another hub sent them without saying.
    pub provenance: Option<Provenance>,
}

impl SourcedLines {
    pub fn is_verified(&self) -> bool {
        self.provenance.as_ref().is_some_and(Provenance::is_verified)
    }
}

#[derive(Debug, Default)]
pub(super) struct SearchLines {
    /// The current run's.
    latest: Option<SourcedLines>,
    /// An earlier run's, while they are deeper. The client never sees depth fall at a restart.
    earlier: Option<SourcedLines>,
}

impl SearchLines {
    pub fn from_earlier_run(iteration: Option<Iteration>) -> Self {
        let earlier = iteration.map(|iteration| SourcedLines { iteration, provenance: None });
        Self { latest: None, earlier }
    }

    pub fn is_empty(&self) -> bool {
        self.shown().is_none()
    }

    pub fn latest(&self) -> Option<&SourcedLines> {
        self.latest.as_ref()
    }

    pub fn shown(&self) -> Option<&SourcedLines> {
        self.earlier.as_ref().or(self.latest())
    }

    /// A volunteer that dropped out may have made its depth up, so its lines yield to any later.
    pub fn best(&self) -> Option<&SourcedLines> {
        let earlier = self.earlier.as_ref();
        earlier.filter(|lines| lines.is_verified()).or(self.latest()).or(earlier)
    }

    /// Whether the search would end with what is on show.
    pub fn shows_best(&self) -> bool {
        self.shown().map(std::ptr::from_ref) == self.best().map(std::ptr::from_ref)
    }

    pub fn ends_with_latest(&self) -> bool {
        self.earlier.as_ref().is_none_or(|lines| !lines.is_verified())
    }

    pub fn add(&mut self, lines: SourcedLines) {
        self.earlier.take_if(|earlier| earlier.iteration.depth() <= lines.iteration.depth());
        self.latest = Some(lines);
    }

    /// Shows `lines` in place of all others.
    pub fn replace(&mut self, lines: SourcedLines) {
        *self = Self { latest: Some(lines), earlier: None };
    }

    pub fn begin_new_run(&mut self) {
        self.earlier = self.earlier.take().or(self.latest.take());
        self.latest = None;
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Drops those that rest on `node`, and says whether there were any.
    pub fn withdraw(&mut self, node: NodeId) -> bool {
        let rests_on_it =
            |it: &mut SourcedLines| it.provenance.as_ref().is_some_and(|it| it.involves(node));
        self.latest.take_if(rests_on_it).is_some() | self.earlier.take_if(rests_on_it).is_some()
    }
}
