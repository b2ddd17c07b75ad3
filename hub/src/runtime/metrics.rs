//! Counters for Prometheus and the portal. No label grows with users.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use outpost_hub_core::{AuditResult, Load, Observation};
use prometheus::{
    CounterVec, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    Result, TextEncoder, core::Collector,
};
use tokio::runtime::Handle;

const BUCKETS: [f64; 12] = [0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];
const RECENT: usize = 512;

type Gauge = (&'static str, &'static str, fn(&Load) -> usize);

const GAUGES: [Gauge; 11] = [
    ("nodes", "Connected nodes", |load| load.nodes),
    ("pool_nodes", "Nodes that serve the pool", |load| load.pool_nodes),
    ("slots", "Slots of all nodes", |load| load.slots),
    ("pool_slots", "Slots open to the pool", |load| load.pool_slots),
    ("slots_busy", "Slots in use", |load| load.busy),
    ("searches", "Searches that have not ended", |load| load.searches),
    ("queue_depth", "Searches waiting for a slot", |load| load.queued),
    ("audit_backlog", "Results and challenges whose replay is not finished", |load| {
        load.audit_backlog
    }),
    ("cache_entries", "Runs in the cache", |load| load.cached),
    ("peers", "Other hubs that can be reached", |load| load.peers),
    ("tasks", "Tasks that are alive, one for each connection and a few more", |_| {
        Handle::try_current().map_or(0, |runtime| runtime.metrics().num_alive_tasks())
    }),
];

/// A histogram that also keeps its latest values.
#[derive(Debug)]
pub struct Timing {
    histogram: Histogram,
    recent: Mutex<VecDeque<Duration>>,
}

impl Timing {
    fn observe(&self, time: Duration) {
        self.histogram.observe(time.as_secs_f64());
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(RECENT - 1);
        recent.push_front(time);
    }

    /// A percentile of the latest values, if there are any.
    pub fn percentile(&self, percent: usize) -> Option<Duration> {
        let mut recent =
            Vec::from(self.recent.lock().unwrap_or_else(PoisonError::into_inner).clone());
        recent.sort_unstable();
        recent.get(recent.len().checked_sub(1)? * percent / 100).copied()
    }
}

/// Totals since the hub started.
#[derive(Debug)]
pub struct Metrics {
    registry: Registry,
    gauges: Vec<IntGauge>,
    audits: IntCounterVec,
    pool_seconds: CounterVec,
    /// Open connections of every kind.
    pub connections: IntGauge,
    /// Open client sockets.
    pub clients: IntGauge,
    /// From `analyze` to a slot.
    pub queue_wait: Timing,
    /// From `analyze` to the first line.
    pub first_line: Timing,
    /// Searches restarted on another node.
    pub failovers: IntCounter,
    /// Searches sent to another hub.
    forwarded: IntCounter,
    /// 1 while this hub is connected to NATS.
    pub nats_connected: IntGauge,
    /// Tries to store usage and standing that failed.
    pub store_failures: IntCounter,
    /// Searches answered from the cache.
    pub cache_hits: IntCounter,
    /// The size of the stored results.
    pub stored_bytes: IntGauge,
    /// The jobs whose leases this hub holds.
    pub jobs_running: IntGauge,
}

impl Metrics {
    /// All at zero.
    pub fn new() -> Result<Self> {
        fn add<C: Collector + Clone + 'static>(
            registry: &Registry,
            metric: Result<C>,
        ) -> Result<C> {
            let metric = metric?;
            registry.register(Box::new(metric.clone()))?;
            Ok(metric)
        }

        let registry = Registry::new_custom(Some("outpost".to_owned()), None)?;
        let timing = |name: &str, help: &str| -> Result<Timing> {
            let histogram =
                Histogram::with_opts(HistogramOpts::new(name, help).buckets(BUCKETS.to_vec()));
            Ok(Timing { histogram: add(&registry, histogram)?, recent: Mutex::default() })
        };
        let gauges =
            GAUGES.iter().map(|(name, help, _)| add(&registry, IntGauge::new(*name, *help)));
        let audits = Opts::new("audits_total", "Sampled results, by how their check ended");
        let pool_seconds = Opts::new("pool_seconds_total", "Pool time, by what it was spent on");
        let metrics = Self {
            gauges: gauges.collect::<Result<_>>()?,
            audits: add(&registry, IntCounterVec::new(audits, &["verdict"]))?,
            pool_seconds: add(&registry, CounterVec::new(pool_seconds, &["work"]))?,
            connections: add(&registry, IntGauge::new("connections", "Open connections"))?,
            clients: add(&registry, IntGauge::new("clients", "Open client sockets"))?,
            queue_wait: timing("queue_wait_seconds", "From analyze to a slot")?,
            first_line: timing("first_line_seconds", "From analyze to the first line")?,
            failovers: add(
                &registry,
                IntCounter::new("failovers_total", "Searches restarted after a fault"),
            )?,
            forwarded: add(
                &registry,
                IntCounter::new("forwarded_total", "Searches sent to another hub"),
            )?,
            nats_connected: add(
                &registry,
                IntGauge::new("nats_connected", "1 while NATS is connected"),
            )?,
            store_failures: add(
                &registry,
                IntCounter::new("store_failures_total", "Failed tries to store usage and standing"),
            )?,
            cache_hits: add(
                &registry,
                IntCounter::new("cache_hits_total", "Searches answered from the cache"),
            )?,
            jobs_running: add(&registry, IntGauge::new("jobs_running", "Jobs that this hub runs"))?,
            stored_bytes: add(
                &registry,
                IntGauge::new("stored_result_bytes", "The size of the stored results"),
            )?,
            registry,
        };
        // A series that starts at zero lets an alert see its first rise.
        use AuditResult::*;
        for result in [Passed, Convicted, Unrepeatable, Inconclusive] {
            metrics.audits(result);
        }
        for replay in [false, true] {
            metrics.observe(Observation::PoolTime { time: Duration::ZERO, replay });
        }
        Ok(metrics)
    }

    /// The checks that ended with `result`.
    pub fn audits(&self, result: AuditResult) -> IntCounter {
        self.audits.with_label_values(&[match result {
            AuditResult::Passed => "passed",
            AuditResult::Convicted => "convicted",
            AuditResult::Unrepeatable => "unrepeatable",
            AuditResult::Inconclusive => "inconclusive",
        }])
    }

    /// Counts what the dispatcher saw.
    pub fn observe(&self, observation: Observation) {
        match observation {
            Observation::Waited(time) => self.queue_wait.observe(time),
            Observation::FirstLine(time) => self.first_line.observe(time),
            Observation::Failover => self.failovers.inc(),
            Observation::Forwarded => self.forwarded.inc(),
            Observation::CacheHit => self.cache_hits.inc(),
            Observation::Audit(result) => self.audits(result).inc(),
            Observation::PoolTime { time, replay } => {
                let work = if replay { "replay" } else { "search" };
                self.pool_seconds.with_label_values(&[work]).inc_by(time.as_secs_f64());
            }
        }
    }

    /// Everything, in Prometheus's text format.
    pub fn render(&self, load: &Load) -> Result<String> {
        for (gauge, (_, _, read)) in self.gauges.iter().zip(GAUGES) {
            gauge.set(read(load) as i64);
        }
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}
