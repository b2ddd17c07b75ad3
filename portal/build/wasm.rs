//! Compiles the WebAssembly modules, with a Rust that has their target.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGES: [&str; 3] = ["outpost-engine", "outpost-tab", "outpost-solvers"];
const SOURCES: [&str; 8] = [
    "engine/src",
    "engine/outpost.nnue",
    "engine/solvers",
    "node/tab",
    "formats/src",
    "protocol/src",
    "web-host",
    "Cargo.lock",
];
/// The search recurses deeply.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=4194304";

/// Gives the modules' files.
pub fn build(target_folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (cargo, rustc) = toolchain()?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let folder = target_folder.join("wasm");
    let module = |package: &str| {
        let mut command = Command::new(&cargo);
        // They are for the outer build, or for its linter.
        for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS"] {
            command.env_remove(name);
        }
        command.env("RUSTC", &rustc).env("RUSTFLAGS", FLAGS).env("CARGO_INCREMENTAL", "0");
        command.args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "-p", package]);
        command.args(["--profile", "wasm", "--target", TARGET, "--target-dir"]).arg(&folder);
        super::run(&mut command)?;
        Ok(folder.join(TARGET).join("wasm").join(package.replace('-', "_") + ".wasm"))
    };
    PACKAGES.into_iter().map(module).collect()
}

/// The `cargo` and `rustc` of this build, or else those that `scripts/wasm-tools` has installed.
fn toolchain() -> io::Result<(PathBuf, PathBuf)> {
    let own = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let installed = own("CARGO_MANIFEST_DIR").join("../target/wasm-tools/bin");
    let choices =
        [(own("CARGO"), own("RUSTC")), (installed.join("cargo"), installed.join("rustc"))];
    choices.into_iter().find(|(_, rustc)| has_target(rustc)).ok_or_else(|| {
        // The script touches itself, so that the next build looks again.
        println!("cargo::rerun-if-changed=../scripts/wasm-tools");
        io::Error::other(format!(
            "Rust lacks the target {TARGET}. Run scripts/wasm-tools and build again"
        ))
    })
}

fn has_target(rustc: &Path) -> bool {
    let asked = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
