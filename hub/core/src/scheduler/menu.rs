//! What a caller is offered.

use std::{cmp::Reverse, sync::Arc};

use outpost_protocol::{
    EngineId,
    client::{Budget, Style},
    link::{EngineOffer, NodeLimits},
};

use crate::model::Build;

/// What one caller may use at the moment.
#[derive(Debug, Clone)]
pub struct Availability {
    /// Strongest first, and human-style engines last. An engine that has several builds stands for
    /// any of them, and is followed by each under an id of its own.
    pub engines: Vec<Arc<EngineOffer>>,
    /// The most that any of its nodes allows.
    pub limits: NodeLimits,
    /// How many searches could run at once.
    pub slots: usize,
    /// How many searches a planner should keep submitted, so that every slot stays busy. It grows
    /// as distant nodes are timed.
    pub in_flight: usize,
    /// What is left today.
    pub budget: Option<Budget>,
}

impl Availability {
    /// The build that `id` names, or else the one with the most slots of the engine that it names.
    pub fn find(&self, id: &EngineId) -> Option<&EngineOffer> {
        let engines = || self.engines.iter().map(Arc::as_ref);
        let by_build = || engines().find(|&it| Build::from(it).id().as_ref() == Some(id));
        engines().find(|it| it.id == *id).or_else(by_build)
    }
}

/// Lists `offers`, which may repeat each other, as [`Availability::engines`] does.
pub(super) fn list<'a>(
    offers: impl Iterator<Item = &'a Arc<EngineOffer>>,
    slots: impl Fn(&Build) -> usize,
) -> Vec<Arc<EngineOffer>> {
    let mut engines: Vec<Vec<&Arc<EngineOffer>>> = Vec::new();
    for offer in offers {
        match engines.iter_mut().find(|builds| builds[0].engine() == offer.engine()) {
            Some(builds) if builds.iter().any(|listed| listed.build == offer.build) => {}
            Some(builds) => builds.push(offer),
            None => engines.push(vec![offer]),
        }
    }
    engines.sort_by_key(|builds| match builds[0].style {
        Style::Strength => (None, Reverse(builds[0].rating)),
        Style::Human => (Some(builds[0].rating), Reverse(None)),
    });
    let mut listed = Vec::new();
    for mut builds in engines {
        builds.sort_by_cached_key(|&offer| Reverse(slots(&Build::from(&**offer))));
        listed.push(listed_as(builds[0], builds[0].engine()));
        for &offer in builds.iter().filter(|_| builds.len() > 1) {
            let id = Build::from(&**offer).id().filter(|id| listed.iter().all(|it| it.id != *id));
            listed.extend(id.map(|id| listed_as(offer, &id)));
        }
    }
    listed
}

fn listed_as(offer: &Arc<EngineOffer>, id: &EngineId) -> Arc<EngineOffer> {
    let mut listed = offer.clone();
    if offer.id != *id {
        let renamed = Arc::make_mut(&mut listed);
        renamed.build_of = Some(offer.engine().clone()).filter(|engine| engine != id);
        renamed.id = id.clone();
    }
    listed
}

#[test]
fn several_builds_follow_their_engine_with_the_best_supplied_first() {
    let offer = |id: &str, build: &str, build_of: Option<&str>| {
        let offer = EngineOffer::builder().id(id.parse().unwrap()).name(build).build(build);
        let build_of = build_of.map(|id| id.parse().unwrap());
        Arc::new(offer.fingerprint("").maybe_build_of(build_of).finish())
    };
    let offers = [
        offer("fish", "Fish 1.5", None),
        offer("other", "Toy 1", Some("toy")),
        offer("new", "Fish 2", Some("fish")),
        offer("fish", "Fish 2", None),
    ];
    let listed = list(offers.iter(), |build| usize::from(&*build.name == "Fish 2"));
    let rows = listed.iter().map(|it| format!("{} {} {}", it.id, it.engine(), it.build));
    assert_eq!(
        Vec::from_iter(rows),
        ["fish fish Fish 2", "fish-2 fish Fish 2", "fish-1-5 fish Fish 1.5", "toy toy Toy 1"]
    );
}
