//! Accepts connections, within a bound and with a deadline for their headers.

use std::{
    io,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{Router, extract::ConnectInfo, http::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use prometheus::IntGauge;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{Notify, OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use super::Addresses;

const HEADERS_WITHIN: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 16 * 1024;

/// To send a request's body and read its answer, which may be the board's engine on a slow line.
const REQUEST_WITHIN: Duration = Duration::from_mins(5);

/// Room for every node reconnecting at once.
const BACKLOG: u32 = 4096;

/// Open files that connections leave to the store and the built-in node.
const SPARE_FILES: u64 = 256;

const WARN_EVERY: Duration = Duration::from_mins(1);

/// A connection's place among `MAX_CONNECTIONS`, which a socket keeps after its upgrade.
pub type ConnectionPermit = Arc<CountedConnection>;

#[derive(Debug)]
pub struct CountedConnection {
    _permit: OwnedSemaphorePermit,
    taken: IntGauge,
}

impl CountedConnection {
    fn take(permit: OwnedSemaphorePermit, taken: IntGauge) -> ConnectionPermit {
        taken.inc();
        Arc::new(Self { _permit: permit, taken })
    }
}

impl Drop for CountedConnection {
    fn drop(&mut self) {
        self.taken.dec();
    }
}

/// Opens a port.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this flag would let two hubs share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Raises the limit on open files, which is often 1,024, and gives how many connections fit.
fn raise_file_limit(wanted: u32) -> usize {
    let files = rlimit::increase_nofile_limit(u64::from(wanted) + SPARE_FILES);
    let fitting = files.map_or(u64::MAX, |files| files - SPARE_FILES.min(files / 2));
    fitting.min(wanted.into()) as usize
}

/// The limits under which a port takes connections.
#[derive(Debug, Clone)]
pub struct Acceptor {
    /// For each port.
    pub max_connections: u32,
    pub addresses: Arc<Addresses>,
    /// Counts the open connections.
    pub open: IntGauge,
    pub shutdown: CancellationToken,
}

impl Acceptor {
    /// Serves `router` until the hub stops.
    pub async fn serve(self, listener: TcpListener, router: Router) {
        let places = raise_file_limit(self.max_connections);
        let limit = if places < self.max_connections as usize {
            "the system's limit on open files (ulimit -Hn, LimitNOFILE)"
        } else {
            "MAX_CONNECTIONS"
        };
        let room = Arc::new(Semaphore::new(places));
        let mut next_warning = Instant::now();
        let accepting = async {
            while let Ok(permit) = room.clone().acquire_owned().await {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        let permit = CountedConnection::take(permit, self.open.clone());
                        tokio::spawn(connection(
                            stream,
                            peer,
                            permit,
                            router.clone(),
                            self.addresses.clone(),
                        ));
                    }
                    Err(error) => {
                        tracing::warn!("cannot accept a connection: {error}");
                        // Out of file descriptors, most likely; give some time to close.
                        tokio::time::sleep(Duration::from_millis(250)).await;
                    }
                }
                if room.available_permits() == 0 && next_warning <= Instant::now() {
                    next_warning = Instant::now() + WARN_EVERY;
                    tracing::warn!(
                        "all {places} connections are in use, so others wait; raise {limit}"
                    );
                }
            }
        };
        self.shutdown.run_until_cancelled(accepting).await;
    }
}

async fn connection(
    stream: TcpStream,
    peer: SocketAddr,
    permit: ConnectionPermit,
    router: Router,
    addresses: Arc<Addresses>,
) {
    let Some(_counted) = addresses.open_connection(peer.ip()) else { return };
    // HTTP takes 20 KB a connection, so a crowd that arrives at once gets it only as each speaks.
    if timeout(HEADERS_WITHIN, stream.peek(&mut [0])).await.is_ok() {
        Box::pin(serve_http(stream, peer, permit, router, &addresses)).await;
    }
}

async fn serve_http(
    stream: TcpStream,
    peer: SocketAddr,
    permit: ConnectionPermit,
    router: Router,
    addresses: &Addresses,
) {
    stream.set_nodelay(true).ok();
    let request_began = Notify::new();
    let service = service_fn(|mut request: Request<Incoming>| {
        request_began.notify_one();
        let client = addresses.client(peer.ip(), request.headers());
        request.extensions_mut().insert(client);
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(permit.clone());
        router.clone().oneshot(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADERS_WITHIN)
        .max_buf_size(MAX_HEADER_BYTES);
    let stalled =
        async { while timeout(REQUEST_WITHIN, request_began.notified()).await.is_ok() {} };
    tokio::select! {
        // A peer that hangs up or talks nonsense has been answered by hyper as far as it can be.
        _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades() => {}
        () = stalled => {}
    }
}
