//! From an HTTP request to a [`Socket`] on the bare TCP stream.

use axum::{
    Extension, RequestPartsExt,
    body::Body,
    extract::FromRequestParts,
    http::{Request, StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

use super::hub::Hub;
use crate::net::{AddressPermit, ClientAddress, ConnectionPermit, Socket};

/// A request to open a socket, counted against its address.
pub struct Upgrade {
    switched: OnUpgrade,
    answer: Response,
    address: ClientAddress,
    held: (AddressPermit, ConnectionPermit),
}

impl FromRequestParts<Hub> for Upgrade {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> Result<Self, Response> {
        let no_socket = |cause: &dyn std::fmt::Display| {
            (StatusCode::BAD_REQUEST, format!("This address takes a WebSocket. {cause}\n"))
                .into_response()
        };
        let answer =
            create_response_with_body(&Request::from_parts(parts.clone(), ()), Body::empty)
                .map_err(|error| no_socket(&error))?;
        let switched = parts.extensions.remove().ok_or_else(|| no_socket(&"It needs HTTP/1.1."))?;
        let (Extension(address), Extension(of_connection)) = parts.extract().await?;
        let crowded = || {
            (StatusCode::TOO_MANY_REQUESTS, "This address has too many sockets open.\n")
                .into_response()
        };
        let of_address = hub.addresses.open_socket(address).ok_or_else(crowded)?;
        Ok(Self { switched, answer, address, held: (of_address, of_connection) })
    }
}

impl Upgrade {
    /// Opens the socket and gives it to `talk`, in a task of its own.
    pub fn serve<Talk>(
        self,
        hub: Hub,
        max_message: usize,
        talk: impl FnOnce(Hub, Socket) -> Talk + Send + 'static,
    ) -> Response
    where
        Talk: Future<Output = ()> + Send + 'static,
    {
        let Self { switched, answer, address, held } = self;
        // A second task, so that what the HTTP side needed is freed.
        tokio::spawn(async move {
            let Ok(upgraded) = switched.await else { return };
            let Ok(parts) = upgraded.downcast::<TokioIo<TcpStream>>() else { return };
            let (addresses, stream) = (hub.addresses.clone(), parts.io.into_inner());
            let socket =
                Socket::new(addresses, stream, &parts.read_buf, address, held, max_message);
            hub.sockets.spawn(talk(hub.clone(), socket));
        });
        answer
    }
}
