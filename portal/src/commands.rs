//! Commands to paste. They hold the hub's settings and a token, and never a name that a user chose.

use url::Url;

use crate::{loopback::is_loopback, model::NodeCommands};

/// The image that the repository's Dockerfile is built as, where none has been published.
const LOCAL_IMAGE: &str = "outpost-node";

/// What the commands that start a node are made from.
#[derive(Debug, Clone, Copy)]
pub struct NodeInstall<'a> {
    /// Where the hub's pages are.
    pub origin: &'a str,
    /// The node programs that it hands out, by their names in a release.
    pub programs: &'a [&'a str],
    /// The hub's `/link`.
    pub hub_url: &'a Url,
    /// The node's token.
    pub token: &'a str,
    /// Whether the node is to join the pool.
    pub pool: bool,
    /// The folder that holds the released programs.
    pub download_url: Option<&'a Url>,
    /// The published container image.
    pub image: Option<&'a str>,
}

impl NodeInstall<'_> {
    /// Every way to start the node.
    pub fn commands(&self) -> NodeCommands {
        let program = if self.download_url.is_some() { "./outpost-node" } else { "outpost-node" };
        let shell = self.settings(|name, value| format!("{name}={} \\\n", quoted(value)));
        let powershell =
            self.settings(|name, value| format!("$env:{name} = {}\n", powershell_quoted(value)));
        let on_windows =
            self.download_url.map_or(program, |_| r".\outpost-node-x86_64-windows.exe");
        // Saved, so that `outpost-node check` and a later start find the hub.
        let save = format!("{shell}{program} configure </dev/null &&\n");
        let platforms = self.programs.iter().filter_map(|name| name.strip_prefix("outpost-node-"));
        let (windows, platforms): (Vec<_>, Vec<_>) =
            platforms.map(str::to_owned).partition(|platform| platform.ends_with(".exe"));
        NodeCommands {
            one_line: (!platforms.is_empty()).then(|| self.one_line()),
            one_line_powershell: (!windows.is_empty()).then(|| self.one_line_powershell()),
            platforms,
            has_image: self.image.is_some(),
            windows_download: self.download_stem().map(|stem| format!("{stem}x86_64-windows.exe")),
            install: self.install(),
            shell: format!("{save}{program}"),
            powershell: format!(
                "{powershell}$null | {on_windows} configure\nif ($LASTEXITCODE -eq 0) {{ {on_windows} }}"
            ),
            docker: self.docker(),
            systemd: format!(
                "{save}{program} systemd | sudo tee /etc/systemd/system/outpost-node.service >/dev/null &&\n\
                 sudo systemctl daemon-reload &&\n\
                 sudo systemctl enable outpost-node && sudo systemctl restart outpost-node"
            ),
        }
    }

    fn one_line(&self) -> String {
        let folder = quoted(&format!("{}/download", self.origin));
        let settings = self.settings(|name, value| format!("{name}={} ", quoted(value)));
        format!("curl -fsSL {folder}/install.sh | DOWNLOAD_URL={folder} {settings}sh")
    }

    fn one_line_powershell(&self) -> String {
        let set = |name: &str, value: &str| format!("$env:{name} = {}; ", powershell_quoted(value));
        let folder = set("DOWNLOAD_URL", &format!("{}/download", self.origin));
        format!("{folder}{}irm \"$env:DOWNLOAD_URL/install.ps1\" | iex", self.settings(set))
    }

    /// A released program's address, up to the name of its system.
    fn download_stem(&self) -> Option<String> {
        self.download_url
            .map(|folder| format!("{}/outpost-node-", folder.as_str().trim_end_matches('/')))
    }

    fn install(&self) -> String {
        let Some(stem) = self.download_stem().as_deref().map(quoted) else {
            return "cargo install --locked --path node".to_owned();
        };

        format!(
            "system=$(uname -m | sed s/arm64/aarch64/)-$(uname -s | sed 's/Darwin/macos/;s/L/l/') &&\n\
             curl -fLo outpost-node {stem}\"$system\" &&\n\
             chmod +x outpost-node"
        )
    }

    fn docker(&self) -> String {
        let build = match self.image {
            Some(_) => String::new(),
            None => {
                format!("docker build -f docker/Dockerfile --target node -t {LOCAL_IMAGE} . &&\n")
            }
        };
        // A container has a loopback of its own, where there is no hub.
        let network = if self.is_local() { " --network host" } else { "" };
        let settings = self.settings(|name, value| format!("  -e {name}={} \\\n", quoted(value)));
        let image = quoted(self.image.unwrap_or(LOCAL_IMAGE));
        format!("{build}docker run -d --restart unless-stopped{network} \\\n{settings}  {image}")
    }

    fn settings(&self, line: impl Fn(&str, &str) -> String) -> String {
        let plaintext = self.hub_url.scheme() == "ws" && !self.is_local();
        let settings = [
            Some(("HUB_URL", self.hub_url.as_str())),
            Some(("NODE_TOKEN", self.token)),
            self.pool.then_some(("NODE_POOL", "on")),
            plaintext.then_some(("ALLOW_PLAINTEXT", "on")),
        ];
        settings.into_iter().flatten().map(|(name, value)| line(name, value)).collect()
    }

    fn is_local(&self) -> bool {
        is_loopback(self.hub_url.as_str())
    }
}

fn powershell_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', "''"))
}

/// One word of a POSIX shell, in which nothing is expanded.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(hub_url: &str) -> NodeCommands {
        let hub_url = &hub_url.parse().unwrap();
        NodeInstall {
            origin: "",
            programs: &[],
            hub_url,
            token: "dcn_t",
            pool: false,
            download_url: None,
            image: None,
        }
        .commands()
    }

    #[test]
    fn plaintext_is_allowed_only_where_it_is_needed() {
        let allows = |url| commands(url).shell.contains("ALLOW_PLAINTEXT=on");
        assert!(allows("ws://192.168.1.5:8580/link"));
        assert!(
            !["wss://hub.example/link", "ws://localhost/link", "ws://[::1]/link"]
                .into_iter()
                .any(allows)
        );
    }

    #[test]
    fn a_container_reaches_a_hub_on_loopback() {
        assert!(commands("ws://127.0.0.1:8580/link").docker.contains("--network host"));
        assert!(!commands("wss://hub.example/link").docker.contains("--network"));
    }

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_back_what_was_quoted() {
        for word in ["", "plain", "a b", "it's", "$(echo x)`echo y`", "*;\\\n\"", "~"] {
            let script = format!("printf %s {}", quoted(word));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), word);
        }
    }
}
