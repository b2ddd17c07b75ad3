//! The result of a `check` command, the node's or the hub's.

use outpost_protocol::link::EngineOffer;
use serde::Serialize;

use crate::{
    NativeCommand, Settings, catalog::Catalog, engine::Trial, machine, resources::Resources,
};

#[derive(Debug, Serialize)]
struct CheckFinding {
    level: &'static str,
    message: String,
}

/// What a check found, in order.
#[derive(Debug, Default)]
pub struct Findings(Vec<CheckFinding>);

impl Findings {
    /// Something that is as it should be.
    pub fn ok(&mut self, message: impl Into<String>) {
        self.0.push(CheckFinding { level: "ok", message: message.into() });
    }

    /// Something that works but may not be meant.
    pub fn note(&mut self, message: impl Into<String>) {
        self.0.push(CheckFinding { level: "note", message: message.into() });
    }

    /// A mistake, with what to do about it.
    pub fn fix(&mut self, message: impl Into<String>) {
        self.0.push(CheckFinding { level: "fix", message: message.into() });
    }

    /// Tries every engine that a node with these settings would offer, and gives those offers.
    pub async fn try_engines(
        &mut self,
        settings: &Settings,
        native: &NativeCommand,
    ) -> Vec<EngineOffer> {
        let catalog = match Catalog::assemble(settings, native).await {
            Ok(catalog) => catalog,
            Err(error) => {
                self.fix(format!("{error:#}"));
                return Vec::new();
            }
        };
        let Resources { cores, slots, memory_mb, .. } = catalog.resources;
        self.ok(format!("cores: {cores}, slots: {slots}, memory: {memory_mb} MB"));
        catalog.resources.shortage().into_iter().for_each(|shortage| self.note(shortage));
        if cores > machine::cores() {
            self.note(format!("NODE_CPUS is above this machine's {}", machine::cores()));
        }
        for engine in &catalog.engines {
            let name = format!("{}: {}", engine.offer.id, engine.offer.build);
            match (&engine.trial, &engine.offer.private_only) {
                (Trial::Failed(error), _) => self.fix(format!("{name} failed its trial: {error}")),
                (_, Some(reason)) => self.note(format!("{name} is private only: {reason}")),
                (Trial::Unfinished, _) => {
                    self.note(format!("{name} is slow or stuck: its trial did not end"))
                }
                (Trial::Passed, _) => self.ok(name),
            }
        }
        if catalog.engines.is_empty() {
            self.fix("no engine works, so there is nothing to lend");
        }
        catalog.problems.into_iter().for_each(|problem| self.fix(problem));
        catalog.engines.iter().map(|engine| engine.offer.clone()).collect()
    }

    /// Prints them all, and fails if there is anything to fix.
    pub fn conclude(self, json: bool) -> anyhow::Result<()> {
        let mistakes = self.0.iter().filter(|finding| finding.level == "fix").count();
        if json {
            println!("{}", serde_json::json!({ "ok": mistakes == 0, "findings": self.0 }));
        } else {
            self.0
                .iter()
                .for_each(|CheckFinding { level, message }| println!("{level:<5}{message}"));
        }
        anyhow::ensure!(mistakes == 0, "{mistakes} to fix");
        Ok(())
    }
}
