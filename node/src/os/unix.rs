//! Process groups, nice values, signals and file modes.

#![expect(unsafe_code, reason = "the standard library has no safe form of these system calls")]

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::Path,
    process::Stdio,
    time::Duration,
};

use tokio::{
    process::{Child, Command},
    signal::unix::{SignalKind, signal},
    time::sleep,
};

use crate::settings::ProcessPriority;

const LOWEST_NICE: libc::c_int = 19;

/// Ends an engine, and whatever it started, when dropped or when the node dies.
#[derive(Debug)]
pub struct KillGuard {
    _killer: Option<Child>,
}

/// Starts an engine in a process group of its own, out of reach of the terminal's Ctrl-C.
///
/// Linux can kill a child when its parent dies, but not a script's children. For those, and on
/// other systems, a shell kills the group once a pipe from the node closes.
pub fn spawn_guarded(
    command: &mut Command,
    priority: ProcessPriority,
) -> io::Result<(Child, KillGuard)> {
    let needs_killer = !cfg!(target_os = "linux") || is_script(command.as_std().get_program());
    let node = std::process::id();
    // SAFETY: between fork and exec the closure only makes system calls; it does not allocate.
    unsafe { command.pre_exec(move || configure_child(node, priority)) };
    let child = command.spawn()?;
    let id = child.id().ok_or(io::ErrorKind::NotFound)?;
    if cfg!(target_os = "linux") && priority == ProcessPriority::Lowest {
        tokio::spawn(lower_autogroup(id));
    }
    Ok((child, KillGuard { _killer: needs_killer.then(|| spawn_killer(id)).transpose()? }))
}

fn is_script(program: impl AsRef<Path>) -> bool {
    let mut start = [0; 2];
    File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}

fn spawn_killer(group: u32) -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", r#"read -r line; kill -s KILL -- "-$1""#, "killer", &group.to_string()])
        .env_clear()
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

fn configure_child(node: u32, priority: ProcessPriority) -> io::Result<()> {
    // SAFETY: none of these takes a pointer. Where a sandbox forbids one, the engine still runs.
    unsafe {
        if priority == ProcessPriority::Lowest {
            libc::setsid();
            libc::setpriority(libc::PRIO_PROCESS, 0, LOWEST_NICE);
        } else {
            libc::setpgid(0, 0);
        }
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    let orphaned_meanwhile = std::os::unix::process::parent_id() != node;
    if orphaned_meanwhile { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// Desktop kernels share the CPU between sessions first, and a nice value counts only within its
/// own. So the engine has a session to itself, which is lowered too. The kernel allows ten such
/// changes a second on the whole machine.
async fn lower_autogroup(engine: u32) {
    let Ok(mut file) = File::options().write(true).open(format!("/proc/{engine}/autogroup")) else {
        return;
    };
    let nice = LOWEST_NICE.to_string();
    while file.write(nice.as_bytes()).is_err_and(|e| e.kind() == io::ErrorKind::WouldBlock) {
        sleep(Duration::from_millis(100)).await;
    }
}

/// Resolves on SIGTERM or Ctrl-C. Both are caught from the moment of the call.
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Whether other users are unable to read the file.
pub fn is_private(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o004 == 0)
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(mode))
}

/// Becomes `program`, with the same arguments and process id.
pub fn restart(program: &Path) -> io::Result<()> {
    Err(std::process::Command::new(program).args(env::args_os().skip(1)).exec())
}
