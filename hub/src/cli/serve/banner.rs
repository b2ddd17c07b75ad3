//! What a hub prints once it listens.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::config::{Settings, VERSION};

pub(super) fn print(settings: &Settings) {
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
