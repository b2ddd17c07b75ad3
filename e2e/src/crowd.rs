//! Thousands of stand-in nodes and players in one process, each on a real socket to a real hub.

mod lines;
mod node;
mod player;
mod roster;
mod soak;

use std::net::{Ipv4Addr, SocketAddr};

use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig},
};

pub use self::{
    lines::ScriptedLines,
    node::{ENGINE, StandInNode, link},
    player::{CrowdPlayer, CrowdSearchEnd},
    roster::{CrowdCredentials, CrowdMember, CrowdRole},
    soak::{Soak, SoakCounts},
};

/// A WebSocket of text frames, small enough to have ten thousand of.
#[derive(Debug)]
pub struct CrowdSocket(WebSocketStream<TcpStream>);

impl CrowdSocket {
    /// Connects to a port of this machine. Where the system routes all of 127.0.0.0/8, each
    /// `household` has an address of its own, as it would on a network.
    pub async fn open(port: u16, path: &str, household: u16) -> Option<Self> {
        let tcp = TcpSocket::new_v4().unwrap();
        if cfg!(target_os = "linux") {
            tcp.bind((address_of(household), 0).into()).unwrap();
        }
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let stream = tcp.connect(address).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let url = format!("ws://{address}{path}");
        let opening = client_async_with_config(url, stream, Some(small_buffers()));
        Some(Self(Box::pin(opening).await.ok()?.0))
    }

    /// The other end, for a benchmark that stands in for the hub too.
    pub async fn accept(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        let accepting = tokio_tungstenite::accept_async_with_config(stream, Some(small_buffers()));
        Self(accepting.await.unwrap())
    }

    /// Sends frames in one write. None if the socket has closed.
    pub async fn send(&mut self, frames: impl IntoIterator<Item = String>) -> Option<()> {
        for frame in frames {
            self.0.feed(Message::text(frame)).await.ok()?;
        }
        self.0.flush().await.ok()
    }

    /// The next text frame, or none if the socket has closed. Pings are answered meanwhile.
    pub async fn receive(&mut self) -> Option<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.0.next().await?.ok()? {
                return Some(text);
            }
        }
    }
}

/// An HTTP client at the address of `household`, which follows no redirect.
pub fn http_client(household: u16) -> reqwest::Client {
    let address = cfg!(target_os = "linux").then(|| address_of(household).into());
    let client = reqwest::Client::builder().no_proxy().local_address(address);
    // Loading the system's roots is slow, and nothing here uses TLS.
    client
        .tls_built_in_root_certs(false)
        .redirect(reqwest::redirect::Policy::none())
        .build()
        .unwrap()
}

fn address_of(household: u16) -> Ipv4Addr {
    let [high, low] = household.to_be_bytes();
    Ipv4Addr::new(127, 1, high, low)
}

fn small_buffers() -> WebSocketConfig {
    WebSocketConfig::default().read_buffer_size(2048)
}
