//! What the core reports for the metrics and the log.

use std::time::Duration;

use super::{
    build::{Build, ExamResult},
    fault::RunFault,
    ids::ConvictionId,
};

/// Something worth a metric.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observation {
    /// A search got its first slot after this long.
    Waited(Duration),
    /// A search had its first line after this long.
    FirstLine(Duration),
    /// A search lost its node and will restart.
    Failover,
    /// A search was sent to another hub.
    Forwarded,
    /// A search was answered from the cache.
    CacheHit,
    /// A sampled result's check ended.
    Audit(AuditResult),
    /// Pool time was spent, on a replay or on other work.
    PoolTime {
        /// How much.
        time: Duration,
        /// Whether on a replay.
        replay: bool,
    },
}

/// How a sampled result's check ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AuditResult {
    /// The replay agreed.
    Passed,
    /// A node was convicted.
    Convicted,
    /// The trusted engine disagreed with itself.
    Unrepeatable,
    /// No replay could finish.
    Inconclusive,
}

/// Something that went wrong with a node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Incident {
    /// One of its runs failed.
    RunFailed(RunFault),
    /// So many runs failed that it is out of the pool for a while. This is the last failure.
    Paused(RunFault),
    /// One of its engines failed an exam.
    FailedExam(Build, ExamResult),
    /// A trusted twin twice found another result.
    Convicted(ConvictionId),
}
