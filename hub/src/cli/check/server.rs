//! The store on PostgreSQL.

use std::path::Path;

use outpost_node::Findings;

use crate::store::{Schema, Server, server_status};

/// `file` is where the store would be without `DATABASE_URL`.
pub async fn check(server: &Server, file: Option<&Path>, findings: &mut Findings) {
    let (status, schema) = match server_status(server).await {
        Ok(found) => found,
        Err(error) => return findings.fix(format!("{error:#}")),
    };
    let left_behind = file.filter(|file| file.exists());
    match (schema, left_behind) {
        _ if status.read_only => findings.fix(format!("{server} is read-only: name the primary")),
        _ if !status.may_create => {
            findings
                .fix(format!("this user cannot create tables in {server}: make them its owner"));
        }
        (Schema::Empty, Some(file)) => findings.note(format!(
            "{server} is empty: to keep what is in {}, run `outpost-hub migrate` before starting",
            file.display()
        )),
        (Schema::Empty, None) => {
            findings.note(format!("the hub will create its tables in {server}"))
        }
        (Schema::Older, _) => findings.note(format!(
            "{server} will be migrated at the next start: run `outpost-hub backup` first"
        )),
        (Schema::Current, _) => findings.ok(format!("{server} is reachable and writable")),
        (Schema::Newer, _) => findings.fix(format!(
            "a later release has migrated {server}: run that release, or restore a backup"
        )),
    }
    if status.encoding != "UTF8" {
        findings.fix(format!("the database's encoding is {}: create it as UTF8", status.encoding));
    }
    if !status.durable {
        findings.note(
            "fsync or synchronous_commit is off, so a crash of PostgreSQL can undo a revocation",
        );
    }
    if status.exposed {
        findings.note("PostgreSQL is reached without TLS: outside a private network, add ?sslmode=verify-full");
    }
}
