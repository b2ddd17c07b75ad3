//! `outpost-node autostart`: has the system start the node for this user, with no other rights.

use std::{env::consts::OS, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use super::{Cli, SavedSettings, native_command, systemd::quoted};

pub fn run(cli: &Cli, saved: &SavedSettings) -> Result<()> {
    let (native, config) = (native_command()?, saved.existing_file()?);
    let undo = match OS {
        "macos" => with_launchd(native.program(), config)?,
        "windows" => with_registry(native.program(), config)?,
        _ => with_systemd(native.program(), config)?,
    };
    if cli.json {
        println!("{}", serde_json::json!({ "undo": undo }));
    } else {
        println!("The node is running, and starts by itself from now on. To end that: {undo}");
    }
    Ok(())
}

/// Each of these gives the command that undoes it.
fn with_systemd(program: &Path, config: &Path) -> Result<&'static str> {
    let command = format!("{} --config {}", quoted(program)?, quoted(config)?);
    let unit = include_str!("outpost-node.user.service").replace("@COMMAND@", &command);
    let folder = dirs::config_dir().context("this user has no config folder")?;
    write(&folder.join("systemd/user/outpost-node.service"), &unit)?;
    for verb in ["enable", "restart"] {
        succeed(Command::new("systemctl").args(["--user", verb, "outpost-node"]))?;
    }
    if let Err(error) = succeed(Command::new("loginctl").arg("enable-linger")) {
        eprintln!("warning: it runs only while you are logged in: {error:#}");
    }
    Ok("systemctl --user disable --now outpost-node")
}

fn with_launchd(program: &Path, config: &Path) -> Result<&'static str> {
    let text = |path: &Path| path.display().to_string().replace('&', "&amp;").replace('<', "&lt;");
    let (program, config) = (text(program), text(config));
    let agent = format!(include_str!("outpost-node.plist"), program = program, config = config);
    let home = dirs::home_dir().context("this user has no home folder")?;
    let file = home.join("Library/LaunchAgents/outpost-node.plist");
    write(&file, &agent)?;
    // It fails unless an earlier one is loaded.
    succeed(Command::new("launchctl").arg("unload").arg(&file)).ok();
    succeed(Command::new("launchctl").args(["load", "-w"]).arg(&file))?;
    Ok("launchctl unload -w ~/Library/LaunchAgents/outpost-node.plist")
}

fn with_registry(program: &Path, config: &Path) -> Result<&'static str> {
    const KEY: &str = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run";
    let command = format!(r#""{}" --config "{}""#, program.display(), config.display());
    succeed(Command::new("reg").args(["add", KEY, "/f", "/v", "outpost-node", "/d", &command]))?;
    Command::new(program).arg("--config").arg(config).spawn().context("cannot start the node")?;
    Ok(r"reg delete HKCU\Software\Microsoft\Windows\CurrentVersion\Run /v outpost-node")
}

fn write(file: &Path, text: &str) -> Result<()> {
    let written =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.with_context(|| format!("cannot write {}", file.display()))
}

fn succeed(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(())
}
