//! The part of a plan that becomes an engine's options.

use outpost_protocol::link::Strength;

use super::Plan;
use crate::{
    engine::{Engine, affects_play},
    uci::OptionValues,
};

/// Most searches have the same one as the last, and then no option needs a look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setup {
    exact: bool,
    threads: u32,
    hash_mb: u32,
    multipv: u32,
    chess960: bool,
    strength: Option<Strength>,
}

impl Setup {
    pub fn of(plan: &Plan) -> Self {
        Self {
            exact: plan.is_exact(),
            threads: plan.threads,
            hash_mb: plan.hash_mb,
            multipv: plan.multipv,
            chess960: plan.game.is_chess960(),
            strength: plan.strength,
        }
    }

    /// Writes the `setoption` commands that lead here from `last`, or from the engine's defaults.
    pub fn write_changes(self, last: Option<Self>, engine: &Engine, commands: &mut String) {
        if last != Some(self) {
            let from = last.map(|last| last.values(engine)).unwrap_or_default();
            engine.options.write_changes(&from, &self.values(engine), commands);
        }
    }

    fn values(self, engine: &Engine) -> OptionValues {
        let mut values = OptionValues::default();
        let mut choose = |name: &str, value: &dyn ToString| {
            engine.options.choose(&mut values, name, value.to_string());
        };
        choose("OwnBook", &false);
        for (name, value) in &engine.spec.options {
            if !(self.exact && affects_play(name)) {
                choose(name, value);
            }
        }
        choose("Threads", &self.threads);
        choose("Number of Threads", &self.threads);
        choose("Hash", &self.hash_mb);
        choose("MultiPV", &self.multipv);
        choose("UCI_Chess960", &self.chess960);
        if engine.is_human() {
            choose("VerboseMoveStats", &true);
            // Lc0's cache ignores history, so with it an answer depends on earlier questions.
            choose("NNCacheSize", &0);
        }
        if let Some(strength) = self.strength {
            choose("UCI_LimitStrength", &true);
            choose("UCI_Elo", &strength.elo);
            // To the native engine 0 means no seed.
            choose("Seed", &(u64::from(strength.seed) + 1));
        }
        values
    }
}
