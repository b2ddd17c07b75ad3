//! What this machine, or the container on it, can spare.

use std::{iter, thread};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Cores that this process may use, after its affinity mask and its cgroup's quota.
pub fn cores() -> u32 {
    thread::available_parallelism().map_or(1, |cores| cores.get().try_into().unwrap_or(u32::MAX))
}

/// A quarter of the machine's memory. A cgroup's limit was set aside for the node, so most of
/// that is spare.
pub fn spare_memory_mb() -> u32 {
    let mut system = System::new();
    system.refresh_memory();
    let total = system.total_memory();
    let bytes = match cgroup::memory_limit() {
        Some(limit) if limit < total => limit / 4 * 3,
        _ => total / 4,
    };
    (bytes >> 20).try_into().unwrap_or(u32::MAX)
}

/// The memory that a process holds now, with that of all that it has started.
pub fn memory_mb_of(process: u32) -> u32 {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let is_its = |&(&id, _): &(&Pid, _)| {
        let ancestors = iter::successors(Some(id), |&id| system.process(id)?.parent());
        // Where ids are reused, parents can form a ring.
        ancestors.take(8).any(|id| id.as_u32() == process)
    };
    let bytes: u64 = system.processes().iter().filter(is_its).map(|(_, it)| it.memory()).sum();
    (bytes >> 20).try_into().unwrap_or(u32::MAX)
}

/// sysinfo reads the root cgroup only, which misses the `MemoryMax` of a systemd unit.
mod cgroup {
    use std::{fs, path::Path};

    pub fn memory_limit() -> Option<u64> {
        lowest_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
    }

    /// The lowest limit on the way from the process's group up to `root`, in either version.
    fn lowest_limit(membership: &str, root: &Path) -> Option<u64> {
        let limit_of = |line: &str| {
            let (tree, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
                [_, "", group] => (root.to_owned(), "memory.max", group),
                [_, "memory", group] => (root.join("memory"), "memory.limit_in_bytes", group),
                _ => return None,
            };
            let read = |group: &Path| fs::read_to_string(tree.join(group).join(file)).ok();
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            groups.filter_map(|group| read(group)?.trim().parse().ok()).min()
        };
        membership.lines().filter_map(limit_of).min()
    }

    #[test]
    fn a_parent_group_can_set_the_limit() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slice/unit/memory.max", "max\n"),
            ("slice/memory.max", "2000\n"),
            ("memory/memory.limit_in_bytes", "3000\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        assert_eq!(lowest_limit("0::/slice/unit\n", root.path()), Some(2000));
        assert_eq!(lowest_limit("5:cpu:/a\n4:memory:/docker/1f\n", root.path()), Some(3000));
        assert_eq!(lowest_limit("0::/\n", root.path()), None);
    }
}
