//! `info` frames for each second of CPU, through the hub and through nginx.
//!
//! A node writes its next frame only when its client has read the last. So every read and write
//! holds one frame, and neither relay can gain by falling behind.

use std::{fs, net::TcpListener as FreePort, path::Path, process::Command, time::Duration};

use outpost_e2e::{
    TestHub, TestProcess,
    crowd::{CrowdCredentials, CrowdPlayer, CrowdRole, CrowdSocket, ENGINE, ScriptedLines, link},
    eventually, random_games, tool,
};
use outpost_protocol::link::JobId;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};

use crate::meter;

const DEPTH: u32 = 30;
const ROUNDS: usize = 3;
const SEARCHES_IN_A_ROUND: usize = 2000;

pub async fn run() {
    let Some(nginx) = tool("nginx") else { return };
    for count in [10, 1000] {
        let hub = TestHub::bare(&[]).await;
        let mut ours = Streams::through_hubs(&hub, &hub, count).await;
        let (proxy, mut theirs) = Streams::through_nginx(&nginx, hub.folder(), count).await;
        let mut cpu = [Duration::ZERO; 2];
        // The two take turns, so that a change in the machine's speed touches both. The first
        // round warms them.
        for round in 0..=ROUNDS {
            let [hub] = ours.round([&hub.process]).await;
            let [proxy] = theirs.round([&proxy]).await;
            if round > 0 {
                cpu = [cpu[0] + hub, cpu[1] + proxy];
            }
        }
        let [ours, theirs] = cpu.map(|cpu| (ROUNDS * FRAMES_IN_A_ROUND) as f64 / cpu.as_secs_f64());
        println!(
            "{count} searches at once: {ours:.0} frames a CPU second in the hub, {theirs:.0} in nginx: {:.2}",
            ours / theirs
        );
    }
}

pub const FRAMES_IN_A_ROUND: usize = SEARCHES_IN_A_ROUND * DEPTH as usize;

/// Pairs of a client and the node that serves it.
pub struct Streams(Vec<Stream>);

struct Stream {
    client: CrowdSocket,
    node: CrowdSocket,
    searches: u64,
}

impl Streams {
    /// The clients are on one hub, and their private nodes on the same or another.
    pub async fn through_hubs(clients: &TestHub, nodes: &TestHub, count: usize) -> Self {
        let mut streams = Vec::new();
        for member in CrowdCredentials::enrol(nodes, &[(CrowdRole::Private, count)], 1).await.0 {
            let node = link(nodes.port, &member).await.unwrap();
            let client =
                CrowdPlayer::join(clients.port, &member.players[0], member.household).await;
            streams.push(Stream { client: client.unwrap().socket, node, searches: 0 });
        }
        Self(streams)
    }

    async fn through_nginx(program: &Path, folder: &Path, count: usize) -> (TestProcess, Self) {
        let nodes = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let upstream = nodes.local_addr().unwrap();
        let address = FreePort::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let config = format!(
            "daemon off; master_process off; pid pid; events {{ worker_connections 4096; }}
             http {{ access_log off; {scratch} server {{ listen {address}; location / {{
                 proxy_pass http://{upstream}; proxy_http_version 1.1; proxy_read_timeout 1h;
                 proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
             }} }} }}"
        );
        fs::write(folder.join("nginx.conf"), config).unwrap();
        let mut command = Command::new(program);
        command.arg("-p").arg(folder).args(["-c", "nginx.conf", "-e", "stderr"]);
        let nginx = TestProcess::spawn(command);
        eventually("nginx to listen", async || TcpStream::connect(address).await.is_ok()).await;

        let mut streams = Vec::new();
        for household in 1..=count as u16 {
            let accepting = async { CrowdSocket::accept(nodes.accept().await.unwrap().0).await };
            let (client, node) =
                tokio::join!(CrowdSocket::open(address.port(), "/", household), accepting);
            streams.push(Stream { client: client.unwrap(), node, searches: 0 });
        }
        (nginx, Self(streams))
    }

    /// Relays [`FRAMES_IN_A_ROUND`], and gives the CPU time that it cost each of `processes`.
    pub async fn round<const N: usize>(&mut self, processes: [&TestProcess; N]) -> [Duration; N] {
        let (before, each) = (processes.map(meter::cpu), SEARCHES_IN_A_ROUND / self.0.len());
        let streams: JoinSet<_> = self.0.drain(..).map(|stream| stream.search(each)).collect();
        self.0 = streams.join_all().await;
        std::array::from_fn(|at| meter::cpu(processes[at]) - before[at])
    }
}

impl Stream {
    async fn search(mut self, times: usize) -> Self {
        for game in random_games(rand::random()).take(times) {
            // The hub numbers a link's jobs from 1.
            self.searches += 1;
            let (id, lines) = (self.searches, ScriptedLines::new(&game, 1));
            self.client
                .send([CrowdPlayer::analyze(id, ENGINE, &game.fen(), DEPTH, 1)])
                .await
                .unwrap();
            self.node.receive().await.unwrap();
            for depth in 1..=DEPTH {
                self.node.send([lines.report(JobId(id), depth)]).await.unwrap();
                let frame = self.client.receive().await.unwrap();
                assert!(frame.contains(r#""pv":["#), "{frame}");
            }
            let done = format!(r#"{{"type":"done","job":{id},"reason":"completed"}}"#);
            self.node.send([done]).await.unwrap();
            assert!(self.client.receive().await.unwrap().contains("completed"));
        }
        self
    }
}
