//! Bundles the board into `OUT_DIR`. If that cannot be done it warns, and the hub has no board.

mod wasm;

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

const SOURCES: [&str; 7] =
    ["src", "public", "locales", "bundle.js", "package.json", "package-lock.json", "tsconfig.json"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_board)");
    for source in SOURCES {
        println!("cargo::rerun-if-changed=board/{source}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();

    if !path.iter().any(|folder| folder.join(NPM).is_file()) {
        warn("board", "npm is not on PATH. Install Node.js 20 or later and build again");
        println!("cargo::rerun-if-env-changed=PATH");
        for folder in path.iter().filter(|folder| folder.is_absolute() && folder.is_dir()) {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    } else if let Err(error) = bundle(&out) {
        warn("board", &error.to_string());
        retry_next_time(&out);
    } else {
        println!("cargo::rustc-cfg=has_board");
    }
}

/// A file that is never there makes every build try again.
fn retry_next_time(out: &Path) {
    println!("cargo::rerun-if-changed={}", out.join("retry").display());
}

fn warn(missing: &str, cause: &str) {
    for line in format!("the hub will have no {missing}: {cause}").lines().take(20) {
        println!("cargo::warning={line}");
    }
}

/// Works on a copy, since the sources may be read-only.
fn bundle(out: &Path) -> io::Result<()> {
    // Every profile shares it: the packages take 200 MB.
    let workshop = target_folder(out).join("board");
    fs::create_dir_all(&workshop)?;
    let lock = File::create(workshop.join("lock"))?;
    lock.lock()?;
    for source in SOURCES {
        mirror(&Path::new("board").join(source), &workshop.join(source))?;
    }
    install(&workshop)?;
    let modules = wasm::build(target_folder(out)).unwrap_or_else(|error| {
        warn("WebAssembly engine, tab node or solvers", &error.to_string());
        Vec::new()
    });
    let board = out.join("board");
    run(Command::new("node").arg("bundle.js").arg(&board).args(modules).current_dir(&workshop))?;
    let names = fs::read_to_string(board.join("names"))?;
    let files: String = names.lines().map(|name| format!("bundled!({name:?}),")).collect();
    fs::write(out.join("files.rs"), format!("&[{files}]"))
}

fn target_folder(out: &Path) -> &Path {
    out.ancestors().skip_while(|folder| !folder.ends_with("build")).nth(2).unwrap_or(out)
}

fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        mirror(&from.join(&name), &to.join(&name))
    })
}

fn install(workshop: &Path) -> io::Result<()> {
    let wanted = fs::read(workshop.join("package-lock.json"))?;
    let receipt = workshop.join("node_modules/.installed-from");
    if fs::read(&receipt).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    let flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    run(Command::new(NPM).arg("ci").args(flags).current_dir(workshop))?;
    fs::write(receipt, wanted)
}

fn run(command: &mut Command) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    let failure = |cause: String| io::Error::other(format!("{program} failed: {cause}"));
    let output = command.output().map_err(|error| failure(error.to_string()))?;
    if output.status.success() {
        return Ok(());
    }
    Err(failure(String::from_utf8_lossy(&output.stderr).into_owned()))
}
