//! Accepts connections, within a bound and with a deadline for their headers.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, extract::ConnectInfo, http::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
};
use tower::ServiceExt;

use crate::hub::Hub;

const HEADERS_WITHIN: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 16 * 1024;

/// Room for every node reconnecting at once.
const BACKLOG: u32 = 4096;

/// A connection's place among `MAX_CONNECTIONS`, which a socket keeps after its upgrade.
pub(super) type Ticket = Arc<OwnedSemaphorePermit>;

/// Opens a port.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this flag would let two hubs share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves `router` until the hub stops.
pub async fn accept(listener: TcpListener, router: Router, hub: Hub) {
    let room = Arc::new(Semaphore::new(hub.settings.max_connections as usize));
    let accepting = async {
        while let Ok(ticket) = room.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    tokio::spawn(connection(
                        stream,
                        peer,
                        Arc::new(ticket),
                        router.clone(),
                        hub.clone(),
                    ));
                }
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    // Out of file descriptors, most likely; give some time to close.
                    tokio::time::sleep(Duration::from_millis(250)).await;
                }
            }
        }
    };
    hub.shutdown.run_until_cancelled(accepting).await;
}

async fn connection(stream: TcpStream, peer: SocketAddr, ticket: Ticket, router: Router, hub: Hub) {
    stream.set_nodelay(true).ok();
    let service = service_fn(|mut request: Request<Incoming>| {
        let client = hub.addresses.client(peer.ip(), request.headers());
        request.extensions_mut().insert(client);
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(ticket.clone());
        router.clone().oneshot(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADERS_WITHIN)
        .max_buf_size(MAX_HEADER_BYTES);
    // A peer that hangs up or talks nonsense has been answered by hyper as far as it can be.
    http.serve_connection(TokioIo::new(stream), service).with_upgrades().await.ok();
}
