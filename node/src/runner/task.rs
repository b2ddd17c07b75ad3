//! The runner's tasks, and what they end with.

use std::{sync::Arc, time::Duration};

use outpost_protocol::Line;
use tokio::{
    sync::{mpsc, watch},
    time::sleep,
};
use tracing::warn;

use crate::{
    catalog::examine,
    engine::{EngineProcess, EngineSpec, LocalEngine, ProcessError},
    resources::Resources,
    search::{self, CANCEL_GRACE_IN_SETUP, Control, SearchEnding, SearchPlan},
    settings::ProcessPriority,
};

const EXAMINE_RETRY: Duration = Duration::from_secs(30);

/// Names a search for as long as the node runs; the hub's job ids start again with each link.
pub type SearchSerial = u64;

pub type FinishedIteration = (SearchSerial, Vec<Line>);

#[derive(Debug)]
pub enum TaskOutput {
    Ended(SearchSerial, Result<(SearchEnding, Box<EngineProcess>), SearchFailure>),
    Examined(Box<LocalEngine>),
    Probed { is_starved: bool },
}

#[derive(Debug)]
pub enum SearchFailure {
    Start(ProcessError),
    Search(ProcessError),
}

pub struct SearchTask {
    pub serial: SearchSerial,
    pub engine: Arc<LocalEngine>,
    pub plan: SearchPlan,
    pub process: Option<Box<EngineProcess>>,
    pub priority: ProcessPriority,
    pub controls: watch::Receiver<Control>,
    /// A search never waits to report. It is bounded at its source, to one report for each depth
    /// and ten more a second.
    pub reports: mpsc::UnboundedSender<FinishedIteration>,
}

impl SearchTask {
    pub async fn run(mut self) -> TaskOutput {
        TaskOutput::Ended(self.serial, self.search().await)
    }

    async fn search(&mut self) -> Result<(SearchEnding, Box<EngineProcess>), SearchFailure> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start_process().await.map_err(SearchFailure::Start)?,
        };
        // Nobody listens once the node is stopping.
        let mut report = |lines| drop(self.reports.send((self.serial, lines)));
        let ending =
            search::run(&self.engine, &mut process, &self.plan, &mut self.controls, &mut report);
        Ok((ending.await.map_err(SearchFailure::Search)?, process))
    }

    async fn start_process(&mut self) -> Result<Box<EngineProcess>, ProcessError> {
        let abandoned = async {
            let _ = self.controls.wait_for(|&control| control == Control::Cancel).await;
            sleep(CANCEL_GRACE_IN_SETUP).await;
        };
        tokio::select! {
            started = EngineProcess::start(&self.engine.spec, self.priority) => Ok(Box::new(started?.0)),
            () = abandoned => Err(ProcessError::NoHandshake),
        }
    }
}

/// Examines an engine whose file has changed, until it works.
pub async fn examine_again(spec: EngineSpec, resources: Resources) -> TaskOutput {
    let mut warned = false;
    loop {
        match examine(spec.clone(), &resources).await {
            Ok(engine) => return TaskOutput::Examined(Box::new(engine)),
            Err(error) if !warned => warn!("{} is left out until it works: {error:#}", spec.id),
            Err(_) => {}
        }
        warned = true;
        sleep(EXAMINE_RETRY).await;
    }
}
