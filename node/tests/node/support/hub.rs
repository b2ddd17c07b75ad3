//! The hub's end of the link, driven by the test.

use std::{
    net::{TcpListener, TcpStream},
    time::Instant,
};

use outpost_protocol::{
    Line, Score, Uci,
    client::EndReason,
    link::{Done, EngineOffer, Failed, NodeHello, NodeMessage, Offer, Report},
};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::{TIMEOUT, eventually};

pub struct ScriptedHub(TcpListener);

impl ScriptedHub {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn url(&self) -> String {
        format!("ws://{}/link", self.0.local_addr().unwrap())
    }

    /// Takes the next connection and reads its hello.
    pub fn accept(&self) -> NodeLink {
        let (stream, _) = eventually("a node to connect", || self.0.accept().ok());
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut socket = tungstenite::accept(stream).unwrap();
        match read(&mut socket) {
            NodeMessage::Hello(hello) => NodeLink { socket, hello },
            other => panic!("expected a hello, not {other:?}"),
        }
    }

    pub fn welcome(&self) -> NodeLink {
        let mut link = self.accept();
        link.welcome(60_000);
        link
    }
}

fn read(socket: &mut WebSocket<TcpStream>) -> NodeMessage {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Message::Text(text) = socket.read().unwrap() {
            return serde_json::from_str(&text).unwrap();
        }
        assert!(Instant::now() < deadline, "the node sends nothing but pings");
    }
}

pub struct NodeLink {
    pub socket: WebSocket<TcpStream>,
    pub hello: NodeHello,
}

impl NodeLink {
    pub fn welcome(&mut self, heartbeat_ms: u64) {
        self.send(json!({
            "type": "welcome", "linkVersion": 1, "version": "9.9.9", "name": "attic",
            "heartbeatMs": heartbeat_ms, "poolSwitch": true,
        }));
    }

    pub fn engine(&self, id: &str) -> &EngineOffer {
        let mut engines = self.hello.offer.engines.iter();
        engines.find(|engine| engine.id.as_str() == id).unwrap_or_else(|| panic!("no {id}"))
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn control(&mut self, control: &str, job: u64) {
        self.send(json!({"type": control, "job": job}));
    }

    pub fn next(&mut self) -> NodeMessage {
        read(&mut self.socket)
    }

    /// The next report of a job, past any of other jobs.
    pub fn report_of(&mut self, job: u64) -> Report {
        loop {
            match self.next() {
                NodeMessage::Report(report) if report.job.0 == job => return report,
                NodeMessage::Report(_) => {}
                other => panic!("expected a report of job {job}, not {other:?}"),
            }
        }
    }

    /// Reads until a job ends. No other job may end first.
    pub fn outcome_of(&mut self, job: u64) -> JobOutcome {
        let (mut blocks, mut offers) = (Vec::new(), Vec::new());
        loop {
            match self.next() {
                NodeMessage::Report(report) if report.job.0 == job => blocks.push(report.lines),
                NodeMessage::Report(_) => {}
                NodeMessage::Offer(offer) => offers.push(offer),
                NodeMessage::Done(done) if done.job.0 == job => {
                    return JobOutcome { blocks, offers, end: Ok(done) };
                }
                NodeMessage::Failed(failed) if failed.job.0 == job => {
                    return JobOutcome { blocks, offers, end: Err(failed) };
                }
                other => panic!("expected job {job} to end, not {other:?}"),
            }
        }
    }

    pub fn run(&mut self, job: Value) -> JobOutcome {
        let id = job["id"].as_u64().unwrap();
        self.send(job);
        self.outcome_of(id)
    }
}

#[derive(Debug)]
pub struct JobOutcome {
    pub blocks: Vec<Vec<Line>>,
    /// The offers that came before the end.
    pub offers: Vec<Offer>,
    pub end: Result<Done, Failed>,
}

impl JobOutcome {
    #[track_caller]
    pub fn done(&self) -> &Done {
        self.end.as_ref().unwrap()
    }

    #[track_caller]
    pub fn reason(&self) -> EndReason {
        self.done().reason
    }

    #[track_caller]
    pub fn failed(&self) -> &Failed {
        self.end.as_ref().unwrap_err()
    }

    pub fn depths(&self) -> Vec<u32> {
        self.blocks.iter().map(|block| block[0].depth).collect()
    }

    /// What a replay compares.
    pub fn trace(&self) -> Vec<(u32, Option<u64>, Score, Vec<Uci>)> {
        let lines = self.blocks.iter().flatten();
        lines.map(|line| (line.depth, line.nodes, line.score, line.pv.clone())).collect()
    }

    /// Each line as `depth score moves`.
    pub fn text(&self) -> Vec<String> {
        let text = |line: &Line| {
            let moves: Vec<_> = line.pv.iter().map(Uci::to_string).collect();
            format!("{} {} {}", line.depth, line.score, moves.join(" "))
        };
        self.blocks.iter().flatten().map(text).collect()
    }
}
