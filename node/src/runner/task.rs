//! The work that the runner hands to tasks, and what they tell it.

use std::{sync::Arc, time::Duration};

use outpost_protocol::Line;
use tokio::{sync::mpsc, time::sleep};
use tracing::warn;

use crate::{
    allowance::Allowance,
    engine::{Engine, Fault, Process, Spec},
    search::{self, CANCEL_GRACE_IN_SETUP, Ending, Order, Orders, Plan, Reporter},
    settings::Priority,
};

const EXAMINE_RETRY: Duration = Duration::from_secs(30);

/// Names a search for as long as the node runs; the hub's job ids start again with each link.
pub type Serial = u64;

#[derive(Debug)]
pub enum Event {
    Report(Serial, Vec<Line>),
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
    pub events: mpsc::Sender<Event>,
}

impl SearchTask {
    pub async fn run(mut self) {
        let result = self.search().await;
        let _ = self.events.send(Event::Ended(self.serial, result)).await;
    }

    async fn search(&mut self) -> Result<(Ending, Box<Process>), Setback> {
        let mut process = match self.process.take() {
            Some(process) => process,
            // Boxed, since every search would otherwise carry its large state about.
            None => Box::pin(self.start_process()).await.map_err(Setback::Start)?,
        };
        let serial = self.serial;
        let reporter = Reporter::new(self.events.clone(), |lines| Event::Report(serial, lines));
        let ending = search::run(&self.engine, &mut process, &self.plan, &self.orders, &reporter);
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
pub async fn examine_again(spec: Spec, allowance: Allowance, events: mpsc::Sender<Event>) {
    let mut warned = false;
    loop {
        match Engine::examine(spec.clone(), &allowance).await {
            Ok(engine) => return drop(events.send(Event::Examined(Box::new(engine))).await),
            Err(error) if !warned => warn!("{} is left out until it works: {error:#}", spec.id),
            Err(_) => {}
        }
        warned = true;
        sleep(EXAMINE_RETRY).await;
    }
}
