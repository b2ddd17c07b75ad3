//! `outpost-hub backup`, and what `outpost-hub check` finds without a proxy.

use std::{fs, path::Path, process::Output, sync::mpsc, thread};

use outpost_e2e::TestHub;
use serde_json::{Value, json};

fn run(hub: &TestHub, arguments: &[&str], settings: &[(&str, &str)]) -> Output {
    hub.command().args(arguments).arg("--json").envs(settings.iter().copied()).output().unwrap()
}

fn back_up(hub: &TestHub, arguments: &[&str]) -> String {
    let output = run(hub, &[&["backup"], arguments].concat(), &[]);
    assert!(output.status.success(), "{output:?}");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    result["file"].as_str().unwrap().to_owned()
}

/// What `check` says must be fixed; it fails exactly when there is something.
pub fn fixes(output: Output) -> Vec<String> {
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let findings = result["findings"].as_array().unwrap().iter();
    let fixes = findings.filter(|finding| finding["level"] == "fix");
    let fixes: Vec<_> = fixes.map(|fix| fix["message"].as_str().unwrap().to_owned()).collect();
    assert_eq!(output.status.success(), fixes.is_empty());
    fixes
}

#[tokio::test]
async fn a_backup_taken_under_load_restores_every_token() {
    let hub = TestHub::start(&[]).await;
    let node = hub.add_node("ann", &[]);
    let mut players = vec![hub.add_token("ann", &["--node", &node.id])];
    players.extend((0..8).map(|n| hub.add_token(&format!("player{n}"), &["--pool"])));
    let revoked = hub.add_token("ann", &["--pool"]);
    hub.admin(&["token", "revoke", &revoked.id]);

    let mut searching = Vec::new();
    for player in &players[1..] {
        let mut wire = hub.wire(Some(player)).await;
        wire.start(json!({})).await;
        searching.push(wire);
    }
    // Tokens are being written before, during and after the copy.
    let (added, adding) = mpsc::channel();
    let copy = thread::scope(|scope| {
        let hub = &hub;
        scope.spawn(move || {
            (0..10).try_for_each(|n| added.send(hub.add_token(&format!("late{n}"), &["--pool"])))
        });
        players.extend(adding.iter().take(2));
        back_up(hub, &[])
    });

    let restored = TestHub::start(&[("HUB_STORE_PATH", &copy)]).await;
    let _node = restored.node(&node).start().await;
    let listed = restored.admin(&["token", "list"]).to_string();
    players.extend(adding.iter().filter(|token| listed.contains(&token.id)));
    for player in &players {
        restored.wire(Some(player)).await.analyse(json!({ "depth": 1 })).await.best();
    }
    assert_eq!(restored.wire(Some(&revoked)).await.welcome["analysisDenied"], "revoked");
}

#[tokio::test]
async fn backup_deletes_only_its_own_old_copies_and_overwrites_nothing() {
    let hub = TestHub::bare(&[]).await;
    let named = hub.folder().join("backups/hub-before-it's-late.sqlite");
    let named = back_up(&hub, &[named.to_str().unwrap()]);
    let dated = [(); 3].map(|()| back_up(&hub, &["--keep", "2"]));
    let left = [&named, &dated[0], &dated[1], &dated[2]].map(|file| Path::new(file).exists());
    assert_eq!(left, [true, false, true, true]);

    let complaint = |output: Output| String::from_utf8(output.stderr).unwrap();
    assert!(complaint(run(&hub, &["backup", &named], &[])).contains("exists already"));
    let absent = hub.folder().join("absent.sqlite");
    let elsewhere = [("HUB_STORE_PATH", absent.to_str().unwrap())];
    assert!(complaint(run(&hub, &["backup"], &elsewhere)).contains("cannot open the store"));
    assert!(!absent.exists());
}

#[tokio::test]
async fn check_finds_mistakes_in_the_settings_and_the_files() {
    let hub = TestHub::start(&[]).await;
    let copy = back_up(&hub, &[]);
    assert_eq!(fixes(run(&hub, &["check"], &[])), [""; 0]);

    let own = hub.url("http", "");
    let https = hub.url("https", "");
    let damaged = hub.folder().join("damaged.sqlite");
    fs::copy(&copy, &damaged).unwrap();
    fs::write(&damaged, &fs::read(&copy).unwrap()[..9000]).unwrap();
    let cases: [(&[(&str, &str)], &str); 8] = [
        (&[("HOST", "0.0.0.0")], "PUBLIC_ORIGIN is not set"),
        (&[("PUBLIC_ORIGIN", &https)], "TRUSTED_PROXIES is empty"),
        (&[("PUBLIC_ORIGIN", &https)], "does not lead to the hub"),
        (&[("PUBLIC_ORIGIN", &own), ("TRUSTED_PROXIES", "0.0.0.0/0")], "strangers can choose"),
        (&[("PUBLIC_ORIGIN", &own), ("TRUSTED_PROXIES", "127.0.0.9")], "only from 127.0.0.1"),
        (&[("PUBLIC_ORIGIN", &own), ("ACCESS_TOKEN", "chess")], "can be guessed"),
        (&[("HUB_STORE_PATH", damaged.to_str().unwrap())], "malformed"),
        (&[("HUB_STORE_PATH", &format!("{copy}/hub.sqlite"))], "cannot reach"),
    ];
    for (settings, mistake) in cases {
        let fixes = fixes(run(&hub, &["check"], settings));
        assert!(fixes.iter().any(|fix| fix.contains(mistake)), "{mistake}: {fixes:?}");
    }
    #[cfg(unix)]
    {
        fs::set_permissions(&copy, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
        assert!(fixes(run(&hub, &["check"], &[]))[0].ends_with(&format!("chmod 600 {copy}")));
    }
}
