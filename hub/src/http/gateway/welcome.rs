//! Tells a client what its token may do, within the bounds of its dialect.

use std::sync::Arc;

use outpost_hub_core::{Availability, Caller, DEFAULT_HASH_MB, Directory, SearchRefusal};
use outpost_protocol::{
    client::{
        Capabilities, Denial, Dialect, Engine, EngineDefaults, ErrorCode, ErrorMessage, Limits,
        NodeInfo, Style, Welcome,
    },
    display_text,
    link::EngineOffer,
};

use super::access::Access;
use crate::{
    config::VERSION,
    http::{Hub, search_request::limits},
    store::Uploader,
};

const MAX_ENGINES: usize = 64;
const MAX_NAME_CHARS: usize = 32;

/// What `hello` settled.
#[derive(Debug)]
pub(super) struct Greeted {
    pub dialect: Dialect,
    pub access: Access,
    /// As announced; none if the welcome was a denial.
    limits: Option<Limits>,
}

impl Greeted {
    /// Also gives the welcome that says so.
    pub fn new(hub: &Hub, access: Access, dialect: Dialect) -> (Self, Welcome) {
        let welcome = compose(hub, &access, dialect);
        let limits = welcome.analysis_denied.is_none().then_some(welcome.limits);
        (Self { dialect, access, limits }, welcome)
    }

    /// After a denial this asks again: a node may have come back, or a budget returned.
    pub fn current_limits(&mut self, hub: &Hub) -> Result<Limits, ErrorMessage> {
        match self.limits {
            Some(limits) => Ok(limits),
            None => Ok(*self.limits.insert(limits_now(hub, &self.access, self.dialect)?)),
        }
    }

    /// Who its uploads are recorded as; none while it may not analyse.
    pub fn uploader(&self) -> Option<Uploader> {
        self.access.uploader().filter(|_| self.limits.is_some())
    }
}

fn compose(hub: &Hub, access: &Access, dialect: Dialect) -> Welcome {
    let menu = match (access, access.caller()) {
        (Access::Denied(denial), _) => Err((*denial, None)),
        (_, Err(_)) => Err((Denial::BadToken, None)),
        (_, Ok(caller)) => menu(hub, caller)
            .map_err(|refusal| (denial(&refusal), ErrorMessage::from(refusal).budget)),
    };
    let limits = limits(hub, menu.as_ref().ok(), dialect);
    let offers = menu.as_ref().map_or(&[][..], |menu| &menu.engines);
    let extended = dialect == Dialect::Extended;
    let budget = menu.as_ref().map_or_else(|&(_, spent)| spent, |menu| menu.budget);
    let listed = |offer: &Arc<_>| engine(offer, name(offer, offers), &limits, dialect);
    Welcome::builder()
        .server_version(format!("outpost {VERSION}"))
        .limits(limits)
        .engines(offers.iter().take(MAX_ENGINES).map(listed).collect())
        .capabilities(
            Capabilities::builder()
                .analysis(menu.is_ok())
                .rooms(hub.settings.rooms.max_rooms > 0)
                .review_store(hub.uploads.is_enabled())
                .build(),
        )
        .maybe_node(access.caller().ok().map(|caller| node_info(caller, &hub.registry.directory())))
        .maybe_analysis_denied(menu.as_ref().err().map(|&(denial, _)| denial))
        .maybe_extensions(extended.then_some(1))
        .maybe_budget(budget.filter(|_| extended))
        .build()
}

/// The limits of a token that was denied in its welcome, or why it still is.
fn limits_now(hub: &Hub, access: &Access, dialect: Dialect) -> Result<Limits, ErrorMessage> {
    let menu = menu(hub, access.caller()?).map_err(|refusal| {
        let mut error = ErrorMessage::from(refusal);
        error.code = ErrorCode::Unauthorized;
        error.budget = error.budget.filter(|_| dialect == Dialect::Extended);
        error
    })?;
    Ok(limits(hub, Some(&menu), dialect))
}

fn menu(hub: &Hub, caller: &Caller) -> Result<Availability, SearchRefusal> {
    hub.dispatch.read(|dispatcher, now| dispatcher.availability(caller, now))
}

fn denial(refusal: &SearchRefusal) -> Denial {
    match refusal {
        SearchRefusal::NodeOffline => Denial::NodeOffline,
        SearchRefusal::NodeRevoked => Denial::Revoked,
        SearchRefusal::BudgetSpent(_) | SearchRefusal::TokenTimeSpent(_) => Denial::BudgetExhausted,
        _ => Denial::NoCapacity,
    }
}

/// Where an engine has several builds, no name may promise one that a search might not get.
fn name(offer: &EngineOffer, all: &[Arc<EngineOffer>]) -> String {
    match offer.build.split_whitespace().next() {
        _ if offer.build_of.is_some() => offer.build.clone(),
        Some(word) if all.iter().any(|it| it.build_of.as_ref() == Some(&offer.id)) => {
            display_text(&format!("{word} (any build)"), 64)
        }
        _ => offer.name.clone(),
    }
}

fn engine(offer: &EngineOffer, name: String, limits: &Limits, dialect: Dialect) -> Engine {
    let extended = dialect == Dialect::Extended;
    Engine::builder()
        .id(offer.id.clone())
        .name(name)
        .defaults(EngineDefaults { threads: 1, hash: DEFAULT_HASH_MB.min(limits.max_hash) })
        .style(offer.style)
        .maybe_rating(offer.rating.filter(|_| offer.style == Style::Human || extended))
        .maybe_max_nodes(offer.max_nodes.map(|nodes| nodes.min(dialect.max_nodes())))
        .maybe_max_multipv(
            offer.max_multipv.filter(|&lines| extended && lines < limits.max_multipv),
        )
        .maybe_elo(offer.elo.filter(|_| extended))
        .build()
}

fn node_info(caller: &Caller, directory: &Directory) -> NodeInfo {
    let nodes = caller.nodes.iter().filter_map(|id| directory.nodes.get(id));
    let first = nodes.min_by_key(|node| (node.revoked_at.is_some(), node.created_at));
    let unnamed = if caller.pool { "Community pool" } else { "No node" };
    NodeInfo::builder()
        .name(display_text(first.map_or(unnamed, |node| &node.name), MAX_NAME_CHARS))
        .maybe_operator(
            first
                .and_then(|node| directory.owner(node))
                .map(|owner| display_text(&owner.name, MAX_NAME_CHARS)),
        )
        .shared(caller.pool)
        .build()
}
