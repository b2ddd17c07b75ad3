//! An operating system.

use std::io::{self, Write};
pub use std::time::Instant;

pub use memmap2::MmapMut as Pages;
use shakmaty::Chess;
use shakmaty_syzygy::Tablebase;

pub const MAX_THREADS: u64 = 1024;

/// Zeroed memory, which is taken from the system only as it is used.
pub fn zeroed_pages(bytes: usize) -> io::Result<Pages> {
    let pages = Pages::map_anon(bytes)?;
    // Huge pages save a TLB miss on most probes; the table works without them.
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

/// One system call. A reader that has gone also closes the input, which ends the engine.
pub fn write(text: &str) {
    io::stdout().lock().write_all(text.as_bytes()).ok();
}

pub fn empty_tablebase() -> io::Result<Tablebase<Chess>> {
    Ok(Tablebase::new())
}
