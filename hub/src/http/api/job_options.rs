//! Checks what a repertoire's check or a tree takes besides its effort.

use outpost_hub_core::Availability;
use outpost_protocol::{
    client::Style,
    jobs::{JobKind, NewJob},
    repertoire::RepertoireOptions,
    tree::{DEFAULT_POSITIONS, MAX_POSITIONS, TreeOptions},
};

use super::position;
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    store::{JobOptions, JobOwner},
};

pub fn read(
    hub: &Hub,
    owner: JobOwner,
    asked: &NewJob,
    menu: Option<&Availability>,
) -> ApiResult<JobOptions> {
    let given = [
        ("side", asked.side.is_some(), JobKind::Repertoire),
        ("rating", asked.rating.is_some(), JobKind::Repertoire),
        ("fen", asked.fen.is_some(), JobKind::Tree),
        ("moves", asked.moves.is_some(), JobKind::Tree),
        ("chess960", asked.chess960.is_some(), JobKind::Tree),
        ("positions", asked.positions.is_some(), JobKind::Tree),
        ("standing", asked.standing.is_some(), JobKind::Tree),
    ];
    if let Some((field, _, kind)) =
        given.iter().find(|&&(_, is_given, kind)| is_given && kind != asked.kind)
    {
        return Err(ApiError::invalid(field, format!("only a {kind} takes {field}")));
    }
    Ok(JobOptions {
        repertoire: (asked.kind == JobKind::Repertoire)
            .then(|| repertoire(asked, menu))
            .transpose()?,
        tree: (asked.kind == JobKind::Tree).then(|| tree(hub, owner, asked)).transpose()?,
    })
}

pub fn check_size(positions: u64) -> ApiResult<u64> {
    let cause =
        || ApiError::invalid("positions", format!("a tree has 1 to {MAX_POSITIONS} positions"));
    (1..=MAX_POSITIONS).contains(&positions).then_some(positions).ok_or_else(cause)
}

fn repertoire(asked: &NewJob, menu: Option<&Availability>) -> ApiResult<RepertoireOptions> {
    let side =
        asked.side.ok_or_else(|| ApiError::invalid("side", "side must be white, black or both"))?;
    let nearest = |rating: u32| {
        let human =
            menu.iter().flat_map(|menu| &menu.engines).filter(|it| it.style == Style::Human);
        let nearest =
            human.min_by_key(|engine| engine.rating.map_or(u32::MAX, |it| it.abs_diff(rating)));
        let cause = "no node offers this token a human-style engine such as Maia: leave rating out";
        nearest
            .map(|engine| engine.engine().clone())
            .ok_or_else(|| ApiError::invalid("rating", cause))
    };
    let options = RepertoireOptions::builder().side(side).maybe_rating(asked.rating);
    Ok(options.maybe_human_engine(asked.rating.map(nearest).transpose()?).build())
}

fn tree(hub: &Hub, owner: JobOwner, asked: &NewJob) -> ApiResult<TreeOptions> {
    let start = position::start(asked.fen.as_deref(), asked.chess960.unwrap_or(false))?;
    let root = position::play(start, "moves", &position::moves("moves", asked.moves.as_deref())?)?;
    if !root.has_legal_move() {
        return Err(ApiError::invalid("fen", "the game is over in this position"));
    }
    let is_administrator = owner.token().map_or(owner == JobOwner::Local, |(_, operator)| {
        hub.registry.directory().operators.get(&operator).is_some_and(|it| it.admin)
    });
    let standing = asked.standing.unwrap_or(false);
    if standing && !is_administrator {
        return Err(ApiError::forbidden("only an administrator's token can make a standing tree"));
    }
    let options = TreeOptions::builder()
        .fen(root.start_fen())
        .moves(root.uci_moves())
        .chess960(root.is_chess960());
    Ok(options
        .positions(check_size(asked.positions.unwrap_or(DEFAULT_POSITIONS))?)
        .standing(standing)
        .build())
}
