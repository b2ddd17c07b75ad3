//! Makes NATS, which may drop a message, into a line that delivers in order or is seen to break.
//!
//! Packets are numbered within a line. Whoever sees a gap starts a line with a higher id, and the
//! other side adopts it. Both then forget all that they had told each other.

use std::time::Duration;

use crate::{ids::HubId, time::Time};

/// A hub that says nothing for this long is lost.
const SILENCE: Duration = Duration::from_secs(3);

/// Well within NATS's default limit of 1 MiB. A longer letter spans several packets.
const MAX_PACKET_BYTES: usize = 128 << 10;
const MAX_LETTER_BYTES: usize = 64 << 20;

/// Letters are JSON, in which no raw newline occurs.
const END_OF_LETTER: u8 = b'\n';

/// One NATS message from one hub to another.
#[derive(Debug)]
pub(super) struct Packet<'a> {
    pub from: HubId,
    line: u64,
    number: u64,
    body: &'a [u8],
}

impl<'a> Packet<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (from, rest) = bytes.split_first_chunk()?;
        let (line, rest) = rest.split_first_chunk()?;
        let (number, body) = rest.split_first_chunk()?;
        let (line, number) = (u64::from_be_bytes(*line), u64::from_be_bytes(*number));
        Some(Self { from: HubId(u32::from_be_bytes(*from)), line, number, body })
    }

    fn write(&self) -> Vec<u8> {
        let Self { from, line, number, body } = *self;
        [&from.0.to_be_bytes()[..], &line.to_be_bytes(), &number.to_be_bytes(), body].concat()
    }
}

/// What a packet means for the line that it arrives on.
#[derive(Debug)]
pub(super) enum Receipt {
    Keeps,
    Replaces(Line),
}

/// One hub's end of its line to another.
#[derive(Debug)]
pub(super) struct Line {
    id: u64,
    sent: u64,
    received: u64,
    last_heard: Time,
    unfinished: Vec<u8>,
}

impl Line {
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

    pub fn examine(current: Option<&Self>, packet: &Packet, now: Time) -> Receipt {
        match current {
            Some(line) if packet.line < line.id || line.expects(packet) => Receipt::Keeps,
            Some(line) if packet.line > line.id && packet.number == 0 => {
                Receipt::Replaces(Self::numbered(packet.line, now))
            }
            // A line that this end has closed is never taken up again: the other end may not know.
            _ => Receipt::Replaces(Self::after(packet.line, now)),
        }
    }

    fn expects(&self, packet: &Packet) -> bool {
        (packet.line, packet.number) == (self.id, self.received)
            && self.unfinished.len() <= MAX_LETTER_BYTES
    }

    /// The letters that `packet` completes; none unless it is this line's next.
    pub fn take(&mut self, packet: &Packet, now: Time) -> Vec<Vec<u8>> {
        if !self.expects(packet) {
            return Vec::new();
        }
        (self.received, self.last_heard) = (self.received + 1, now);
        let mut letters = Vec::new();
        for piece in packet.body.split_inclusive(|&byte| byte == END_OF_LETTER) {
            self.unfinished.extend(piece);
            if self.unfinished.pop_if(|last| *last == END_OF_LETTER).is_some() {
                letters.push(std::mem::take(&mut self.unfinished));
            }
        }
        letters
    }

    pub fn pack(&mut self, from: HubId, letters: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
        let mut stream = Vec::new();
        for letter in letters {
            stream.extend(letter);
            stream.push(END_OF_LETTER);
        }
        let packet = |body| {
            self.sent += 1;
            Packet { from, line: self.id, number: self.sent - 1, body }.write()
        };
        stream.chunks(MAX_PACKET_BYTES).map(packet).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    /// Writes "0", "1", "2"... on each line, and expects the same.
    #[derive(Default)]
    struct End {
        line: Option<Line>,
        said: u32,
        heard: u32,
        in_flight: VecDeque<Vec<u8>>,
    }

    impl End {
        fn open(&mut self, line: Line) {
            (self.line, self.said, self.heard) = (Some(line), 0, 0);
        }

        fn say(&mut self, padding: usize, now: Time) {
            if self.line.is_none() {
                self.open(Line::new(now));
            }
            let letter = format!("{}{}", self.said, " ".repeat(padding)).into_bytes();
            self.in_flight.extend(self.line.as_mut().unwrap().pack(HubId(1), [letter].into_iter()));
            self.said += 1;
        }

        fn hear(&mut self, bytes: &[u8], now: Time) {
            let packet = Packet::read(bytes).unwrap();
            if let Receipt::Replaces(line) = Line::examine(self.line.as_ref(), &packet, now) {
                self.open(line);
            }
            for letter in self.line.as_mut().unwrap().take(&packet, now) {
                assert_eq!(String::from_utf8(letter).unwrap().trim_end(), self.heard.to_string());
                self.heard += 1;
            }
        }
    }

    #[test]
    fn no_letter_is_skipped_and_the_ends_agree_once_losses_stop() {
        for seed in 0..200 {
            let mut rng = StdRng::seed_from_u64(seed);
            let mut ends = [End::default(), End::default()];
            let skew = [0, rng.random_range(0..5000)];
            for step in 0..120 {
                let (lossy, side) =
                    (step < 100, if step < 100 { rng.random_range(0..2) } else { step % 2 });
                let now = |side: usize| Time(step as u64 * 10 + skew[side]);
                let long = seed < 3 && rng.random_bool(0.05);
                ends[side].say(if long { MAX_PACKET_BYTES * 2 } else { 0 }, now(side));
                if lossy && rng.random_bool(0.05) {
                    ends[side].line = None;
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
