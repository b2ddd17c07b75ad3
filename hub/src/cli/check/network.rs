//! Settings that contradict each other, or that are unsafe on a network.

use std::net::IpAddr;

use ipnet::IpNet;
use outpost_node::Findings;

use crate::config::Settings;

const MIN_SECRET_CHARS: usize = 16;

pub fn check(settings: &Settings, findings: &mut Findings) {
    if settings.serves_only_this_machine() {
        return findings.ok("the hub serves this machine only");
    }
    check_origin(settings, findings);
    check_proxies(settings, findings);
    if !settings.rate_limits {
        findings.fix("RATE_LIMITS is off, which is meant for benchmarks");
    }
    let secrets =
        [("ACCESS_TOKEN", settings.access_token()), ("METRICS_TOKEN", settings.metrics_token())];
    for (name, secret) in secrets {
        if secret.is_some_and(|secret| secret.expose().len() < MIN_SECRET_CHARS) {
            findings
                .fix(format!("{name} can be guessed: use {MIN_SECRET_CHARS} characters or more"));
        }
    }
}

fn check_origin(settings: &Settings, findings: &mut Findings) {
    match settings.public_origin.as_ref().map(ToString::to_string) {
        None => findings.fix(
            "PUBLIC_ORIGIN is not set, so the hub cannot check host names or tell nodes its address",
        ),
        Some(origin) if origin.starts_with("http://") => findings.note(format!(
            "{origin} has no TLS: tokens and passwords cross the network in the clear"
        )),
        Some(_) if settings.trusted_proxies.is_empty() => findings.fix(
            "an https origin means a proxy, but TRUSTED_PROXIES is empty: everyone would share the \
             proxy's address and its limits",
        ),
        Some(_) => {}
    }
    if let Some(url) = &settings.link_url
        && !(["ws", "wss"].contains(&url.scheme()) && url.path().ends_with("/link"))
    {
        findings.fix(format!("LINK_URL should look like wss://nodes.example.org/link, not {url}"));
    }
}

fn check_proxies(settings: &Settings, findings: &mut Findings) {
    let proxies = &settings.trusted_proxies;
    for network in proxies.iter().filter(|network| is_wide_open(network)) {
        findings.fix(format!(
            "TRUSTED_PROXIES holds {network}, so strangers can choose their address: list only the proxy"
        ));
    }
    let host = settings.host;
    if host.is_loopback() && !proxies.is_empty() && !proxies.iter().any(|net| net.contains(&host)) {
        findings.fix(format!(
            "a proxy can reach this hub only from {host}: add that to TRUSTED_PROXIES"
        ));
    }
}

/// Wider than any provider's range of proxies, and not a private network.
fn is_wide_open(network: &IpNet) -> bool {
    match network.network() {
        IpAddr::V4(first) => {
            network.prefix_len() <= 8 && !first.is_private() && !first.is_loopback()
        }
        IpAddr::V6(first) => network.prefix_len() <= 16 && !first.is_unique_local(),
    }
}
