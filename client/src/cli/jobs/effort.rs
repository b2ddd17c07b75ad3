//! The flags of a command that makes one job.

use outpost_protocol::jobs::{JobKind, NewJob};

#[derive(clap::Args)]
pub struct EffortArgs {
    /// Search each position to this depth
    #[arg(long, env = "OUTPOST_DEPTH")]
    depth: Option<u32>,
    /// Search each position for this many nodes [default: 300000 if there is no depth]
    #[arg(long, env = "OUTPOST_NODES")]
    nodes: Option<u64>,
    /// Do not wait for the result
    #[arg(long)]
    pub detach: bool,
    /// What to call the job [default: what it is made of]
    #[arg(long)]
    name: Option<String>,
}

impl EffortArgs {
    pub fn job(&self, kind: JobKind) -> NewJob {
        let asked = NewJob::builder().kind(kind).maybe_name(self.name.clone());
        asked.maybe_depth(self.depth).maybe_nodes(self.nodes).build()
    }
}
