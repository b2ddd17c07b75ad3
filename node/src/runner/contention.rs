//! Notices when other programs leave the pool's engines no CPU, and when they do again.

use std::{path::PathBuf, process::Stdio, time::Duration};

use tokio::{
    process::Command,
    time::{Instant, timeout},
};

use crate::{
    NativeCommand,
    native::{SPIN_FOR, SPIN_SUBCOMMAND},
    os,
    settings::ProcessPriority,
};

/// Searches that end sooner than this are not being starved, and cost no probe.
const SUSPECT_AFTER: Duration = Duration::from_secs(1);
const PROBE_EVERY: Duration = Duration::from_secs(3);

/// A probe is starved if it gets less than one part in so many of a core.
const LEAST_SHARE: u32 = 15;

const REASON: &str = "other programs keep this machine busy; pool work resumes when it is free";

#[derive(Debug)]
pub struct Contention {
    /// None if pool work has a fair share anyway.
    program: Option<PathBuf>,
    is_starved: bool,
    next_probe: Instant,
}

impl Contention {
    pub fn new(native: &NativeCommand, pool_priority: ProcessPriority) -> Self {
        let program = (pool_priority == ProcessPriority::Lowest).then(|| native.program().into());
        Self { program, is_starved: false, next_probe: Instant::now() }
    }

    /// Why the pool should get no slot now.
    pub fn pause(&self) -> Option<String> {
        self.is_starved.then(|| REASON.to_owned())
    }

    /// A probe to run, if one is due. It gives whether it was starved, for [`Self::record`].
    pub fn probe(
        &mut self,
        longest_pool_search: Duration,
    ) -> Option<impl Future<Output = bool> + use<>> {
        let has_cause = self.is_starved || longest_pool_search >= SUSPECT_AFTER;
        let program =
            self.program.clone().filter(|_| has_cause && Instant::now() >= self.next_probe)?;
        self.next_probe = Instant::now() + PROBE_EVERY;
        Some(async move {
            let mut command = Command::new(program);
            command.arg(SPIN_SUBCOMMAND).env_clear().stdin(Stdio::null()).kill_on_drop(true);
            match os::spawn_guarded(&mut command, ProcessPriority::Lowest) {
                Ok((mut child, _guard)) => {
                    timeout(SPIN_FOR * LEAST_SHARE, child.wait()).await.is_err()
                }
                Err(_) => false,
            }
        })
    }

    pub fn record(&mut self, is_starved: bool) {
        self.is_starved = is_starved;
    }
}
