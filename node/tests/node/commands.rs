//! `configure`, `check`, `systemd` and `fetch-maia`.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{Command, Output, Stdio},
    thread,
};

use outpost_test_support::tool;
use serde_json::{Value, json};

use crate::support::{NodeLink, NodeSetup, StandIn, TOKEN, maia_data, write_script};

fn unconfigured() -> NodeSetup {
    NodeSetup::new().env("HUB_URL", "").env("NODE_TOKEN", "").env("NODE_CPUS", "")
}

fn saved_file(setup: &NodeSetup) -> PathBuf {
    setup.path().join(".config/outpost/node.env")
}

fn save(setup: &NodeSetup, text: &str) {
    fs::create_dir_all(saved_file(setup).parent().unwrap()).unwrap();
    fs::write(saved_file(setup), text).unwrap();
}

/// Runs a command that probes the hub once.
fn run_probing(setup: &NodeSetup, args: &[&str], typed: &str, answer: fn(&mut NodeLink)) -> Output {
    let mut command = setup.command();
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let mut hub = setup.hub.accept();
    assert!(hub.hello.probe);
    answer(&mut hub);
    drop(hub);
    child.wait_with_output().unwrap()
}

fn welcome(hub: &mut NodeLink) {
    hub.welcome(10_000);
}

fn refuse(hub: &mut NodeLink) {
    hub.send(json!({"type": "error", "code": "unauthorized", "message": "unknown token"}));
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn configure_saves_what_the_hub_accepts_and_the_node_then_needs_nothing() {
    let setup = unconfigured();
    save(&setup, "# mine\nMAX_DEPTH=30\nNODE_POOL=off\n");
    let address = setup.hub.url().replace("ws:", "http:").replace("link", "");
    let typed = format!("{address}\n {TOKEN}\r\n1\n0.5 GB\nYes\n");

    let refused = run_probing(&setup, &["configure"], &typed, refuse);
    assert!(!refused.status.success() && text(&refused.stderr).contains("copy the token again"));
    assert!(!fs::read_to_string(saved_file(&setup)).unwrap().contains("NODE_TOKEN"));

    assert!(run_probing(&setup, &["configure"], &typed, welcome).status.success());
    assert_eq!(saved_file(&setup).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let again = run_probing(&setup, &["configure"], "", welcome);
    let help = setup.command().arg("--help").output().unwrap();
    assert!(again.status.success());
    assert!(![again.stderr, help.stdout].iter().any(|out| text(out).contains(&TOKEN[13..])));
    assert!(fs::read_to_string(saved_file(&setup)).unwrap().starts_with("# mine\n"));

    let (node, hub) = setup.env("MAX_DEPTH", 20).link();
    let offer = &hub.hello.offer;
    assert_eq!((offer.cores, offer.pool_slots, offer.limits.max_depth), (1, 1, 20));
    assert!(node.log().contains("memory_mb=512"));
}

#[test]
fn a_token_file_outranks_a_saved_token() {
    let setup = NodeSetup::new().env("NODE_TOKEN", "");
    save(&setup, &format!("NODE_TOKEN={}\n", TOKEN.replace("abcdefgh_", "oldtoken_")));
    let file = setup.path().join("token");
    fs::write(&file, format!("\u{feff}{TOKEN}\r\n")).unwrap();
    let (_node, hub) = setup.env("NODE_TOKEN_FILE", file.display()).link();
    assert_eq!(hub.hello.token.expose(), TOKEN);
}

#[test]
fn bad_settings_are_named() {
    let player_token = format!("HUB_URL=localhost\nNODE_TOKEN={}", TOKEN.replace("dcn", "dc1"));
    for (saved, cause) in [
        ("", "run `outpost-node configure`"),
        ("\nNODE_CPU=2", "node.env, line 2: NODE_CPU is not a setting"),
        ("NODE_CPUS=many", "line 1: invalid value 'many'"),
        ("NODE_POOL_HOURS=nights", "such as 22-7"),
        ("cores: 2", "expected NAME=value"),
        (&player_token, "the wrong kind of token"),
    ] {
        let setup = unconfigured();
        save(&setup, saved);
        let output = setup.command().output().unwrap();
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_saved_setting_may_have_a_comment_after_it_in_any_encoding() {
    let setup = NodeSetup::new().env("HUB_URL", "");
    save(&setup, "");
    let line = format!("HUB_URL={}  # the caf", setup.hub.url());
    fs::write(saved_file(&setup), [line.as_bytes(), b"\xe9's hub\r\n"].concat()).unwrap();
    let output = run_probing(&setup, &["check"], "", welcome);
    let reached = format!("{} knows this node", setup.hub.url());
    assert!(text(&output.stdout).contains(&reached), "{output:?}");
}

#[test]
fn check_names_options_that_the_engine_does_not_take() {
    let Some(stockfish) = tool("stockfish") else { return };
    let options = json!({"Skill Level": 21, "Skil": 1, "Ponder": true});
    let setup =
        NodeSetup::new().engine(json!({"id": "sf", "binary": stockfish, "options": options}));
    let output = run_probing(&setup, &["check"], "", welcome);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    for cause in ["from 0 to 20 for \"Skill Level\", not 21", "no option named \"Skil\""] {
        assert!(text(&output.stdout).contains(cause), "{output:?}");
    }
    assert!(!text(&output.stdout).contains("Ponder"), "{output:?}");
}

#[test]
fn check_passes_a_sound_node() {
    let output = run_probing(&NodeSetup::new(), &["check"], "", welcome);
    assert!(output.status.success(), "{output:?}");
    assert!(text(&output.stdout).contains("knows this node as attic"));
    assert!(text(&output.stdout).contains("on at the hub, but NODE_POOL is off"));
}

#[test]
fn check_says_what_to_fix() {
    let setup = NodeSetup::new().engine(json!({"id": "gone", "binary": "gone"}));
    let setup = setup.stand_in("frail", StandIn::runs("exit 1"));
    fs::write(setup.path().join("armed"), "").unwrap();
    save(&setup, &format!("NODE_TOKEN={TOKEN}"));
    fs::set_permissions(saved_file(&setup), PermissionsExt::from_mode(0o644)).unwrap();
    let output = run_probing(&setup, &["check", "--json"], "", refuse);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let findings = result["findings"].as_array().unwrap().iter();
    let fixes: Vec<_> = findings.filter(|finding| finding["level"] == "fix").collect();
    let causes = ["failed its trial: it exited", "gone is left out", "chmod 600", "unknown token"];
    assert_eq!((output.status.code(), fixes.len()), (Some(1), causes.len()), "{result}");
    for (fix, cause) in fixes.iter().zip(causes) {
        assert!(fix["message"].as_str().unwrap().contains(cause), "{fix}");
    }
}

#[test]
fn systemd_accepts_the_unit_and_rates_it_hardened() {
    let Some(analyze) = tool("systemd-analyze") else { return };
    for (user, identity) in [("ada", "User=ada"), ("root", "DynamicUser=yes")] {
        let setup = NodeSetup::new().env("USER", user);
        save(&setup, &format!("NODE_TOKEN={TOKEN}"));
        let unit = setup.command().arg("systemd").output().unwrap().stdout;
        assert!(text(&unit).contains(identity) && !text(&unit).contains("dcn_"));
        assert!(!text(&unit).contains("%d"), "Ubuntu 22.04's systemd lacks this specifier");
        let file = setup.path().join("outpost-node.service");
        fs::write(&file, unit).unwrap();
        for args in [&["verify"][..], &["security", "--offline=true", "--threshold=20"]] {
            let output = Command::new(&analyze).args(args).arg(&file).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        }
    }
}

#[test]
fn autostart_installs_a_unit_of_the_users_own() {
    let Some(analyze) = tool("systemd-analyze") else { return };
    let setup = NodeSetup::new();
    save(&setup, &format!("NODE_TOKEN={TOKEN}"));
    // There is no session of systemd to talk to.
    for program in ["systemctl", "loginctl"] {
        write_script(&setup.path().join(program), "#!/bin/sh\necho \"$*\" >> \"$HOME/asked\"\n");
    }
    let output = setup.command().env("PATH", setup.path()).arg("autostart").output().unwrap();
    assert!(text(&output.stdout).contains("systemctl --user disable"), "{output:?}");
    let asked = fs::read_to_string(setup.path().join("asked")).unwrap();
    assert_eq!(asked, "--user enable outpost-node\n--user restart outpost-node\nenable-linger\n");
    let unit = setup.path().join(".config/systemd/user/outpost-node.service");
    let output = Command::new(analyze).arg("verify").arg(unit).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

/// Answers so many requests: each name of `bodies` with its body, and any other with 404.
fn serve(requests: usize, bodies: Vec<(&'static str, Vec<u8>)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/maia_weights", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(requests) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|line| !line.is_empty()).collect();
            let found = bodies.iter().find(|(name, _)| request.contains(&format!("s/{name} ")));
            let (status, body) = found.map_or((404, &[][..]), |(_, body)| (200, body));
            let head = format!("HTTP/1.1 {status} .\r\nconnection: close\r\n\r\n");
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        }
    });
    url
}

#[test]
fn fetch_maia_keeps_only_nets_with_the_pinned_checksum() {
    let Some(data) = maia_data() else { return };
    let net = |level| fs::read(data.join(format!("weights/maia-{level}.pb.gz"))).unwrap();
    let bodies = vec![
        ("maia-1100.pb.gz", net(1100)),
        ("maia-1200.pb.gz", net(1100)),
        ("maia-1300.pb.gz", vec![0; 9 << 20]),
        ("maia-1500.pb.gz", net(1500)),
    ];
    let setup = NodeSetup::new().env("MAIA_URL", serve(9 + 7, bodies));
    let fetch = || {
        let output = setup.command().args(["fetch-maia", "--json"]).output().unwrap();
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), output)
    };
    let good = json!(["maia-1100.pb.gz", "maia-1500.pb.gz"]);
    let (result, output) = fetch();
    assert_eq!((&result["fetched"], output.status.code()), (&good, Some(1)));
    for cause in ["1200.pb.gz has the wrong checksum", "too large", "404", "7 of the nets"] {
        assert!(text(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_dir(result["folder"].as_str().unwrap()).unwrap().count(), 2);
    assert_eq!(fetch().0["present"], good);
    setup.link().1.engine("maia-1100");
}
