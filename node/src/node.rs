//! The node's main loop: keep a link, and pass messages between it and the runner.

use std::{convert::Infallible, pin::pin, time::Duration};

use anyhow::{Result, ensure};
use outpost_protocol::link::{Failure, HubMessage, NodeMessage, PoolState};
use tokio::{
    sync::watch,
    time::{Instant, sleep, sleep_until},
};
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::{info, warn};

use crate::{
    Link, NativeCommand, Settings,
    catalog::Catalog,
    engine::Trial,
    health::HealthFile,
    link::{Backoff, HubConnection, LinkFailure, LinkInput},
    pool::PoolShare,
    resources::Resources,
    runner::Runner,
    status_log::{self, StatusLog},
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
    missing_builds: watch::Sender<Vec<String>>,
    status_log: StatusLog,
    health: HealthFile,
    last_tick: Instant,
    linked: CancellationToken,
    _ended: DropGuard,
}

impl Node {
    /// Finds and tries the engines. One that does not work is left out with a warning.
    pub async fn new(settings: Settings, native: NativeCommand) -> Result<Self> {
        let Catalog { engines, problems, resources } =
            Catalog::assemble(&settings, &native).await?;
        for problem in problems.into_iter().chain(resources.shortage()) {
            warn!("{problem}");
        }
        ensure!(!engines.is_empty(), "no engine works, so there is nothing to lend");
        let names: Vec<_> = engines.iter().map(|engine| engine.offer.name.as_str()).collect();
        let Resources { cores, slots, memory_mb, .. } = resources;
        info!(cores, slots, memory_mb, "lending {}", names.join(", "));
        for engine in &engines {
            if let Trial::Failed(error) = &engine.trial {
                warn!("{} failed its trial searches: {error}", engine.spec.id);
            }
            if let Some(reason) = &engine.offer.private_only {
                info!("{} is offered privately only: {reason}", engine.spec.id);
            }
        }
        let linked = CancellationToken::new();
        Ok(Self {
            runner: Runner::new(resources, engines, PoolShare::new(&settings, slots), &native),
            missing_builds: watch::Sender::default(),
            status_log: StatusLog::new(),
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

    /// The builds that the pool takes and this node lacks, while its owner lends it to the pool.
    pub(crate) fn missing_builds(&self) -> watch::Receiver<Vec<String>> {
        self.missing_builds.subscribe()
    }

    /// Serves the hub until `shutdown`, then hands its searches back and kills its engines. It
    /// reconnects after any failure, and fails only if the hub refuses its token.
    pub async fn run(mut self, link: Link, shutdown: CancellationToken) -> Result<()> {
        let mut connection = None;
        let result = tokio::select! {
            // First, so that a hub that stops along with its own node is not reported as lost.
            biased;
            () = shutdown.cancelled() => Ok(()),
            rejection = self.stay_linked(&link, &mut connection) => Err(rejection.into()),
        };
        self.health.end();
        self.runner.begin_shutdown();
        if let Some(connection) = connection {
            connection.close(self.runner.take_outbox()).await;
        }
        info!("stopping: {}", status_log::summary(self.runner.totals()));
        self.runner.shut_down().await;
        result
    }

    /// Returns only with a failure that trying again cannot mend.
    async fn stay_linked(
        &mut self,
        link: &Link,
        current: &mut Option<HubConnection>,
    ) -> LinkFailure {
        let mut backoff = Backoff::default();
        loop {
            // The hello carries the offer as it is now; only later changes need to follow it.
            self.runner.take_outbox();
            let opening = HubConnection::open(link, self.runner.offer(), false);
            let cause = match self.while_running(opening).await {
                Ok((connection, welcome)) => {
                    self.status_log.linked(&welcome);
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
            self.status_log.unlinked(&cause);
            self.while_running(sleep(backoff.next_delay())).await;
        }
    }

    async fn serve(&mut self, connection: &mut HubConnection) -> Result<Infallible, LinkFailure> {
        let mut next_report = Instant::now();
        loop {
            let outbox = self.runner.outbox();
            let can_wait = outbox.iter().all(|message| matches!(message, NodeMessage::Report(_)));
            if !outbox.is_empty() && (!can_wait || next_report <= Instant::now()) {
                let messages = self.runner.take_outbox();
                self.while_running(connection.send(messages)).await?;
                next_report = Instant::now() + REPORT_INTERVAL;
                continue;
            }
            tokio::select! {
                () = sleep_until(self.next_tick()) => self.tick(),
                () = sleep_until(next_report), if !self.runner.outbox().is_empty() => {}
                () = self.runner.progress() => {}
                incoming = connection.receive() => match incoming? {
                    LinkInput::Message(message) => self.on_message(message),
                    LinkInput::BadJob(id, cause) => self.runner.fail(id, Failure::Refused, cause),
                    LinkInput::HeartbeatDue => self.while_running(connection.heartbeat()).await?,
                },
            }
        }
    }

    fn on_message(&mut self, message: HubMessage) {
        match message {
            HubMessage::Start(job) => self.runner.start(*job),
            HubMessage::Stop { job } => self.runner.stop(job),
            HubMessage::Cancel { job } => self.runner.cancel(job),
            HubMessage::Status(status) => {
                let (offer, mut missing) = (self.runner.offer(), status.pool_builds.clone());
                let is_lent = !matches!(status.pool, PoolState::OffOnHub | PoolState::OffOnNode);
                missing
                    .retain(|build| is_lent && offer.engines.iter().all(|it| it.build != *build));
                self.missing_builds.send_replace(missing);
                self.status_log.status(status);
            }
            _ => {}
        }
    }

    /// Awaits `task` while the runner goes on, so that a hub that is away or not reading delays
    /// none of the owner's limits.
    async fn while_running<T>(&mut self, task: impl Future<Output = T>) -> T {
        let mut task = pin!(task);
        loop {
            let tick = sleep_until(self.next_tick());
            tokio::select! {
                biased;
                output = &mut task => return output,
                () = self.runner.progress() => {}
                () = tick => self.tick(),
            }
        }
    }

    fn next_tick(&self) -> Instant {
        self.last_tick + if self.runner.has_processes() { BUSY_TICK } else { IDLE_TICK }
    }

    fn tick(&mut self) {
        self.last_tick = Instant::now();
        self.runner.tick();
        self.status_log.tick(&self.runner);
        self.health.tick();
    }
}
