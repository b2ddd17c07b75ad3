//! A Web Worker.

use std::io;

pub use outpost_web_host::{Instant, write};
use shakmaty::Chess;
use shakmaty_syzygy::Tablebase;

pub const MAX_THREADS: u64 = 1;

const PAGE_BYTES: usize = 4096;

#[derive(Clone)]
#[repr(align(4096))]
pub struct Page([u8; PAGE_BYTES]);

pub type Pages = Vec<Page>;

pub fn zeroed_pages(bytes: usize) -> io::Result<Pages> {
    let (mut pages, count) = (Vec::new(), bytes.div_ceil(PAGE_BYTES));
    pages.try_reserve_exact(count)?;
    pages.resize(count, Page([0; PAGE_BYTES]));
    Ok(pages)
}

pub fn empty_tablebase() -> io::Result<Tablebase<Chess>> {
    Err(io::Error::other("a browser has no files"))
}
