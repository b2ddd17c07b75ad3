//! The node's main loop: keep a link, and pass messages between it and the runner.

use std::{convert::Infallible, pin::pin, time::Duration};

use anyhow::{Result, ensure};
use outpost_protocol::link::{Failure, HubMessage, NodeMessage};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::{info, warn};

use crate::{
    Link, NativeCommand, Settings,
    allowance::Allowance,
    engine::{Catalog, Trial},
    health::HealthFile,
    journal::{self, Journal},
    link::{Backoff, Break, Connection, Incoming},
    pool::PoolShare,
    runner::Runner,
};

/// How often the clock is looked at, with and without an engine process to look after.
const BUSY_TICK: Duration = Duration::from_millis(200);
const IDLE_TICK: Duration = Duration::from_secs(10);

/// A search's first iterations come microseconds apart. Sent together, they wake the hub and the
/// client once and not ten times.
const REPORT_INTERVAL: Duration = Duration::from_millis(2);

/// A node whose engines have been found and tried.
#[derive(Debug)]
pub struct Node {
    runner: Runner,
    journal: Journal,
    health: HealthFile,
    last_tick: Instant,
    linked: CancellationToken,
    _ended: DropGuard,
}

impl Node {
    /// Finds and tries the engines. One that does not work is left out with a warning.
    pub async fn new(settings: Settings, native: NativeCommand) -> Result<Self> {
        let allowance = Allowance::new(&settings);
        let Catalog { engines, problems } =
            Catalog::assemble(&settings, &native, &allowance).await?;
        for problem in problems {
            warn!("{problem}");
        }
        ensure!(!engines.is_empty(), "no engine works, so there is nothing to lend");
        let names: Vec<_> = engines.iter().map(|engine| engine.offer.name.as_str()).collect();
        let Allowance { cores, slots, memory_mb, .. } = allowance;
        info!(cores, slots, memory_mb, "lending {}", names.join(", "));
        for engine in &engines {
            if let Trial::Failed(fault) = &engine.trial {
                warn!("{} failed its trial searches: {fault}", engine.spec.id);
            }
            if let Some(reason) = &engine.offer.private_only {
                info!("{} is offered privately only: {reason}", engine.spec.id);
            }
        }
        let linked = CancellationToken::new();
        Ok(Self {
            runner: Runner::new(allowance, engines, PoolShare::new(&settings, slots)),
            journal: Journal::new(),
            health: HealthFile::new(settings.node_health_file),
            last_tick: Instant::now(),
            _ended: linked.clone().drop_guard(),
            linked,
        })
    }

    /// Resolves when the hub has first welcomed the node, or the node has ended.
    pub fn linked(&self) -> impl Future<Output = ()> + Send + use<> {
        self.linked.clone().cancelled_owned()
    }

    /// Serves the hub until `shutdown`, then hands its searches back and kills its engines. It
    /// reconnects after any break, and fails only if the hub refuses its token.
    pub async fn run(mut self, link: Link, shutdown: CancellationToken) -> Result<()> {
        let mut connection = None;
        let result = tokio::select! {
            // First, so that a hub that stops along with its own node is not reported as lost.
            biased;
            () = shutdown.cancelled() => Ok(()),
            refusal = self.stay_linked(&link, &mut connection) => Err(refusal.into()),
        };
        self.health.end();
        self.runner.begin_shutdown();
        if let Some(connection) = connection {
            connection.close(self.runner.take_outbox()).await;
        }
        info!("stopping: {}", journal::summary(self.runner.totals()));
        result
    }

    /// Returns only with a break that trying again cannot mend.
    async fn stay_linked(&mut self, link: &Link, current: &mut Option<Connection>) -> Break {
        let mut backoff = Backoff::default();
        loop {
            // The hello carries the offer as it is now; only later changes need to follow it.
            self.runner.take_outbox();
            let opening = Connection::open(link, self.runner.offer(), false);
            let cause = match self.while_tending(opening).await {
                Ok((connection, welcome)) => {
                    self.journal.linked(&welcome);
                    self.health.begin();
                    self.linked.cancel();
                    let since = Instant::now();
                    let Err(cause) = self.serve(current.insert(connection)).await;
                    *current = None;
                    self.health.end();
                    self.runner.cancel_all();
                    backoff.link_lasted(since.elapsed());
                    cause
                }
                Err(cause) => cause,
            };
            if cause.is_final() {
                return cause;
            }
            self.journal.unlinked(&cause);
            self.while_tending(sleep(backoff.next_delay())).await;
        }
    }

    async fn serve(&mut self, connection: &mut Connection) -> Result<Infallible, Break> {
        let mut tick = pin!(sleep_until(self.next_tick()));
        let mut next_report = Instant::now();
        loop {
            let outbox = self.runner.outbox();
            let can_wait = outbox.iter().all(|message| matches!(message, NodeMessage::Report(_)));
            if !outbox.is_empty() && (!can_wait || next_report <= Instant::now()) {
                connection.send(self.runner.take_outbox()).await?;
                next_report = Instant::now() + REPORT_INTERVAL;
            }
            if tick.deadline() != self.next_tick() {
                tick.as_mut().reset(self.next_tick());
            }
            let pause = async { sleep_until(next_report).await };
            tokio::select! {
                // Only the hub can be ready without end, so it comes last.
                biased;
                () = &mut tick => self.tend(),
                () = pause, if !self.runner.outbox().is_empty() => {}
                () = self.runner.progress() => {}
                incoming = connection.receive() => match incoming? {
                    Incoming::Message(message) => self.obey(message),
                    Incoming::BadJob(id, cause) => self.runner.fail(id, Failure::Refused, cause),
                    Incoming::BeatDue => connection.beat().await?,
                },
            }
        }
    }

    fn obey(&mut self, message: HubMessage) {
        match message {
            HubMessage::Start(job) => self.runner.start(*job),
            HubMessage::Stop { job } => self.runner.stop(job),
            HubMessage::Cancel { job } => self.runner.cancel(job),
            HubMessage::Status(status) => self.journal.status(status),
            _ => {}
        }
    }

    /// Awaits `task` while cancelled searches wind down and idle engines expire.
    async fn while_tending<T>(&mut self, task: impl Future<Output = T>) -> T {
        let mut task = pin!(task);
        loop {
            let tick = sleep_until(self.next_tick());
            tokio::select! {
                output = &mut task => return output,
                () = self.runner.progress() => {}
                () = tick => self.tend(),
            }
        }
    }

    fn next_tick(&self) -> Instant {
        self.last_tick + if self.runner.has_processes() { BUSY_TICK } else { IDLE_TICK }
    }

    fn tend(&mut self) {
        self.last_tick = Instant::now();
        self.runner.tend();
        self.journal.tend(&self.runner);
        self.health.tend();
    }
}
