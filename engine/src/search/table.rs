//! The hash table, shared between threads without locks.
//!
//! An entry is one atomic word, so it cannot be torn. It keeps only 16 bits of its key, and the
//! search copes with collisions by checking that a stored move is legal.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score;
use crate::board::Move;
use crate::platform::{self, Pages};

const SLOTS: usize = 3;
const AGES: u8 = 32;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// Whether `score` with this bound shows which side of `target` the true score is on.
    #[inline(always)]
    pub fn settles(self, score: i32, target: i32) -> bool {
        self == Self::Exact || self == if score >= target { Self::Lower } else { Self::Upper }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashEntry {
    pub mv: Move,
    pub score: i32,

    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub principal: bool,
}

impl HashEntry {
    /// What a miss reads as.
    pub const NONE: Self = Self {
        mv: Move::NONE,
        score: score::UNKNOWN,

        depth: -1,
        bound: Bound::None,
        principal: false,
    };

    /// Never zero, which marks an empty slot.
    #[inline(always)]
    fn pack(self, key: u64, age: u8, ply: usize) -> u64 {
        u64::from(self.mv.bits())
            | u64::from(score::to_table(self.score, ply) as u16) << 16
            | u64::from(key as u16) << 32
            | u64::from((self.depth + 2) as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.principal) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(data: u64, ply: usize) -> Self {
        Self {
            mv: Move::from_bits(data as u16),
            score: score::from_table(((data >> 16) as i16).into(), ply),

            depth: depth_of(data),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 56) as usize & 3],
            principal: data >> 58 & 1 != 0,
        }
    }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8) - 2
}

#[inline(always)]
fn is_for(data: u64, key: u64) -> bool {
    (data >> 32) as u16 == key as u16
}

/// Starts to bring `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}

#[repr(C, align(32))]
struct Bucket {
    data: [AtomicU64; SLOTS],

    /// A bucket of an earlier epoch counts as empty, so clearing the table touches no memory.
    epoch: AtomicU64,
}

pub struct HashTable {
    /// Owns what `buckets` points to.
    _memory: Pages,
    buckets: *const Bucket,
    len: usize,
    epoch: u64,
    age: u8,
}

// SAFETY: `buckets` points into memory that the table owns, which holds only atomics.
unsafe impl Send for HashTable {}
// SAFETY: as above.
unsafe impl Sync for HashTable {}

impl HashTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.max(1).saturating_mul(1 << 20);
        let mut memory = platform::zeroed_pages(bytes)?;
        let (buckets, len) = (memory.as_mut_ptr().cast(), bytes / size_of::<Bucket>());
        Ok(Self { _memory: memory, buckets, len, epoch: 0, age: 0 })
    }

    pub fn clear(&mut self) {
        self.age = 0;
        self.epoch += 1;
    }

    /// Makes everything stored so far a little more likely to be replaced.
    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let index = ((u128::from(key) * self.len as u128) >> 64) as usize;
        // SAFETY: the index is below `len`, the memory is aligned to a page, and any bytes are a
        // valid bucket.
        unsafe { &*self.buckets.add(index) }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> HashEntry {
        let bucket = self.bucket(key);
        let mut found = 0;
        for data in &bucket.data {
            let data = data.load(Relaxed);
            found = std::hint::select_unpredictable(is_for(data, key), data, found);
        }
        let is_hit = found != 0 && bucket.epoch.load(Relaxed) == self.epoch;
        if is_hit { HashEntry::unpack(found, ply) } else { HashEntry::NONE }
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: HashEntry) {
        let bucket = self.bucket(key);
        if bucket.epoch.load(Relaxed) != self.epoch {
            bucket.data.iter().for_each(|data| data.store(0, Relaxed));

            bucket.epoch.store(self.epoch, Relaxed);
        }
        let own = bucket.data.iter().position(|data| is_for(data.load(Relaxed), key));
        if let Some(old) = own.map(|slot| bucket.data[slot].load(Relaxed)) {
            let worth = entry.depth + 4 + 2 * i32::from(entry.principal);
            if entry.bound != Bound::Exact
                && self.searches_since(old) == 0
                && worth <= depth_of(old)
            {
                return;
            }
            if !entry.mv.is_some() {
                entry.mv = Move::from_bits(old as u16);
            }
        }
        let slot = own.unwrap_or_else(|| self.least_valuable(bucket));

        bucket.data[slot].store(entry.pack(key, self.age, ply), Relaxed);
    }

    #[inline(always)]
    fn searches_since(&self, data: u64) -> i32 {
        (self.age.wrapping_sub((data >> 59) as u8) % AGES).into()
    }

    #[inline(always)]
    fn least_valuable(&self, bucket: &Bucket) -> usize {
        let value = |slot: usize| {
            let data = bucket.data[slot].load(Relaxed);
            (depth_of(data) - 4 * self.searches_since(data)) << 2 | slot as i32
        };
        (value(0).min(value(1)).min(value(2)) & 3) as usize
    }

    /// Thousandths of the table that the current search has written.
    pub fn fullness(&self) -> usize {
        const SAMPLE: u64 = 333;
        let buckets =
            (0..SAMPLE).map(|index| self.bucket(index * (u64::MAX / self.len as u64 + 1)));
        let current = buckets.filter(|bucket| bucket.epoch.load(Relaxed) == self.epoch);
        let slots = current.flat_map(|bucket| &bucket.data).map(|data| data.load(Relaxed));
        slots.filter(|&data| data != 0 && self.searches_since(data) == 0).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;
    const ENTRY: HashEntry = HashEntry {
        mv: Move::from_bits(0x0abc),
        score: -score::mating(9),

        depth: 12,
        bound: Bound::Upper,
        principal: true,
    };

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = HashTable::new(1).unwrap();
        table.store(KEY, 5, ENTRY);
        assert_eq!(table.probe(KEY, 5), ENTRY);
        assert_eq!(table.probe(KEY, 2).score, -score::mating(6));
        assert_eq!(table.probe(KEY + 1, 5), HashEntry::NONE);
    }

    #[test]
    fn clearing_forgets_the_whole_bucket() {
        let mut table = HashTable::new(1).unwrap();
        table.store(KEY, 0, ENTRY);
        table.store(KEY + 1, 0, ENTRY);
        table.clear();
        assert_eq!(table.probe(KEY, 0), HashEntry::NONE);
        table.store(KEY, 0, ENTRY);
        assert_eq!(table.probe(KEY + 1, 0), HashEntry::NONE);
    }
}
