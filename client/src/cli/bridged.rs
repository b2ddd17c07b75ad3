//! What the bridges to other programs share: fitting a query to the hub, and UCI's text.

use std::fmt::Display;

use outpost_protocol::{
    Game, Line, Score,
    client::{BestMove, Engine, Limits},
    shakmaty::Position,
};

use super::show;
use crate::Query;

/// The game to ask about. Lichess and some GUIs spell every game as Chess960, but not every engine
/// knows it, and an ordinary game shares the cache.
pub fn ordinary(spelled: &Game) -> Game {
    let rights = |game: &Game| game.start().castles().castling_rights();
    let ordinary = Game::new(&spelled.start_fen(), &spelled.uci_moves(), false).ok();
    ordinary.filter(|game| rights(game) == rights(spelled)).unwrap_or_else(|| spelled.clone())
}

/// A GUI knows nothing of the hub's limits, and a refusal would leave it without a move.
pub fn fit(query: &mut Query, limits: &Limits, engine: &Engine) -> Vec<String> {
    // These two are wishes anyway: a busy node gives less.
    lower("Threads", &mut query.threads, limits.max_threads);
    lower("Hash", &mut query.hash, limits.max_hash);
    let max_nodes = engine.max_nodes.or(limits.max_nodes).unwrap_or(u64::MAX);
    let notices = [
        lower("depth", &mut query.depth, limits.max_depth),
        lower("MultiPV", &mut query.multipv, max_multipv(limits, engine)),
        lower("movetime", &mut query.movetime, limits.max_movetime_ms),
        lower("nodes", &mut query.nodes, max_nodes),
        engine.elo.and_then(|range| lower("UCI_Elo", &mut query.elo, range.max)),
        engine.elo.and_then(|range| raise("UCI_Elo", &mut query.elo, range.min)),
        show::own_level(query, engine),
    ];
    notices.into_iter().flatten().collect()
}

pub fn max_multipv(limits: &Limits, engine: &Engine) -> u32 {
    limits.max_multipv.min(engine.max_multipv.unwrap_or(u32::MAX))
}

fn lower<T: Ord + Copy + Display>(name: &str, value: &mut Option<T>, max: T) -> Option<String> {
    let wanted = value.filter(|&wanted| wanted > max)?;
    *value = Some(max);
    Some(format!("the hub lowers {name} from {wanted} to {max}"))
}

fn raise(name: &str, value: &mut Option<u32>, min: u32) -> Option<String> {
    let wanted = value.filter(|&wanted| wanted < min)?;
    *value = Some(min);
    Some(format!("the hub raises {name} from {wanted} to {min}, the least that this engine takes"))
}

/// A line as UCI writes it.
pub fn info(line: &Line) -> String {
    let field = |name: &str, value: Option<u64>| value.map(|value| format!(" {name} {value}"));
    let score = match line.score {
        Score::Cp(cp) => format!(" score cp {cp}"),
        Score::Mate(moves) => format!(" score mate {moves}"),
    };
    let fields = [
        field("depth", Some(line.depth.into())),
        field("seldepth", line.seldepth.map(u64::from)),
        field("multipv", Some(line.multipv.into())),
        Some(score),
        line.wdl.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")),
        field("nodes", line.nodes),
        field("nps", line.nps),
        field("hashfull", line.hashfull.map(u64::from)),
        field("tbhits", line.tbhits),
        field("time", line.time),
    ];
    let pv: String = line.pv.iter().map(|uci| format!(" {uci}")).collect();
    format!("info{} pv{pv}", fields.into_iter().flatten().collect::<String>())
}

/// With castling as it is in `spelled`.
pub fn bestmove(spelled: &Game, best: Option<BestMove>) -> String {
    let moves = best.into_iter().flat_map(|best| [Some(best.uci), best.ponder]).flatten();
    match BestMove::heading(&spelled.legal_prefix(&moves.collect::<Vec<_>>())) {
        Some(BestMove { uci, ponder: Some(ponder) }) => format!("bestmove {uci} ponder {ponder}"),
        Some(BestMove { uci, ponder: None }) => format!("bestmove {uci}"),
        None => "bestmove (none)".to_owned(),
    }
}
