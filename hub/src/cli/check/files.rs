//! The store and its copies.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use outpost_node::Findings;

use crate::{
    cli::backup::dated_copies,
    store::{Schema, SqliteFile, backup_folder},
};

const STALE_BACKUP: Duration = Duration::from_hours(48);

pub async fn check(store: &Path, findings: &mut Findings) {
    let name = store.display();
    match store.try_exists() {
        Ok(false) => return check_new(store, findings),
        Ok(true) => {}
        Err(error) => return findings.fix(format!("cannot reach {name} as this user: {error}")),
    }
    match inspect(store).await {
        Ok(Schema::Older) => {
            findings.note(format!("{name} will be copied and migrated at the next start"));
        }
        Ok(Schema::Newer) => findings.fix(format!(
            "a later release has migrated {name}: run that release, or restore its before-* backup"
        )),
        Ok(Schema::Empty | Schema::Current) => findings.ok(format!("{name} is sound and writable")),
        Err(error) => findings.fix(format!("{name}: {error:#}")),
    }
    let copies = dated_copies(&backup_folder(store)).unwrap_or_default();
    #[cfg(unix)]
    for file in copies.iter().map(AsRef::as_ref).chain([store]) {
        check_mode(file, findings);
    }
    let age = |copy: &Path| copy.metadata().ok()?.modified().ok()?.elapsed().ok();
    if copies.last().and_then(|copy| age(copy)).is_some_and(|age| age < STALE_BACKUP) {
        findings.ok("there is a backup from the last two days");
    } else {
        findings.note("no backup from the last two days is beside the store: `outpost-hub backup`");
    }
}

async fn inspect(store: &Path) -> Result<Schema> {
    let mut database = SqliteFile::open(store).await?;
    database.verify().await?;
    let schema = database.schema().await?;
    if schema != Schema::Empty {
        let advice = "this user must be able to write it, its -wal and -shm files and its folder";
        database.try_writing().await.context(advice)?;
    }
    database.close().await;
    Ok(schema)
}

fn check_new(store: &Path, findings: &mut Findings) {
    let folder = store.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let store = store.display();
    match tempfile::tempfile_in(folder) {
        Ok(_) => findings.note(format!("there is no store yet: the hub will create {store}")),
        Err(error) => findings.fix(format!("the hub cannot create {store}: {error}; set DATA_DIR")),
    }
}

/// The store holds password hashes and sessions.
#[cfg(unix)]
fn check_mode(file: &Path, findings: &mut Findings) {
    use std::os::unix::fs::PermissionsExt;
    if file.metadata().is_ok_and(|file| file.permissions().mode() & 0o006 != 0) {
        findings.fix(format!("other users can open the store: chmod 600 {}", file.display()));
    }
}
