//! Asks the running hub, directly and by its public address, as browsers and nodes do.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use outpost_node::Findings;
use reqwest::{Client, StatusCode, redirect::Policy};

use crate::{config::Settings, http::SeenClient};

const TIMEOUT: Duration = Duration::from_secs(5);

/// Addresses that are reserved for documentation. They are only ever the text of a header.
const CLAIMED_ADDRESSES: [&str; 2] = ["192.0.2.1", "198.51.100.1"];

pub async fn check(settings: &Settings, findings: &mut Findings) -> Result<()> {
    let client = Client::builder().timeout(TIMEOUT).redirect(Policy::none()).http1_only();
    let client = client.no_proxy().build()?;
    let host =
        if settings.host.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { settings.host };
    let direct = format!("http://{}", SocketAddr::new(host, settings.port));
    if sender(&client, &direct, CLAIMED_ADDRESSES[0]).await.is_err() {
        findings.note(format!("no hub answers at {direct}: start it, then check again"));
        return Ok(());
    }
    findings.ok(format!("the hub answers at {direct}"));
    if let Some(origin) = &settings.public_origin {
        check_public(&client, &origin.to_string(), settings, findings).await;
    }
    Ok(())
}

async fn check_public(client: &Client, origin: &str, settings: &Settings, findings: &mut Findings) {
    let [one, other] = CLAIMED_ADDRESSES.map(|claimed| sender(client, origin, claimed));
    let (one, other) = match tokio::try_join!(one, other) {
        Ok(senders) => senders,
        Err(error) => return findings.fix(format!("{origin} does not lead to the hub: {error:#}")),
    };
    if origin.starts_with("https://") && !one.trusted_proxy {
        findings.fix("the proxy's address is not in the running hub's TRUSTED_PROXIES");
    } else if one.client != other.client {
        findings.fix(
            "the hub believes a client's own X-Forwarded-For: have the proxy replace that header \
             with the address that it sees",
        );
    } else {
        findings.ok(format!("{origin} leads to the hub, which ignores a forged address"));
    }

    let link = settings.link_url.as_ref().map(|url| url.as_str().replacen("ws", "http", 1));
    let link = link.unwrap_or_else(|| format!("{origin}/link"));
    for (url, page) in [(format!("{origin}/ws"), Some(origin)), (link, None)] {
        match open_socket(client, &url, page).await {
            Ok(()) => findings.ok(format!("{url} opens a WebSocket")),
            Err(error) => findings.fix(format!("{url} opens no WebSocket: {error:#}")),
        }
    }

    let metrics = client.get(format!("{origin}/metrics")).send().await;
    if one.trusted_proxy && metrics.is_ok_and(|response| response.status().is_success()) {
        findings.fix("anyone can read /metrics: have the proxy send X-Forwarded-For");
    }
}

async fn sender(client: &Client, base: &str, claimed: &str) -> Result<SeenClient> {
    let request = client.get(format!("{base}/health/client")).header("x-forwarded-for", claimed);
    let response = request.send().await.map_err(reqwest::Error::without_url)?;
    let status = response.status();
    ensure!(
        status != StatusCode::FORBIDDEN,
        "the host name is refused; the running hub needs this PUBLIC_ORIGIN, and the proxy must \
         pass Host on"
    );
    ensure!(status.is_success(), "the answer was {status}");
    response.json().await.ok().context("another program answers there")
}

async fn open_socket(client: &Client, url: &str, page: Option<&str>) -> Result<()> {
    let mut request = client
        .get(url)
        .header("connection", "upgrade")
        .header("upgrade", "websocket")
        .header("sec-websocket-version", "13")
        .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
    if let Some(origin) = page {
        request = request.header("origin", origin);
    }
    let status = request.send().await.map_err(reqwest::Error::without_url)?.status();
    ensure!(status != StatusCode::FORBIDDEN, "the running hub has another PUBLIC_ORIGIN");
    ensure!(
        status == StatusCode::SWITCHING_PROTOCOLS,
        "the answer was {status}; the proxy must pass Upgrade and Connection on, over HTTP/1.1"
    );
    Ok(())
}
