//! The builds of Stockfish that a node downloads itself. A hub only names one: what is run is
//! decided by a checksum that this release or the owner has pinned.

mod archive;
mod version;

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use url::Url;

pub use self::version::StockfishVersion;
use crate::{
    download::Download,
    engine::{EngineProcess, EngineSpec, spec::known_id},
    settings::ProcessPriority,
};

/// Lines of a version, an archive's name and its SHA-256. The release workflow reads it too.
const PINS: &str = include_str!("stockfish/pins.txt");

/// An archive is about 81 MB.
const MAX_ARCHIVE_BYTES: u64 = 512 << 20;

/// Where builds of Stockfish come from, and where they are kept.
#[derive(Debug, Clone, Args)]
#[group(skip)]
pub struct StockfishSettings {
    /// The folder of the builds that `fetch-stockfish` downloads [default: outpost/stockfish in
    /// the platform's data folder]
    #[arg(long, env = "STOCKFISH_DIR", value_name = "DIR")]
    pub(crate) stockfish_dir: Option<PathBuf>,

    /// Where its releases are, each in a folder such as sf_19
    #[arg(
        long,
        env = "STOCKFISH_URL",
        value_name = "URL",
        default_value = "https://github.com/official-stockfish/Stockfish/releases/download"
    )]
    stockfish_url: Url,

    /// The checksums of more releases, for this platform's archive
    #[arg(long, env = "STOCKFISH_PINS", value_name = "VERSION:SHA256,...", value_parser = read_pins,
        default_value = "", hide_default_value = true)]
    stockfish_pins: Pins,
}

type Pins = Vec<(StockfishVersion, String)>;

impl StockfishSettings {
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        let usual = || Some(dirs::data_dir()?.join("outpost").join("stockfish"));
        path::absolute(self.stockfish_dir.clone().or_else(usual)?).ok()
    }

    /// The builds that have been downloaded, newest first.
    pub(crate) fn installed(&self) -> Vec<(StockfishVersion, PathBuf)> {
        let files = self.folder().and_then(|folder| fs::read_dir(folder).ok());
        let build = |file: fs::DirEntry| {
            let name = file.file_name().into_string().ok()?;
            let version = name.strip_prefix("stockfish-")?.strip_suffix(EXE_SUFFIX)?;
            Some((version.parse().ok()?, file.path()))
        };
        let mut builds: Vec<_> = files.into_iter().flatten().flatten().filter_map(build).collect();
        builds.sort_by(|one, other| other.cmp(one));
        builds
    }

    pub(crate) fn has(&self, version: &StockfishVersion) -> bool {
        self.installed().iter().any(|(found, _)| found == version)
    }

    /// The owner's first.
    fn pins(&self) -> impl Iterator<Item = (StockfishVersion, &str)> {
        let own = self.stockfish_pins.iter().map(|(version, sum)| (version.clone(), sum.as_str()));
        own.chain(pins_of_release())
    }

    pub(crate) fn is_pinned(&self, version: &StockfishVersion) -> bool {
        self.pins().any(|(pinned, _)| pinned == *version)
    }

    /// The newest version that has a pin.
    pub fn newest(&self) -> Result<StockfishVersion> {
        let newest = self.pins().map(|(version, _)| version).max();
        newest.with_context(|| format!("no Stockfish is pinned for {ARCH} {OS}"))
    }

    /// Downloads a build and gives its file, which appears only once the engine has started.
    pub async fn fetch(&self, version: &StockfishVersion) -> Result<PathBuf> {
        let Some((_, sha256)) = self.pins().find(|(pinned, _)| pinned == version) else {
            bail!(
                "no checksum is pinned for Stockfish {version}: install it from your system's \
                 packages, or pin one with STOCKFISH_PINS={version}:SHA256"
            );
        };
        let folder = self.folder().context("there is no data folder: set STOCKFISH_DIR")?;
        let name = format!("sf_{version}/{}", archive::file_name());
        let download = Download::new(&self.stockfish_url, &name, MAX_ARCHIVE_BYTES)?;
        let (packed, into) = (download.into_file(&folder, sha256).await?, folder.clone());
        let program = tokio::task::spawn_blocking(move || archive::unpack(packed.path(), &into));
        let program = program.await?.with_context(|| format!("cannot unpack {name}"))?;

        let spec = EngineSpec::new(known_id("stockfish"), program.to_path_buf());
        let (_, greeting) = EngineProcess::start(&spec, ProcessPriority::Normal)
            .await
            .map_err(|error| anyhow!("Stockfish {version} does not work here: {error}"))?;
        let is_right = StockfishVersion::of_build(&greeting.name).as_ref() == Some(version);
        ensure!(is_right, "{name} holds {:?}, not Stockfish {version}", greeting.name);
        let path = folder.join(format!("stockfish-{version}{EXE_SUFFIX}"));
        program.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

/// Whether `fetch-stockfish` needs no pin of the owner's for `version`, on some platform.
pub fn is_released(version: &StockfishVersion) -> bool {
    all_pins().any(|(pinned, ..)| pinned == *version)
}

fn all_pins() -> impl Iterator<Item = (StockfishVersion, &'static str, &'static str)> {
    PINS.lines().filter_map(|line| match Vec::from_iter(line.split_whitespace())[..] {
        [version, archive, sha256] => Some((version.parse().ok()?, archive, sha256)),
        _ => None,
    })
}

fn pins_of_release<'a>() -> impl Iterator<Item = (StockfishVersion, &'a str)> {
    let for_this_machine = all_pins().filter(|&(_, name, _)| name == archive::file_name());
    for_this_machine.map(|(version, _, sha256)| (version, sha256))
}

fn read_pins(text: &str) -> Result<Pins, String> {
    let pin = |pin: &str| {
        let (version, sha256) = pin.split_once(':')?;
        let is_sha256 = sha256.len() == 64 && sha256.bytes().all(|it| it.is_ascii_hexdigit());
        Some((version.parse().ok()?, is_sha256.then(|| sha256.to_owned())?))
    };
    let pins = text.split([',', ' ']).filter(|word| !word.is_empty());
    pins.map(|word| pin(word).ok_or("expected a version, a colon and 64 hex digits".into()))
        .collect()
}

#[test]
fn every_pin_of_the_release_can_be_read_and_one_is_for_this_machine() {
    assert_eq!(all_pins().count(), PINS.lines().count());
    assert!(all_pins().all(|(version, _, sum)| read_pins(&format!("{version}:{sum}")).is_ok()));
    assert!(pins_of_release().next().is_some());
    assert!(["19", "19:abc", &format!("../x:{:064}", 0)].iter().all(|it| read_pins(it).is_err()));
}
