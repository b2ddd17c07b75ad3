//! The part of a plan that becomes an engine's options.

use outpost_formats::uci::OptionValues;

use super::SearchPlan;
use crate::engine::{LocalEngine, affects_play};

pub fn values(plan: &SearchPlan, engine: &LocalEngine) -> OptionValues {
    let mut values = OptionValues::default();
    let mut choose = |name: &str, value: &dyn ToString| {
        engine.options.choose(&mut values, name, value.to_string());
    };
    choose("OwnBook", &false);
    if !engine.is_human() {
        choose("UCI_ShowWDL", &true);
    }
    if engine.has_memory_limit() {
        // An entry takes about 300 bytes, and Lc0's default would leave its tree no room.
        choose("NNCacheSize", &plan.hash_mb.saturating_mul(1000));
    }
    for (name, value) in &engine.spec.options {
        if !(plan.is_exact() && affects_play(name)) {
            choose(name, value);
        }
    }
    choose("Threads", &plan.threads);
    choose("Number of Threads", &plan.threads);
    choose("Hash", &plan.hash_mb);
    if engine.has_memory_limit() {
        choose("RamLimitMb", &plan.hash_mb);
    }
    choose("MultiPV", &plan.multipv);
    choose("UCI_Chess960", &plan.game.is_chess960());
    if engine.is_human() {
        choose("VerboseMoveStats", &true);
        // Lc0's cache ignores history, so with it an answer depends on earlier questions.
        choose("NNCacheSize", &0);
    }
    if let Some(strength) = plan.strength {
        choose("UCI_LimitStrength", &true);
        choose("UCI_Elo", &strength.elo);
        // To the native engine 0 means no seed. Large seeds wrap, or they would all be the same.
        let seeds = engine.options.range("Seed").map_or(i64::MAX, |range| *range.end());
        choose("Seed", &(i64::from(strength.seed) % seeds.max(1) + 1));
    }
    values
}
