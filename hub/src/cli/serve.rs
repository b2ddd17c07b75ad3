//! Starts a hub, and stops it cleanly.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::Context;
use outpost_protocol::NodeToken;
use tokio::{net::TcpListener, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    cluster,
    config::{Settings, VERSION},
    directory::NodeEntry,
    http,
    http::Hub,
    ids::NodeId,
    net,
    registry::Registry,
    runtime::{built_in_node, journal_writer},
    store::Store,
};

const GOODBYE: Duration = Duration::from_secs(5);

/// Serves until the process is told to stop.
pub async fn serve(mut settings: Settings) -> anyhow::Result<()> {
    let stop_requested = stop_signal()?;
    settings.broker()?;
    let wanted = SocketAddr::new(settings.host, settings.port);
    let listener = net::listen(wanted)
        .with_context(|| format!("cannot listen on {wanted}; PORT or HOST picks another"))?;
    settings.port = listener.local_addr()?.port();

    let store = Store::open(&settings.store()?).await?;
    let node_token =
        settings.local_node.then(|| NodeToken::from_random(NodeId::built_in().0, rand::random()));
    let registry =
        Registry::open(store.clone(), node_token.as_ref().map(NodeEntry::built_in)).await?;
    let hub = Hub::assemble(settings, registry).await?;
    let _stop_on_error = hub.shutdown.clone().drop_guard();

    tokio::spawn(hub.shutdown.clone().run_until_cancelled_owned(hub.registry.clone().follow()));
    tokio::spawn(hub.dispatch.clone().run(hub.registry.clone()));
    tokio::spawn(hub.library.clone().follow_bans());
    let sockets_closed = CancellationToken::new();
    let journal = tokio::spawn(journal_writer::run(hub.clone(), sockets_closed.clone()));
    let among_others = hub.broker.is_some().then_some(hub.id);
    let rooms = hub.rooms.open(store.clone(), among_others, sockets_closed.clone());
    let rooms = tokio::spawn(rooms.await?);
    if let Some(broker) = &hub.broker {
        cluster::join(&hub, broker).await?;
    }
    if let Some(token) = node_token {
        built_in_node::start(&hub, token).await.context("the built-in node cannot start")?;
    }
    open_doors(&hub, listener);
    http::portal::announce(&hub).await;

    stop_requested.await;
    tracing::info!("stopping");
    hub.shutdown.cancel();
    hub.sockets.close();
    timeout(GOODBYE, hub.sockets.wait()).await.ok();
    sockets_closed.cancel();
    tokio::try_join!(journal, rooms)?;
    timeout(GOODBYE, store.close()).await.ok();
    Ok(())
}

fn open_doors(hub: &Hub, listener: TcpListener) {
    tokio::spawn(net::accept(listener, http::router(hub), hub.clone()));
    let settings = &hub.settings;
    let host = if settings.host.is_unspecified() {
        IpAddr::from(Ipv4Addr::LOCALHOST)
    } else {
        settings.host
    };
    let address = format!("http://{}", SocketAddr::new(host, settings.port));
    println!("Outpost hub {VERSION} is listening on {address}");
    println!("{}", next_step(settings, &address));
}

/// The command that a newcomer should try next.
fn next_step(settings: &Settings, address: &str) -> String {
    // Cargo sets this for the programs that it runs.
    let from_checkout = std::env::var_os("CARGO_MANIFEST_DIR").is_some();
    let release = if cfg!(debug_assertions) { "" } else { " --release" };
    let program = |name: &str| {
        if from_checkout { format!("cargo run{release} --bin {name} --") } else { name.to_owned() }
    };
    let hub = if address == "http://127.0.0.1:8580" {
        String::new()
    } else {
        format!(" --hub {address}")
    };
    let analyse = format!("{} analyse{hub}", program("outpost"));
    if settings.local_node && settings.serves_guests() {
        format!("Try, in another terminal:\n\n    {analyse}\n")
    } else if settings.local_node && settings.access_token().is_some() {
        format!("Try, with OUTPOST_TOKEN set to the access token:\n\n    {analyse}\n")
    } else {
        format!(
            "Clients need a token. To make one, see:\n\n    {} admin --help\n",
            program("outpost-hub")
        )
    }
}

/// Listens at once, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
