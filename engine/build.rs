//! Finds magic multipliers for the sliding pieces and writes their attack table, so that the
//! engine has nothing to compute when it starts.

use std::{env, fmt::Write, fs, io, mem::replace, path::PathBuf};

#[allow(dead_code)]
#[path = "src/random.rs"]
mod random;
#[path = "src/board/rays.rs"]
mod rays;

use random::Random;
use rays::{BISHOP_STEPS, ROOK_STEPS, Steps, slide};

/// The squares whose occupant can block a slider: its rays without their last square.
fn blocker_mask(square: usize, steps: &Steps) -> u64 {
    let open = slide(square, steps, 0);
    (0..64).map(|at| 1 << at).filter(|&bit| slide(square, steps, bit) != open).sum()
}

fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |&subset| (subset != 0).then(|| (subset - 1) & mask))
}

/// A multiplier that hashes every set of blockers without a harmful collision, and its table.
fn find_magic(square: usize, steps: &Steps, mask: u64, random: &mut Random) -> (u64, Vec<u64>) {
    let cases: Vec<_> = subsets(mask).map(|set| (set, slide(square, steps, set))).collect();
    let (mut table, shift) = (vec![0; cases.len()], 64 - mask.count_ones());
    // The multiplier that last wrote each entry, which saves clearing the table for every try.
    let mut writers = vec![0; cases.len()];
    loop {
        let magic = random.bits() & random.bits() & random.bits();
        if (mask.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue;
        }
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let index = (blockers.wrapping_mul(magic) >> shift) as usize;
            let is_free = replace(&mut writers[index], magic) != magic;
            replace(&mut table[index], attacks) == attacks || is_free
        });
        if fits {
            return (magic, table);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = Random::new(1);
    let (mut source, mut attacks) = (String::new(), Vec::new());
    for (name, steps) in [("BISHOP_MAGICS", &BISHOP_STEPS), ("ROOK_MAGICS", &ROOK_STEPS)] {
        writeln!(source, "static {name}: [Magic; 64] = [")?;
        for square in 0..64 {
            let mask = blocker_mask(square, steps);
            let (factor, table) = find_magic(square, steps, mask, &mut random);
            let (shift, offset) = (64 - mask.count_ones(), attacks.len());
            writeln!(
                source,
                "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, offset: {offset} }},"
            )?;
            attacks.extend(table);
        }
        writeln!(source, "];")?;
    }
    writeln!(source, "const SLIDER_ENTRIES: usize = {};", attacks.len())?;

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::Error::other("OUT_DIR is not set"))?);
    let bytes: Vec<u8> = attacks.into_iter().flat_map(u64::to_le_bytes).collect();
    fs::write(out.join("magics.rs"), source)?;
    fs::write(out.join("sliders.bin"), bytes)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
