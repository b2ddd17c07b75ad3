//! Replaces this program with a later release. Whoever serves the files, only the holder of the
//! key that the owner has pinned decides what is run.

mod manifest;

use std::{
    env::{
        self,
        consts::{ARCH, EXE_SUFFIX, OS},
    },
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use minisign_verify::PublicKey;
use serde_json::Value;
use tokio::{process::Command, time::timeout};
use url::Url;

use self::manifest::Manifest;
use crate::{
    download::{Download, checksum, new_file_in},
    link::hub_text,
    os,
};

const MAX_MANIFEST_BYTES: u64 = 64 << 10;
const MAX_PROGRAM_BYTES: u64 = 512 << 20;
const CHECK_WITHIN: Duration = Duration::from_mins(3);

/// What a release calls the node for this platform.
pub fn released_name() -> String {
    format!("outpost-node-{ARCH}-{OS}{EXE_SUFFIX}")
}

#[derive(Debug)]
pub struct Updater {
    /// The folder of the manifest and the programs.
    pub source: Url,
    pub key: PublicKey,
    /// The running program's file.
    pub program: PathBuf,
}

impl Updater {
    /// Gives the release that was installed; none if this program is the latest. After an error
    /// the program is as it was.
    pub async fn run(&self) -> Result<Option<String>> {
        let fetch =
            async |name| Download::new(&self.source, name, MAX_MANIFEST_BYTES)?.into_memory().await;
        let (text, signature) =
            (fetch("manifest.json").await?, fetch("manifest.json.minisig").await?);
        let manifest = Manifest::verify(&text, &signature, &self.key)?;
        manifest.check_is_current(Timestamp::now(), self.last_sequence()?)?;
        let name = released_name();
        let sha256 =
            manifest.sha256.get(&name).with_context(|| format!("the release has no {name}"))?;
        // Before anything is installed, so that no crash leaves an earlier manifest acceptable.
        self.save_sequence(manifest.sequence)?;
        if checksum(&self.program)?.eq_ignore_ascii_case(sha256) {
            return Ok(None);
        }
        let download = Download::new(&self.source, &name, MAX_PROGRAM_BYTES)?;
        let new = download.into_file(self.folder()?, sha256).await?.into_temp_path();
        os::set_mode(&new, 0o755)?;
        let failed = || format!("release {} fails its own check", manifest.version);
        check(&new).await.with_context(failed)?;
        self_replace::self_replace(&new).context("cannot replace this program")?;
        Ok(Some(manifest.version))
    }

    fn folder(&self) -> Result<&Path> {
        self.program.parent().context("this program is in no folder")
    }

    fn sequence_file(&self) -> Result<PathBuf> {
        Ok(self.folder()?.join(".outpost-node.sequence"))
    }

    /// That of the latest manifest that was accepted.
    fn last_sequence(&self) -> Result<u64> {
        let file = self.sequence_file()?;
        let sequence = match fs::read_to_string(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
            text => text.map_err(anyhow::Error::from).and_then(|text| Ok(text.trim().parse()?)),
        };
        sequence.with_context(|| format!("cannot read {}", file.display()))
    }

    fn save_sequence(&self, sequence: u64) -> Result<()> {
        let mut file = new_file_in(self.folder()?)?;
        writeln!(file, "{sequence}")?;
        file.as_file().sync_all()?;
        os::set_mode(file.path(), 0o644)?;
        Ok(file.persist(self.sequence_file()?).map(drop)?)
    }
}

/// Runs `check` of a new program, with this one's flags and variables.
async fn check(program: &Path) -> Result<()> {
    let flags = env::args_os().skip(1).filter(|word| word != "update" && word != "--json");
    let mut command = Command::new(program);
    command.args(["check", "--json"]).args(flags).stdin(Stdio::null()).kill_on_drop(true);
    let output = timeout(CHECK_WITHIN, command.output()).await.context("it did not finish")?;
    let output = output.context("it does not start")?;
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let mut findings = report["findings"].as_array().into_iter().flatten();
    let first_fix = findings.find(|it| it["level"] == "fix").and_then(|it| it["message"].as_str());
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = hub_text(first_fix.or(complaint.lines().last()).unwrap_or("it printed nothing"));
    ensure!(output.status.success() && report["ok"] == true, "{cause} ({})", output.status);
    Ok(())
}
