//! Looks at the processes that a test has started.

use std::{fs, process::Command};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChildProcess(pub u32);

impl ChildProcess {
    pub fn children_of(parent: u32) -> Vec<Self> {
        let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
        let lists =
            threads.filter_map(|task| fs::read_to_string(task.path().join("children")).ok());
        let ids = lists.collect::<Vec<_>>().join(" ");
        ids.split_whitespace().map(|id| Self(id.parse().unwrap())).collect()
    }

    pub fn read(self, file: &str) -> String {
        let bytes = fs::read(format!("/proc/{}/{file}", self.0)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// A field of `stat`, numbered as in proc(5).
    fn stat(self, field: usize) -> Option<String> {
        Some(self.read("stat").rsplit_once(") ")?.1.split(' ').nth(field - 3)?.to_owned())
    }

    pub fn is_running(self) -> bool {
        self.stat(3).is_some_and(|state| state != "Z" && state != "X")
    }

    pub fn nice(self) -> i32 {
        self.stat(19).unwrap().parse().unwrap()
    }
}

pub fn signal(id: u32, name: &str) {
    let kill = Command::new("sh").args(["-c", &format!("kill -s {name} {id}")]).status();
    assert!(kill.unwrap().success());
}
