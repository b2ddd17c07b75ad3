//! `outpost-node update`, with real signatures, from a server that cannot be trusted.

use std::{fs, path::PathBuf, process::Command};

use outpost_e2e::{Credential, TestHub, TestProcess, program, shipped, succeed, tool};
use outpost_node::released_name;

use super::mirror::{Mirror, complaint, files_in};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// An installed node, whose hub sends it to a mirror.
struct Installed {
    hub: TestHub,
    node: Credential,
    mirror: Mirror,
    program: PathBuf,
}

impl Installed {
    async fn start() -> Option<Self> {
        let (minisign, mirror) = (tool("minisign")?, Mirror::start());
        let hub = TestHub::bare(&[("DOWNLOAD_URL", &mirror.url)]).await;
        for key in ["ours", "theirs"] {
            let files = ["-s", key, "-p", &format!("{key}.pub")];
            succeed(
                Command::new(&minisign).args(["-G", "-W"]).args(files).current_dir(hub.folder()),
            );
        }
        let installed = hub.folder().join("bin/outpost-node");
        // A file that this process had open for writing could not be run while another test forks.
        succeed(Command::new("install").arg("-D").arg(program("outpost-node")).arg(&installed));
        Some(Self { node: hub.add_node("vic", &[]), hub, mirror, program: installed })
    }

    fn command(&self) -> Command {
        let key = fs::read_to_string(self.hub.folder().join("ours.pub")).unwrap();
        let (usual, mut command) =
            (self.hub.node(&self.node).command(), Command::new(&self.program));
        command.env_clear().envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.env("UPDATE_KEY", key.lines().nth(1).unwrap());
        command
    }

    /// `terms` are the variables of `scripts/release-manifest`.
    fn publish(&self, bytes: &[u8], version: &str, key: &str, terms: &[(&str, &str)]) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(released_name()), bytes).unwrap();
        let mut script = Command::new(shipped("scripts/release-manifest"));
        script.arg(folder.path()).arg(version).arg(self.hub.folder().join(key));
        succeed(script.envs(terms.iter().copied()));
        for name in files_in(folder.path()) {
            self.mirror.put(&name, fs::read(folder.path().join(&name)).unwrap());
        }
    }

    /// The same program with a mark at its end.
    fn next_release(&self) -> Vec<u8> {
        [fs::read(&self.program).unwrap(), b"later".to_vec()].concat()
    }
}

#[tokio::test]
async fn only_a_signed_current_release_that_passes_its_check_is_installed() {
    let Some(it) = Installed::start().await else { return };
    let (release, name) = (it.next_release(), released_name());
    it.publish(&release, VERSION, "ours", &[("SEQUENCE", "5")]);
    assert!(
        complaint(it.command().env("UPDATE_KEY", "").arg("update")).contains("no key is pinned")
    );
    assert!(succeed(it.command().arg("update")).contains("Installed release"));
    assert!(succeed(it.command().arg("update")).contains("This is the latest"));

    let refused_with = |cause: &str| {
        let complaint = complaint(it.command().arg("update"));
        assert!(complaint.contains(cause), "{complaint}");
        assert!(fs::read(&it.program).unwrap() == release);
        assert_eq!(
            files_in(it.program.parent().unwrap()),
            [".outpost-node.sequence", "outpost-node"]
        );
    };
    let other = b"#!/bin/sh\necho '{\"ok\": true}'\n";
    it.publish(other, VERSION, "theirs", &[]);
    refused_with("bad signature");
    it.publish(other, VERSION, "ours", &[("SEQUENCE", "4")]);
    refused_with("it is number 4, and this node has seen 5");
    it.publish(other, "0.0.9", "ours", &[]);
    refused_with("it is of release 0.0.9");
    it.publish(other, VERSION, "ours", &[("DAYS", "-1")]);
    refused_with("expired");
    it.publish(other, VERSION, "ours", &[]);
    it.mirror.cut(&name);
    refused_with("cut short");
    it.mirror.put(&name, "#!/bin/sh\n");
    refused_with("wrong checksum");
    it.mirror.put("manifest.json", "{}");
    refused_with("bad signature");
    it.publish(b"#!/bin/sh\necho no engine >&2; exit 1\n", VERSION, "ours", &[]);
    refused_with("fails its own check: no engine");
    it.publish(b"#!/no/such/loader\n", VERSION, "ours", &[]);
    refused_with("it does not start");
}

#[tokio::test]
async fn a_node_that_opts_in_updates_itself_and_serves_on() {
    let Some(it) = Installed::start().await else { return };
    let release = it.next_release();
    it.publish(&release, VERSION, "ours", &[]);
    let mut command = it.command();
    command.env("AUTO_UPDATE", "on");
    let node = TestProcess::spawn(command);
    node.wait_for("restarting").await;
    node.wait_for_nth("linked to the hub", 2).await;
    assert!(fs::read(format!("/proc/{}/exe", node.id())).unwrap() == release);
    let token = it.hub.add_token("vic", &["--node", &it.node.id]);
    it.hub.wire(Some(&token)).await.analyse(serde_json::json!({ "depth": 3 })).await.best();
}
