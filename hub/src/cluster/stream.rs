//! Makes NATS, which may drop a message, into a stream that delivers in order or is seen to break.
//!
//! Packets are numbered within a stream. Whoever sees a gap starts a stream with a higher id, and
//! the other side adopts it. Both then forget all that they had told each other.

use std::time::Duration;

use outpost_hub_core::{HubId, Time};

/// A hub that says nothing for this long is lost.
const SILENCE: Duration = Duration::from_secs(3);

/// Well within NATS's default limit of 1 MiB. A longer message spans several packets.
const MAX_PACKET_BYTES: usize = 128 << 10;
const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// Messages are JSON, in which no raw newline occurs.
const END_OF_MESSAGE: u8 = b'\n';

/// One NATS message from one hub to another.
#[derive(Debug)]
pub(super) struct Packet<'a> {
    pub from: HubId,
    stream: u64,
    number: u64,
    body: &'a [u8],
}

impl<'a> Packet<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (from, rest) = bytes.split_first_chunk()?;
        let (stream, rest) = rest.split_first_chunk()?;
        let (number, body) = rest.split_first_chunk()?;
        let (stream, number) = (u64::from_be_bytes(*stream), u64::from_be_bytes(*number));
        Some(Self { from: HubId(u32::from_be_bytes(*from)), stream, number, body })
    }

    fn write(&self) -> Vec<u8> {
        let Self { from, stream, number, body } = *self;
        [&from.0.to_be_bytes()[..], &stream.to_be_bytes(), &number.to_be_bytes(), body].concat()
    }
}

/// One hub's end of its stream to another.
#[derive(Debug)]
pub(super) struct PeerStream {
    id: u64,
    sent: u64,
    received: u64,
    last_heard: Time,
    unfinished: Vec<u8>,
}

impl PeerStream {
    /// Its id comes from the clock, so that it outranks any that has been forgotten.
    pub fn new(now: Time) -> Self {
        Self::numbered(now.0, now)
    }

    pub fn successor(&self, now: Time) -> Self {
        Self::after(self.id, now)
    }

    fn after(id: u64, now: Time) -> Self {
        Self::numbered(now.0.max(id.saturating_add(1)), now)
    }

    fn numbered(id: u64, now: Time) -> Self {
        Self { id, sent: 0, received: 0, last_heard: now, unfinished: Vec::new() }
    }

    pub fn is_silent(&self, now: Time) -> bool {
        now.since(self.last_heard) >= SILENCE
    }

    /// The stream that must take the place of `current`, unless `packet` leaves that intact.
    pub fn replacement(current: Option<&Self>, packet: &Packet, now: Time) -> Option<Self> {
        match current {
            Some(stream) if packet.stream < stream.id || stream.expects(packet) => None,
            Some(stream) if packet.stream > stream.id && packet.number == 0 => {
                Some(Self::numbered(packet.stream, now))
            }
            // A stream that this end has closed is never taken up again: the other end may not know.
            _ => Some(Self::after(packet.stream, now)),
        }
    }

    fn expects(&self, packet: &Packet) -> bool {
        (packet.stream, packet.number) == (self.id, self.received)
            && self.unfinished.len() <= MAX_MESSAGE_BYTES
    }

    /// The messages that `packet` completes; none unless it is this stream's next.
    pub fn take(&mut self, packet: &Packet, now: Time) -> Vec<Vec<u8>> {
        if !self.expects(packet) {
            return Vec::new();
        }
        (self.received, self.last_heard) = (self.received + 1, now);
        let mut messages = Vec::new();
        for piece in packet.body.split_inclusive(|&byte| byte == END_OF_MESSAGE) {
            self.unfinished.extend(piece);
            if self.unfinished.pop_if(|last| *last == END_OF_MESSAGE).is_some() {
                messages.push(std::mem::take(&mut self.unfinished));
            }
        }
        messages
    }

    pub fn pack(&mut self, from: HubId, messages: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
        let mut bytes = Vec::new();
        for message in messages {
            bytes.extend(message);
            bytes.push(END_OF_MESSAGE);
        }
        let packet = |body| {
            self.sent += 1;
            Packet { from, stream: self.id, number: self.sent - 1, body }.write()
        };
        bytes.chunks(MAX_PACKET_BYTES).map(packet).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    /// Writes "0", "1", "2"... on each stream, and expects the same.
    #[derive(Default)]
    struct TestPeer {
        stream: Option<PeerStream>,
        said: u32,
        heard: u32,
        in_flight: VecDeque<Vec<u8>>,
    }

    impl TestPeer {
        fn open(&mut self, stream: PeerStream) {
            (self.stream, self.said, self.heard) = (Some(stream), 0, 0);
        }

        fn say(&mut self, padding: usize, now: Time) {
            if self.stream.is_none() {
                self.open(PeerStream::new(now));
            }
            let message = format!("{}{}", self.said, " ".repeat(padding)).into_bytes();
            self.in_flight
                .extend(self.stream.as_mut().unwrap().pack(HubId(1), [message].into_iter()));
            self.said += 1;
        }

        fn hear(&mut self, bytes: &[u8], now: Time) {
            let packet = Packet::read(bytes).unwrap();
            if let Some(stream) = PeerStream::replacement(self.stream.as_ref(), &packet, now) {
                self.open(stream);
            }
            for message in self.stream.as_mut().unwrap().take(&packet, now) {
                assert_eq!(String::from_utf8(message).unwrap().trim_end(), self.heard.to_string());
                self.heard += 1;
            }
        }
    }

    #[test]
    fn a_packet_is_laid_out_as_in_earlier_releases() {
        let bytes = b"\0\0\0\x01\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0\0a\nb\n";
        let messages = [b"a".to_vec(), b"b".to_vec()];
        let mut stream = PeerStream::new(Time(2));
        assert_eq!(stream.pack(HubId(1), messages.clone().into_iter()), [bytes]);
        let packet = Packet::read(bytes).unwrap();
        assert_eq!((packet.from, stream.take(&packet, Time(3))), (HubId(1), messages.to_vec()));
    }

    #[test]
    fn no_message_is_skipped_and_the_ends_agree_once_losses_stop() {
        for seed in 0..200 {
            let mut rng = StdRng::seed_from_u64(seed);
            let mut ends = [TestPeer::default(), TestPeer::default()];
            let skew = [0, rng.random_range(0..5000)];
            for step in 0..120 {
                let (lossy, side) =
                    (step < 100, if step < 100 { rng.random_range(0..2) } else { step % 2 });
                let now = |side: usize| Time(step as u64 * 10 + skew[side]);
                let long = seed < 3 && rng.random_bool(0.05);
                ends[side].say(if long { MAX_PACKET_BYTES * 2 } else { 0 }, now(side));
                if lossy && rng.random_bool(0.05) {
                    ends[side].stream = None;
                }
                while (!lossy || rng.random_bool(0.6))
                    && let Some(packet) = ends[side].in_flight.pop_front()
                {
                    if !(lossy && rng.random_bool(0.1)) {
                        ends[1 - side].hear(&packet, now(1 - side));
                    }
                }
            }
            let [a, b] = &ends;
            assert!(a.said >= 5 && (a.said, b.said) == (b.heard, a.heard), "seed {seed}");
        }
    }
}
