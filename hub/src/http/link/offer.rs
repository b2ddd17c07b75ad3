//! Makes a node's offer safe to count with and to show.

use std::collections::HashSet;

use outpost_protocol::{
    client::Dialect,
    display_text,
    link::{MAX_JOBS_AHEAD, Offer},
};

const MAX_ENGINES: usize = 64;
const MAX_SLOTS: u32 = 1024;

/// Brings every number within the client protocol's bounds and cleans every text.
pub(super) fn sanitize(mut offer: Offer) -> Result<Offer, String> {
    if offer.engines.len() > MAX_ENGINES {
        return Err(format!("a node may offer at most {MAX_ENGINES} engines"));
    }
    let (mut ids, mut builds) = (HashSet::new(), HashSet::new());
    for engine in &mut offer.engines {
        if !ids.insert(engine.id.clone()) {
            return Err(format!("the engine `{}` is offered twice", engine.id));
        }
        for text in [&mut engine.name, &mut engine.build] {
            *text = Some(display_text(text, 64))
                .filter(|clean| !clean.is_empty())
                .unwrap_or(engine.id.to_string());
        }
        if !builds.insert((engine.engine().clone(), engine.build.clone())) {
            return Err(format!("`{}` has the build {} twice", engine.engine(), engine.build));
        }
        engine.fingerprint = display_text(&engine.fingerprint, 128);
        engine.private_only =
            engine.private_only.as_deref().map(|reason| display_text(reason, 200));
        engine.rating = engine.rating.map(|rating| rating.clamp(100, 4000));
        engine.elo = engine.elo.filter(|range| range.min <= range.max);
        engine.max_nodes = engine.max_nodes.map(|nodes| nodes.clamp(1, 1 << 40));
        engine.max_instances = engine.max_instances.map(|instances| instances.max(1));
        engine.max_multipv = engine.max_multipv.map(|lines| lines.max(1));
    }
    offer.pool_pause = offer.pool_pause.as_deref().map(|reason| display_text(reason, 200));
    offer.slots = offer.slots.min(MAX_SLOTS);
    offer.cores = offer.cores.min(MAX_SLOTS);
    offer.ahead = offer.ahead.min(MAX_JOBS_AHEAD);

    let limits = &mut offer.limits;
    limits.max_threads = limits.max_threads.min(offer.cores).clamp(1, 64);
    limits.max_hash_mb = limits.max_hash_mb.clamp(1, 16_384);
    limits.max_depth = limits.max_depth.clamp(1, 99);
    limits.max_multipv = limits.max_multipv.clamp(1, 64);
    limits.max_movetime_ms = limits.max_movetime_ms.clamp(100, Dialect::Extended.max_movetime());
    Ok(offer)
}
