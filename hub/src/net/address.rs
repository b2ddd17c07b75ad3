//! Whose request this is, and what each address has open.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use axum::http::HeaderMap;
use ipnet::{IpNet, Ipv6Net};
use outpost_hub_core::GuestId;
use outpost_protocol::TokenId;
use sha2::{Digest, Sha256};

use super::debt::Debts;
use crate::{clock, config::Settings, net::tally::Tally};

/// A school may have this many sockets behind one address.
const MAX_SOCKETS: usize = 2048;
/// And as many connections that are not sockets, or not yet.
const MAX_HTTP_CONNECTIONS: usize = 2048;

/// Each may hold a megabyte while it arrives.
const MAX_LARGE_MESSAGES: usize = 64;

/// The sockets of an address that have no token may cost this many bytes a second.
const PACE: u32 = 256 * 1024;
/// How far ahead of that pace they may get before they wait, and the longest that they wait.
const PACE_BURST: Duration = Duration::from_secs(5);
const MAX_PAUSE: Duration = Duration::from_secs(30);

const MAX_BAD_TOKENS: u32 = 20;
const BAD_TOKEN_WINDOW: Duration = Duration::from_mins(10);

/// A client's address as a salted hash, so that it can be counted and logged but not read.
/// Every request carries one as an extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientAddress(pub GuestId);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    HttpConnection,
    Socket,
    LargeMessage,
    GuestSession,
}

type Counts = HashMap<(ClientAddress, Use), usize>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The limits that apply to an address.
#[derive(Debug)]
pub struct Addresses {
    salt: String,
    proxies: Vec<IpNet>,
    rate_limits: bool,
    max_guest_sessions: usize,
    counts: Arc<Mutex<Counts>>,
    guessers: Mutex<Tally<ClientAddress>>,
    traffic: Mutex<Debts>,
}

/// One connection, session or message counted against an address, until it is dropped.
#[derive(Debug)]
pub struct AddressPermit {
    counts: Arc<Mutex<Counts>>,
    key: (ClientAddress, Use),
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        match counts.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}

impl Addresses {
    pub fn new(settings: &Settings, salt: String) -> Self {
        Self {
            salt,
            proxies: settings.trusted_proxies.clone(),
            rate_limits: settings.rate_limits,
            max_guest_sessions: settings.max_sessions_per_ip,
            counts: Arc::default(),
            guessers: Mutex::new(Tally::new(MAX_BAD_TOKENS, BAD_TOKEN_WINDOW)),
            traffic: Mutex::new(Debts::new()),
        }
    }

    pub(super) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> ClientAddress {
        let network = match true_address(peer, headers, &self.proxies) {
            // One household has a whole /64.
            IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).network().into(),
            address => address,
        };
        let hash = Sha256::digest(format!("{}{network}", self.salt));
        ClientAddress(GuestId(TokenId::from_random(std::array::from_fn(|i| hash[i]))))
    }

    /// Counts a new connection, unless its peer has too many. A trusted proxy carries everyone's.
    pub(super) fn open_connection(&self, peer: IpAddr) -> Option<AddressPermit> {
        let is_proxy = self.proxies.iter().any(|proxy| proxy.contains(&peer.to_canonical()));
        let max = if is_proxy { usize::MAX } else { self.limit(MAX_HTTP_CONNECTIONS) };
        self.seat(self.client(peer, &HeaderMap::new()), Use::HttpConnection, max)
    }

    /// Counts a socket, unless the address has too many.
    pub fn open_socket(&self, address: ClientAddress) -> Option<AddressPermit> {
        self.seat(address, Use::Socket, self.limit(MAX_SOCKETS))
    }

    /// Counts a large message that has begun to arrive, unless the address is sending too many.
    pub(super) fn begin_large_message(&self, address: ClientAddress) -> Option<AddressPermit> {
        self.seat(address, Use::LargeMessage, self.limit(MAX_LARGE_MESSAGES))
    }

    fn limit(&self, max: usize) -> usize {
        if self.rate_limits { max } else { usize::MAX }
    }

    /// Counts a guest's session, unless the address has too many.
    pub fn open_guest_session(&self, address: ClientAddress) -> Option<AddressPermit> {
        self.seat(address, Use::GuestSession, self.max_guest_sessions)
    }

    fn seat(&self, address: ClientAddress, kind: Use, max: usize) -> Option<AddressPermit> {
        let (mut counts, key) = (lock(&self.counts), (address, kind));
        let count = counts.get(&key).copied().unwrap_or(0);
        (count < max).then(|| {
            counts.insert(key, count + 1);
            AddressPermit { counts: self.counts.clone(), key }
        })
    }

    /// Counts the traffic of a socket with no token, and gives how long that socket must wait;
    /// none if too many others are waiting already.
    pub(super) fn pace(&self, address: ClientAddress, bytes: usize) -> Option<Duration> {
        if !self.rate_limits || bytes == 0 {
            return Some(Duration::ZERO);
        }
        let cost = Duration::from_secs(bytes as u64) / PACE;
        let (mut traffic, now) = (lock(&self.traffic), Instant::now());
        let wait = (traffic.owed(address.0, now) + cost).saturating_sub(PACE_BURST);
        (wait <= MAX_PAUSE).then(|| {
            traffic.add(address.0, cost, now);
            wait
        })
    }

    /// Whether the address has sent too many bad tokens lately.
    pub fn is_guessing(&self, address: ClientAddress) -> bool {
        self.rate_limits && lock(&self.guessers).is_full(&address, clock::now())
    }

    /// Counts a bad token.
    pub fn sent_bad_token(&self, address: ClientAddress) {
        lock(&self.guessers).add(address, clock::now());
    }
}

/// Walks `X-Forwarded-For` back from the peer for as long as a trusted proxy wrote it.
fn true_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut address = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) =
            hops.next().and_then(|hop| str::from_utf8(hop).ok()?.trim().parse::<IpAddr>().ok())
    {
        address = hop.to_canonical();
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_peer_cannot_take_every_connection_unless_it_is_the_proxy() {
        let addresses = Addresses {
            salt: String::new(),
            proxies: vec!["10.0.0.1/32".parse().unwrap()],
            rate_limits: true,
            max_guest_sessions: 0,
            counts: Arc::default(),
            guessers: Mutex::new(Tally::new(MAX_BAD_TOKENS, BAD_TOKEN_WINDOW)),
            traffic: Mutex::new(Debts::new()),
        };
        let open_many = |peer: &str| {
            let attempts = (0..3000).map(|_| addresses.open_connection(peer.parse().unwrap()));
            Vec::from_iter(attempts.flatten())
        };
        let held = ["192.0.2.1", "192.0.2.2", "10.0.0.1"].map(open_many);
        assert_eq!(held.each_ref().map(Vec::len), [2048, 2048, 3000]);
        drop(held);
        assert!(lock(&addresses.counts).is_empty());
    }

    #[test]
    fn only_a_trusted_proxy_can_name_the_client() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        let cases = [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
            ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, nonsense", "10.0.0.1"),
        ];
        for (peer, forwarded, client) in cases {
            let headers = HeaderMap::from_iter([(
                "x-forwarded-for".parse().unwrap(),
                forwarded.parse().unwrap(),
            )]);
            assert_eq!(true_address(peer.parse().unwrap(), &headers, &proxies).to_string(), client);
        }
    }
}
