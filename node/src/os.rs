//! All that differs between operating systems.

#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod platform;

pub use platform::{
    KillGuard, is_executable, is_private, restart, set_mode, spawn_guarded, termination,
};
