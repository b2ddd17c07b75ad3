//! The portal's line, in a shell that has only the system's own programs.

use std::{fs, path::Path, process::Command};

use outpost_e2e::{TestHub, TestProcess, build_name, succeed, tool};
use outpost_node::{checksum, released_name};
use serde_json::{Value, json};

use super::mirror::{Mirror, complaint, files_in};
use crate::portal::visitor::{PortalVisitor, hub, text};

fn shell(home: &Path, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]).env_clear().env("PATH", "/usr/bin:/bin").env("HOME", home);
    command
}

async fn new_node(operator: &PortalVisitor) -> Value {
    operator.call("POST /nodes", json!({ "name": "Attic", "pool": true })).await
}

#[tokio::test]
async fn one_line_makes_a_node_that_serves_the_pool_on_the_stockfish_that_it_fetched() {
    let Some(stockfish) = tool("stockfish") else { return };
    let (mirror, build) = (Mirror::start(), build_name(&stockfish));
    let (_, pin) = mirror.put_stockfish(build.trim_start_matches("Stockfish "), &stockfish);
    let source = [("STOCKFISH_URL", mirror.url.as_str()), ("STOCKFISH_PINS", &pin)];
    let mut hub = TestHub::start(&[("LICHESS_URL", "off")]).await;
    succeed(hub.command().envs(source).args(["fetch-stockfish", pin.split(':').next().unwrap()]));
    hub.restart("TERM").await;

    let issued = new_node(&PortalVisitor::join(&hub, "Vic", &[]).await).await;
    let home = tempfile::tempdir().unwrap();
    let mut command = shell(home.path(), &text(&issued["commands"]["oneLine"]));
    // An empty list hides this machine's own Stockfish.
    command.envs(source).env("ENGINES_CONFIG", hub.folder().join("engines.json"));
    command.env("NODE_PRIORITY", "normal").env("NODE_CPUS", "1");
    let node = TestProcess::spawn(command);
    node.wait_for(&format!("Downloading {build}")).await;
    node.wait_for("The pool takes this build").await;
    node.wait_for_nth("The pool takes this build", 2).await;

    let mut owner = hub.wire(Some(&hub.add_token("hub", &["--built-in-node"]))).await;
    owner.start(json!({})).await;
    owner.receive_a("info").await;
    let search = json!({ "engine": "stockfish", "depth": 5 });
    let end = hub.extended_wire(None).await.analyse(search).await.end;
    assert_eq!((&end["build"], &end["verification"]), (&json!(build), &json!("unchecked")));
    let check = succeed(&mut shell(home.path(), "~/.local/bin/outpost-node check"));
    assert!(check.contains("knows this node as Attic"), "{check}");

    // The node is the shell's child, and ends when its token does.
    hub.admin(&["node", "revoke", &text(&issued["id"])]);
    node.wait_for("stopping").await;
}

#[tokio::test]
async fn a_bad_download_leaves_the_working_program_in_place() {
    let mirror = Mirror::start();
    let hub = hub(&[("DOWNLOAD_URL", &mirror.url)]).await;
    let issued = new_node(&PortalVisitor::join(&hub, "Vic", &[]).await).await;
    let (home, name) = (tempfile::tempdir().unwrap(), released_name());
    let paste = || shell(home.path(), &text(&issued["commands"]["oneLine"]));
    let publish = |program: &str| {
        fs::write(home.path().join("program"), program).unwrap();
        mirror.put(
            "SHA256SUMS",
            format!("{}  {name}\n", checksum(&home.path().join("program")).unwrap()),
        );
        mirror.put(&name, program);
    };
    let (working, folder) = ("#!/bin/sh\necho ran \"$1\"\n", home.path().join(".local/bin"));
    publish(working);
    assert!(succeed(&mut paste()).contains("ran setup"));

    let refused_with = |cause: &str| {
        assert!(complaint(&mut paste()).contains(cause), "{cause}");
        assert_eq!(files_in(&folder), ["outpost-node"]);
        assert_eq!(fs::read_to_string(folder.join("outpost-node")).unwrap(), working);
    };
    publish("#!/bin/sh\nexit 1\n");
    refused_with("does not start");
    mirror.cut(&name);
    refused_with("cut short");
    mirror.put(&name, "#!/bin/sh\n");
    refused_with("wrong checksum");
    mirror.put("SHA256SUMS", "");
    refused_with("this hub has no program for");
}

#[tokio::test]
async fn the_page_offers_only_what_the_hub_has_and_tells_an_administrator_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let hub = hub(&[("DOWNLOAD_DIR", folder.path().to_str().unwrap())]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let volunteer = PortalVisitor::join(&hub, "Vic", &[]).await;
    let page = async |visitor: &PortalVisitor| visitor.post("/nodes", &[("name", "A")]).await.text;
    let shows = |page: String| {
        ["install.sh", "install.ps1", "cargo install", "docker run", "DOWNLOAD_DIR"]
            .map(|it| page.contains(it))
    };
    assert_eq!(shows(page(&admin).await), [false, false, true, false, true]);

    for name in ["outpost-node-x86_64-windows.exe", "hub.sqlite"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    assert_eq!(shows(page(&volunteer).await), [false, true, false, false, false]);
    for (name, status) in [
        ("outpost-node-x86_64-windows.exe", 200),
        ("outpost-node-aarch64-macos", 404),
        ("hub.sqlite", 404),
        ("..%2Fhub.sqlite", 404),
    ] {
        assert_eq!(hub.get(&format!("/download/{name}")).send().await.unwrap().status(), status);
    }
}
