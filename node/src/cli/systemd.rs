//! `outpost-node systemd`.

use std::{env, fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::{Cli, SavedSettings, native_command};

const TEMPLATE: &str = include_str!("outpost-node.service");

pub fn run(cli: &Cli, saved: &SavedSettings) -> Result<()> {
    let (native, config) = (native_command()?, saved.existing_file()?);
    let mut command = format!("{} --config {}", quoted(native.program())?, quoted(config)?);
    // A service has another home folder, or none.
    if let Some(folder) = cli.settings.maia_folder().filter(|folder| folder.is_dir()) {
        command += &format!(" --maia-dir {}", quoted(&std::path::absolute(folder)?)?);
    }
    let mut directives = Vec::new();
    let stockfish = cli.settings.stockfish.folder();
    if let Some(folder) = stockfish.filter(|it| it.is_dir() || cli.upkeep.stockfish_follow) {
        command += &format!(" --stockfish-dir {}", quoted(&folder)?);
        if cli.upkeep.stockfish_follow {
            fs::create_dir_all(&folder)?;
            directives.push(format!("ReadWritePaths={}", quoted(&folder)?));
        }
    }
    if let Some(folder) = native.program().parent().filter(|_| cli.upkeep.auto_update) {
        directives.push(format!("ReadWritePaths={}", quoted(folder)?));
    }
    if cli.settings.node_pool == Some(true) || cli.settings.serves_only_the_pool() {
        directives
            .push("# Between services the weight counts, not the engines' nice value.".into());
        directives.push("CPUWeight=1".into());
    }
    let user = env::var("USER").ok().filter(|name| {
        name != "root" && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    });
    match user.filter(|name| !name.is_empty()) {
        Some(user) => directives.push(format!("User={user}")),
        // Root's file is out of an unprivileged user's reach, so systemd hands over a copy. The
        // specifier for its folder came only with systemd 251.
        None => {
            command = command.replacen(&quoted(config)?, "${CREDENTIALS_DIRECTORY}/node.env", 1);
            let source = config.display().to_string().replace('%', "%%");
            directives.push(format!("DynamicUser=yes\nLoadCredential=node.env:{source}"));
        }
    }
    let unit =
        TEMPLATE.replace("@DIRECTIVES@", &directives.join("\n")).replace("@COMMAND@", &command);
    if cli.json {
        println!("{}", serde_json::json!({ "unit": unit }));
    } else {
        print!("{unit}");
    }
    Ok(())
}

/// One word of `ExecStart`, in which systemd expands nothing.
pub fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().with_context(|| format!("{} is not UTF-8", path.display()))?;
    ensure!(!text.contains(char::is_control), "{text:?} holds a control character");
    let escaped =
        text.replace('\\', r"\\").replace('"', "\\\"").replace('%', "%%").replace('$', "$$");
    Ok(format!("\"{escaped}\""))
}

#[test]
fn paths_stay_literal() {
    assert_eq!(quoted(Path::new("/a b/50%/$x\"")).unwrap(), r#""/a b/50%%/$$x\"""#);
    assert!(quoted(Path::new("/a\nUser=root")).is_err());
}
