//! Job objects, priority classes and console events.

use std::{io, path::Path};

use tokio::{
    process::{Child, Command},
    signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown},
};
use win32job::{ExtendedLimitInfo, Job};

use crate::settings::ProcessPriority;

const IDLE_PRIORITY_CLASS: u32 = 0x0000_0040;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Ends an engine, and whatever it started, when dropped or when the node dies.
#[derive(Debug)]
pub struct KillGuard {
    _job: Job,
}

/// Starts an engine in a job object that Windows empties when its last handle closes.
pub fn spawn_guarded(
    command: &mut Command,
    priority: ProcessPriority,
) -> io::Result<(Child, KillGuard)> {
    let class = if priority == ProcessPriority::Lowest { IDLE_PRIORITY_CLASS } else { 0 };
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let child = command.creation_flags(class | CREATE_NO_WINDOW).spawn()?;
    if let Some(handle) = child.raw_handle() {
        job.assign_process(handle as isize)?;
    }
    Ok((child, KillGuard { _job: job }))
}

/// Resolves on Ctrl-C, or when the console closes or the system shuts down.
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut close, mut shutdown) = (ctrl_c()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
}

/// Files in a user's profile inherit an access list that keeps other users out.
pub fn is_private(_path: &Path) -> bool {
    true
}

/// Files have no modes here.
pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// Starts `program` with the same arguments, to go on when this process has ended.
pub fn restart(program: &Path) -> io::Result<()> {
    std::process::Command::new(program).args(std::env::args_os().skip(1)).spawn().map(drop)
}
