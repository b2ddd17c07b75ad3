//! The work that goes on beside the runner, and what it tells it.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use outpost_protocol::Line;
use tokio::time::sleep;
use tracing::warn;

use crate::{
    allowance::Allowance,
    engine::{Engine, Fault, Process, Spec},
    search::{self, CANCEL_GRACE_IN_SETUP, Ending, Order, Orders, Plan},
    settings::Priority,
};

const EXAMINE_RETRY: Duration = Duration::from_secs(30);

/// Names a search for as long as the node runs; the hub's job ids start again with each link.
pub type Serial = u64;

/// The iterations that searches have finished since the runner last looked.
#[derive(Debug, Clone, Default)]
pub struct Reports(Arc<Mutex<Vec<Report>>>);

type Report = (Serial, Vec<Line>);

impl Reports {
    pub fn open(&self) -> MutexGuard<'_, Vec<Report>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How a task ends.
#[derive(Debug)]
pub enum Event {
    Ended(Serial, Result<(Ending, Box<Process>), Setback>),
    Examined(Box<Engine>),
}

#[derive(Debug)]
pub enum Setback {
    Start(Fault),
    Search(Fault),
}

pub struct SearchTask {
    pub serial: Serial,
    pub engine: Arc<Engine>,
    pub plan: Plan,
    pub process: Option<Box<Process>>,
    pub priority: Priority,
    pub orders: Orders,
    pub reports: Reports,
}

impl SearchTask {
    pub async fn run(mut self) -> Event {
        Event::Ended(self.serial, self.search().await)
    }

    async fn search(&mut self) -> Result<(Ending, Box<Process>), Setback> {
        let mut process = match self.process.take() {
            Some(process) => process,
            // Boxed, since every search would otherwise carry its large state about.
            None => Box::pin(self.start_process()).await.map_err(Setback::Start)?,
        };
        let mut report = |lines| self.reports.open().push((self.serial, lines));
        let ending = search::run(&self.engine, &mut process, &self.plan, &self.orders, &mut report);
        Ok((ending.await.map_err(Setback::Search)?, process))
    }

    async fn start_process(&self) -> Result<Box<Process>, Fault> {
        let abandoned = async {
            self.orders.wait_for(|order| order == Order::Cancel).await;
            sleep(CANCEL_GRACE_IN_SETUP).await;
        };
        tokio::select! {
            started = Process::start(&self.engine.spec, self.priority) => Ok(Box::new(started?.0)),
            () = abandoned => Err(Fault::NoHandshake),
        }
    }
}

/// Examines an engine whose file has changed, until it works.
pub async fn examine_again(spec: Spec, allowance: Allowance) -> Event {
    let mut warned = false;
    loop {
        match Engine::examine(spec.clone(), &allowance).await {
            Ok(engine) => return Event::Examined(Box::new(engine)),
            Err(error) if !warned => warn!("{} is left out until it works: {error:#}", spec.id),
            Err(_) => {}
        }
        warned = true;
        sleep(EXAMINE_RETRY).await;
    }
}
