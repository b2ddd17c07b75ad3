//! What Linux says that a process has used.

use std::{fs, time::Duration};

use outpost_e2e::TestProcess;

/// User and system time of all its threads, to 10 ms.
pub fn cpu(process: &TestProcess) -> Duration {
    Stat::of(process.id()).unwrap().cpu
}

/// The same for a process and its living children.
pub fn family_cpu(parent: u32) -> Duration {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let family = ids.filter_map(|id| Stat::of(id).filter(|it| id == parent || it.parent == parent));
    family.map(|it| it.cpu).sum()
}

struct Stat {
    parent: u32,
    cpu: Duration,
}

impl Stat {
    fn of(id: u32) -> Option<Self> {
        let text = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        // Numbered as in proc(5), where the name in brackets is the second.
        let field = |number: usize| text.rsplit_once(") ")?.1.split(' ').nth(number - 3);
        let ticks = field(14)?.parse::<u64>().ok()? + field(15)?.parse::<u64>().ok()?;
        Some(Self { parent: field(4)?.parse().ok()?, cpu: Duration::from_millis(10 * ticks) })
    }
}

/// Resident memory now, in MB of a million bytes.
pub fn resident_mb(process: &TestProcess) -> f64 {
    status_mb(process, "VmRSS:")
}

/// The most resident memory that it has had.
pub fn peak_mb(process: &TestProcess) -> f64 {
    status_mb(process, "VmHWM:")
}

fn status_mb(process: &TestProcess, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let kib = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
    kib.unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
