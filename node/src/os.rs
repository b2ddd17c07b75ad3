//! All that differs between operating systems.

#[cfg(unix)]
mod pipe;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod platform;

#[cfg(unix)]
pub use pipe::{Output, output};
pub use platform::{Leash, is_executable, is_private, spawn_leashed, termination};
#[cfg(windows)]
pub use platform::{Output, output};
