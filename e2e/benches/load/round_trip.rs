//! From `analyze` to `bestmove` at depth 1, through a real node, beside what it cannot do without:
//! the same search on a bare pipe, and two bare WebSocket hops.
//!
//! The bare parts are timed in two ways: each alone and added up, and joined into a chain of the
//! same four processes that a real search passes through.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use outpost_e2e::{Credential, Hub, Process, crowd::Player, program, random_games};
use serde_json::json;
use tokio::{task::spawn_blocking, time::sleep};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, protocol::WebSocketConfig};

use crate::town::{Town, usual_roles};

/// The argument that makes this program a bare WebSocket server; see [`serve_bare`].
pub const BARE: &str = "bare";

const BESTMOVE: &str = r#"{"type":"bestmove""#;

const ROUNDS: usize = 50;
const SEARCHES_IN_A_ROUND: usize = 100;

pub async fn run() {
    let hub = Hub::bare(&[]).await;
    let (_node, token) = private_node(&hub).await;
    compare("Idle", hub.port, &token).await;

    let mut town = Town::with_nodes(Hub::bare(&[]).await, &usual_roles(1000)).await;
    town.let_players_in().await;
    let (_node, token) = private_node(&town.hub).await;
    sleep(Duration::from_secs(4)).await;
    compare("Among 10,000 clients and 1,000 nodes", town.hub.port, &token).await;
    town.check().await;
}

/// A real node on the native engine, and a token for it.
pub async fn private_node(hub: &Hub) -> (Process, Credential) {
    let node = hub.add_node("ann", &[]);
    let token = hub.add_token("ann", &["--node", &node.id]);
    (hub.node(&node).start().await, token)
}

/// All take turns, so that a change in the machine's speed touches each.
pub async fn compare(name: &str, port: u16, token: &Credential) {
    let (_echo, echo_port) = start_bare("echo").await;
    let (_bridge, bridge_port) = start_bare("engine").await;
    let (_relay, relay_port) = start_bare(&bridge_port.to_string()).await;
    let hello = json!({ "type": "hello", "protocolVersion": 1, "token": token.token }).to_string();

    let measuring = spawn_blocking(move || {
        let mut pipe = Pipe::open();
        let [mut echo, mut chain, mut hub] = [echo_port, relay_port, port].map(connect);
        ask(&mut hub, hello, r#"{"type":"welcome""#);
        let mut searches = random_games(rand::random()).map(|game| game.fen()).zip(1..);
        let analyze = |(fen, id): &(String, u64)| Player::analyze(*id, "outpost", fen, 1, 1);
        let mut times = [const { Vec::new() }; 4];
        for _ in 0..ROUNDS {
            let batch: Vec<_> = searches.by_ref().take(SEARCHES_IN_A_ROUND).collect();
            times[0].extend(batch.iter().map(|(fen, _)| pipe.search(fen)));
            times[1].extend(batch.iter().map(|it| ask(&mut echo, analyze(it), "{")));
            times[2].extend(batch.iter().map(|(fen, _)| ask(&mut chain, fen.clone(), "bestmove")));
            times[3].extend(batch.iter().map(|it| ask(&mut hub, analyze(it), BESTMOVE)));
        }
        times
    });
    let [pipe, hop, chain, hub] = measuring.await.unwrap().map(|mut times| {
        times.sort_unstable();
        [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e6)
    });
    println!("{name}, median and 99th percentile in µs:");
    println!("  pipe {pipe:.0?}, one hop {hop:.0?}, bare chain {chain:.0?}, Outpost {hub:.0?}");
    let (to_sum, to_chain) = (hub[0] / (pipe[0] + 2.0 * hop[0]), hub[0] / chain[0]);
    println!("  {to_sum:.2} times the pipe plus two hops, {to_chain:.2} times the chain");
}

async fn start_bare(behind: &str) -> (Process, u16) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([BARE, behind]).env("OUTPOST_PROGRAMS", program("outpost-hub").parent().unwrap());
    let process = Process::spawn(command);
    let port = process.wait_for("").await.parse().unwrap();
    (process, port)
}

/// Answers each frame of one socket with what is `behind` it: `echo`, the `engine`, or the port of
/// another such server.
pub fn serve_bare(behind: &str) {
    let mut answer: Box<dyn FnMut(Message) -> Message> = match behind {
        "echo" => Box::new(|frame| frame),
        "engine" => {
            let mut pipe = Pipe::open();
            Box::new(move |fen| {
                pipe.search(fen.to_text().unwrap());
                Message::text(&pipe.line)
            })
        }
        port => {
            let mut next = connect(port.parse().unwrap());
            Box::new(move |frame| next.send(frame).and_then(|()| next.read()).unwrap())
        }
    };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    println!("{}", listener.local_addr().unwrap().port());
    let stream = listener.accept().unwrap().0;
    stream.set_nodelay(true).unwrap();
    let mut socket = tungstenite::accept_with_config(stream, small_buffer()).unwrap();
    while socket.read().and_then(|frame| socket.send(answer(frame))).is_ok() {}
}

/// Tungstenite clears its whole buffer for each read, which would flatter the hub.
fn small_buffer() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(2048))
}

fn connect(port: u16) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_nodelay(true).unwrap();
    let url = format!("ws://127.0.0.1:{port}/ws");
    tungstenite::client::client_with_config(url, stream, small_buffer()).unwrap().0
}

/// Times from sending `frame` to reading one that starts with `answer`.
fn ask(socket: &mut WebSocket<TcpStream>, frame: String, answer: &str) -> Duration {
    let start = Instant::now();
    socket.send(Message::text(frame)).unwrap();
    loop {
        let Message::Text(text) = socket.read().unwrap() else { continue };
        assert!(!text.starts_with(r#"{"type":"error""#), "{text}");
        if text.starts_with(answer) {
            return start.elapsed();
        }
    }
}

struct Pipe {
    child: Child,
    output: BufReader<ChildStdout>,
    /// The last that was read.
    line: String,
}

impl Pipe {
    fn open() -> Self {
        let mut command = Command::new(program("outpost-engine"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = Self {
            output: BufReader::new(child.stdout.take().unwrap()),
            child,
            line: String::new(),
        };
        // The hash that a private search gets by default.
        pipe.ask("uci\nsetoption name Hash value 64\nisready\n", "readyok");
        pipe
    }

    fn search(&mut self, fen: &str) -> Duration {
        self.ask(&format!("position fen {fen}\ngo depth 1\n"), "bestmove")
    }

    fn ask(&mut self, commands: &str, answer: &str) -> Duration {
        let start = Instant::now();
        self.child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        self.line.clear();
        while !self.line.starts_with(answer) {
            self.line.clear();
            assert!(self.output.read_line(&mut self.line).unwrap() > 0, "the engine exited");
        }
        start.elapsed()
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
