//! The files of `deploy/`, `docker/` and `.github/`, given to the programs that they are for.

use std::{collections::BTreeSet, fs, net::TcpListener, process::Command};

use outpost_e2e::{TestHub, TestProcess, eventually, program, shipped, succeed, tool};
use serde_json::Value;

/// A shipped file with each of `changes` made, all of which must apply.
pub fn adapted(path: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(fs::read_to_string(shipped(path)).unwrap(), |text, (from, to)| {
        assert!(text.contains(from), "{path} has no {from:?}");
        text.replace(from, to)
    })
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A checker that `scripts/deploy-tools` may have installed.
fn checker(name: &str) -> Option<Command> {
    let installed = Some(shipped("target/deploy-tools/bin").join(name)).filter(|it| it.is_file());
    installed.or_else(|| tool(name)).map(Command::new)
}

#[test]
fn promtool_passes_the_alerts_and_each_fires_on_its_fault() {
    let Some(promtool) = tool("promtool") else { return };
    for arguments in [["check", "config", "prometheus.yaml"], ["test", "rules", "alerts.test.yaml"]]
    {
        succeed(Command::new(&promtool).args(arguments).current_dir(shipped("deploy/prometheus")));
    }
}

#[tokio::test]
async fn prometheus_scrapes_every_series_of_the_alerts_and_the_dashboard() {
    let Some(prometheus) = tool("prometheus") else { return };
    let hub = TestHub::start(&[]).await;
    let (target, address) =
        (format!("127.0.0.1:{}", hub.port), format!("127.0.0.1:{}", free_port()));
    let config = [("127.0.0.1:8580", target.as_str()), ("15s", "1s")];
    let alerts = adapted("deploy/prometheus/alerts.yaml", &[]);
    fs::write(hub.folder().join("alerts.yaml"), &alerts).unwrap();
    fs::write(
        hub.folder().join("config.yaml"),
        adapted("deploy/prometheus/prometheus.yaml", &config),
    )
    .unwrap();
    let mut command = Command::new(prometheus);
    command
        .current_dir(hub.folder())
        .args(["--config.file=config.yaml", "--storage.tsdb.path=tsdb"]);
    command.arg(format!("--web.listen-address={address}"));
    let prometheus = TestProcess::spawn(command);
    prometheus.wait_for("ready to receive web requests").await;

    let dashboard = adapted("deploy/grafana/outpost.json", &[]);
    let panels = serde_json::from_str::<Value>(&dashboard).unwrap()["panels"].take();
    let targets =
        panels.as_array().unwrap().iter().flat_map(|it| it["targets"].as_array().unwrap());
    let mut queries: BTreeSet<_> = targets.map(|target| target["expr"].as_str().unwrap()).collect();
    let words = alerts.split(|c: char| !c.is_alphanumeric() && c != '_');
    queries.extend(words.filter(|word| word.starts_with("outpost_")));
    queries.insert(r#"up{job="outpost"} == 1"#);

    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    for query in queries {
        eventually(&format!("a result for {query}"), async || {
            let request =
                http.get(format!("http://{address}/api/v1/query")).query(&[("query", query)]);
            let answer: Value = request.send().await.unwrap().json().await.unwrap();
            assert_eq!(answer["status"], "success", "{query}: {answer}");
            answer["data"]["result"][0].is_object()
        })
        .await;
    }
}

#[test]
fn systemd_accepts_the_units() {
    let Some(analyze) = tool("systemd-analyze") else { return };
    let (folder, hub) = (tempfile::tempdir().unwrap(), program("outpost-hub"));
    let installed = [("/usr/local/bin/outpost-hub", hub.to_str().unwrap())];
    let units = [
        ("outpost-hub.service", &installed[..]),
        ("outpost-backup.service", &installed),
        ("outpost-backup.timer", &[]),
    ];
    let units = units.map(|(name, changes)| {
        let file = folder.path().join(name);
        fs::write(&file, adapted(&format!("deploy/systemd/{name}"), changes)).unwrap();
        file
    });
    // A misspelt directive is only a warning.
    assert_eq!(succeed(Command::new(&analyze).arg("verify").args(&units)), "");
    let rate = ["security", "--offline=true", "--threshold=20"];
    succeed(Command::new(&analyze).args(rate).arg(&units[0]));
}

#[test]
fn caddy_accepts_its_files() {
    let Some(caddy) = tool("caddy") else { return };
    let home = tempfile::tempdir().unwrap();
    for file in ["docker/Caddyfile", "docker/cluster.Caddyfile"] {
        let mut command = Command::new(&caddy);
        command
            .env_clear()
            .env("HOME", home.path())
            .env("PUBLIC_ORIGIN", "https://chess.example.org");
        succeed(
            command.args(["validate", "--adapter", "caddyfile", "--config"]).arg(shipped(file)),
        );
    }
}

#[test]
fn compose_accepts_the_files_with_their_example_settings() {
    let compose = || {
        let mut plugin = Command::new("docker");
        let works =
            plugin.args(["compose", "version"]).output().is_ok_and(|it| it.status.success());
        let mut plugin = Command::new("docker");
        plugin.arg("compose");
        if works { Some(plugin) } else { checker("docker-compose") }
    };
    let folder = tempfile::tempdir().unwrap();
    for name in ["hub", "node"] {
        let Some(mut compose) = compose() else { return };
        let file = folder.path().join(format!("{name}.compose.yaml"));
        fs::copy(shipped(&format!("docker/{name}.compose.yaml")), &file).unwrap();
        let settings = folder.path().join(format!("{name}.env"));
        fs::copy(shipped(&format!("docker/{name}.env.example")), settings).unwrap();
        let resolved = succeed(compose.arg("-f").arg(file).arg("config"));
        assert!(resolved.contains(&format!("target: {name}")) && resolved.contains("example.org"));
        assert_eq!(resolved.contains("enable_ipv6: true"), name == "hub");
    }

    let Some(mut compose) = compose() else { return };
    let passwords = [("PASSWORD=", "PASSWORD=first"), ("TOKEN=", "TOKEN=second")];
    fs::write(folder.path().join(".env"), adapted("docker/cluster.env.example", &passwords))
        .unwrap();
    fs::copy(shipped("docker/cluster.compose.yaml"), folder.path().join("cluster.compose.yaml"))
        .unwrap();
    let resolved = succeed(compose.current_dir(&folder).arg("config"));
    for part in ["replicas: 3", "outpost:first@postgres", "second@nats", "cluster.Caddyfile"] {
        assert!(resolved.contains(part), "no {part} in {resolved}");
    }
}

#[test]
fn every_setting_in_the_example_files_exists() {
    for (name, file) in [
        ("outpost-hub", "docker/hub.env.example"),
        ("outpost-hub", "deploy/systemd/hub.env.example"),
        ("outpost-node", "docker/node.env.example"),
    ] {
        let help = succeed(Command::new(program(name)).arg("--help").env_clear());
        let text = adapted(file, &[]);
        let settings = text.lines().filter_map(|line| line.trim_start_matches('#').split_once('='));
        for (setting, _) in settings.filter(|&(setting, _)| setting != "TZ") {
            assert!(help.contains(setting), "{name} has no {setting}");
        }
    }
}

#[test]
fn actionlint_passes_the_workflows() {
    let Some(mut actionlint) = checker("actionlint") else { return };
    succeed(
        actionlint.args(
            ["release", "platforms"].map(|it| shipped(&format!(".github/workflows/{it}.yaml"))),
        ),
    );
}
