//! `outpost-node systemd`.

use std::{env, path::Path};

use anyhow::{Context, Result, ensure};

use super::{Cli, SavedSettings, native_command};

const TEMPLATE: &str = include_str!("outpost-node.service");

pub fn run(cli: &Cli, saved: &SavedSettings) -> Result<()> {
    let config = saved
        .path
        .as_ref()
        .filter(|path| path.is_file())
        .context("there are no saved settings: run `outpost-node configure` first")?;
    let native = native_command()?;
    let mut command = format!("{} --config {}", quoted(native.program())?, quoted(config)?);
    // A service has another home folder, or none.
    if let Some(folder) = cli.settings.maia_folder().filter(|folder| folder.is_dir()) {
        command += &format!(" --maia-dir {}", quoted(&std::path::absolute(folder)?)?);
    }
    let user = env::var("USER").ok().filter(|name| {
        name != "root" && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    });
    let unit = match user.filter(|name| !name.is_empty()) {
        Some(user) => TEMPLATE.replace("@IDENTITY@", &format!("User={user}")),
        // Root's file is out of an unprivileged user's reach, so systemd hands over a copy.
        None => {
            command = command.replacen(&quoted(config)?, "%d/node.env", 1);
            let source = config.display().to_string().replace('%', "%%");
            TEMPLATE.replace(
                "@IDENTITY@",
                &format!("DynamicUser=yes\nLoadCredential=node.env:{source}"),
            )
        }
    };
    let unit = unit.replace("@COMMAND@", &command);
    if cli.json {
        println!("{}", serde_json::json!({ "unit": unit }));
    } else {
        print!("{unit}");
    }
    Ok(())
}

/// One word of `ExecStart`, in which systemd expands nothing.
fn quoted(path: &Path) -> Result<String> {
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
