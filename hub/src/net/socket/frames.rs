//! Turns a socket's bytes into messages, and messages into bytes.
//!
//! Tungstenite keeps the protocol's rules, but its buffers never shrink. So it is given one whole
//! frame at a time, which leaves it empty and lets it be replaced after a large message.

use std::io::{self, Cursor, Read, Write};

use tungstenite::{
    Error, Message,
    protocol::{
        CloseFrame, Role, WebSocketConfig, WebSocketContext,
        frame::{
            FrameHeader,
            coding::{Control, Data, OpCode},
        },
    },
};

use super::Closing;

/// The only buffer that an idle socket keeps. Any control frame fits.
const KEPT_BYTES: usize = 256;

/// After a message longer than this, the buffer that grew for it is let go.
const RENEW_AFTER_BYTES: usize = 4 * KEPT_BYTES;

const MAX_HEADER_BYTES: usize = 14;

/// Even an empty fragment takes some work.
const MAX_FRAGMENTS: usize = 4096;

#[derive(Debug)]
pub(super) struct FrameCodec {
    protocol: WebSocketContext,
    max_message: usize,
    /// The bound in force, which may be lower.
    limit: usize,
    /// What has arrived, of which the first `consumed` bytes are done with.
    arrived: Vec<u8>,
    consumed: usize,
    /// The bytes of the fragments of an unfinished message.
    fragments: usize,
    fragment_count: usize,
    /// The bytes of all the frames of the last message.
    pub last_length: usize,
    /// What is to be written.
    pub unsent: Vec<u8>,
}

impl FrameCodec {
    pub fn new(max_message: usize) -> Self {
        Self {
            protocol: protocol(max_message),
            max_message,
            limit: max_message,
            arrived: Vec::new(),
            consumed: 0,
            fragments: 0,
            fragment_count: 0,
            last_length: 0,
            unsent: Vec::new(),
        }
    }

    pub fn limit_to(&mut self, bytes: usize) {
        self.limit = bytes.min(self.max_message);
    }

    pub fn take_in(&mut self, bytes: &[u8]) {
        self.arrived.drain(..std::mem::take(&mut self.consumed));
        self.arrived.extend_from_slice(bytes);
    }

    /// How many bytes wait for the rest of their message.
    pub fn held(&self) -> usize {
        self.fragments + self.arrived.len() - self.consumed
    }

    /// The next message other than a close, if all of it has arrived. A ping gets its pong.
    pub fn next(&mut self) -> Result<Option<Message>, Closing> {
        while let Some((header, length)) = self.whole_frame()? {
            let frame = &self.arrived[self.consumed..][..length];
            let mut stream = MemoryStream { frame, unsent: &mut self.unsent };
            let read = self.protocol.read(&mut stream);
            if matches!(header.opcode, OpCode::Control(_)) {
                self.protocol.flush(&mut stream).ok();
            } else {
                self.fragments += length;
                self.fragment_count += 1;
            }
            self.consume(length);
            match read {
                Ok(Message::Close(_)) => return Err(Closing::Gone),
                Ok(message @ (Message::Ping(_) | Message::Pong(_))) => {
                    self.last_length = length;
                    return Ok(Some(message));
                }
                Ok(message) => {
                    (self.last_length, self.fragment_count) =
                        (std::mem::take(&mut self.fragments), 0);
                    if self.last_length > RENEW_AFTER_BYTES && self.protocol.can_write() {
                        self.protocol = protocol(self.max_message);
                    }
                    return Ok(Some(message));
                }
                Err(Error::Io(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
        if self.consumed == self.arrived.len() {
            (self.arrived, self.consumed) = (Vec::new(), 0);
        }
    }

    /// The next frame's header and length, if all of it has arrived.
    fn whole_frame(&self) -> Result<Option<(FrameHeader, usize)>, Closing> {
        let rest = &self.arrived[self.consumed..];
        if rest.is_empty() {
            return Ok(None);
        }
        let mut cursor = Cursor::new(rest);
        let Some((header, payload)) = FrameHeader::parse(&mut cursor)? else { return Ok(None) };
        // Tungstenite holds a fragmented message to `max_message` exactly.
        let too_many = self.fragments > 2 * self.limit || self.fragment_count >= MAX_FRAGMENTS;
        if payload > self.limit as u64 || too_many {
            return Err(Closing::TooLarge);
        }
        let length = (cursor.position() + payload) as usize;
        Ok((length <= rest.len()).then_some((header, length)))
    }

    pub fn put_text(&mut self, text: &str) {
        self.put(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub fn put_ping(&mut self) {
        self.put(OpCode::Control(Control::Ping), &[]);
    }

    fn put(&mut self, opcode: OpCode, payload: &[u8]) {
        self.unsent.reserve(MAX_HEADER_BYTES + payload.len());
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        header.format(payload.len() as u64, &mut self.unsent).expect("a vector takes any write");
        self.unsent.extend_from_slice(payload);
    }

    /// Says goodbye, and gives whether the peer has yet to.
    pub fn put_close(&mut self, close: CloseFrame) -> bool {
        self.protocol
            .close(&mut MemoryStream { frame: &[], unsent: &mut self.unsent }, Some(close))
            .ok();
        self.protocol.can_read()
    }
}

fn protocol(max_message: usize) -> WebSocketContext {
    let config = WebSocketConfig::default().read_buffer_size(KEPT_BYTES);
    WebSocketContext::new(Role::Server, Some(config.max_message_size(Some(max_message))))
}

impl From<Error> for Closing {
    fn from(error: Error) -> Self {
        match error {
            Error::Capacity(_) => Self::TooLarge,
            Error::Utf8(_) => Self::BadText,
            Error::Protocol(_) => Self::BadFrame,
            _ => Self::Gone,
        }
    }
}

/// What tungstenite takes for the network.
struct MemoryStream<'a> {
    frame: &'a [u8],
    unsent: &'a mut Vec<u8>,
}

impl Read for MemoryStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.frame.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.frame.read(buffer)
    }
}

impl Write for MemoryStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
    use tungstenite::protocol::frame::Frame;

    use super::*;

    const MAX: usize = 8192;

    fn masked(mut frame: Frame) -> Vec<u8> {
        frame.header_mut().mask = Some([1, 2, 3, 4]);
        let mut bytes = Vec::new();
        frame.format(&mut bytes).unwrap();
        bytes
    }

    fn fragment(payload: &[u8], first: bool, last: bool) -> Vec<u8> {
        let opcode = OpCode::Data(if first { Data::Text } else { Data::Continue });
        masked(Frame::message(payload.to_vec(), opcode, last))
    }

    fn read_all(
        frames: &mut FrameCodec,
        bytes: &[u8],
        step: usize,
    ) -> Result<Vec<Message>, Closing> {
        let mut messages = Vec::new();
        for piece in bytes.chunks(step) {
            frames.take_in(piece);
            while let Some(message) = frames.next()? {
                messages.push(message);
            }
        }
        Ok(messages)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn messages_survive_any_fragments_and_reads_and_leave_nothing_behind(
            shapes in vec((1..MAX / 2, 99..MAX), 1..6),
            step in 1..5000usize,
        ) {
            let (mut bytes, mut expected) = (Vec::new(), Vec::new());
            for (characters, fragment_bytes) in shapes {
                let text = "é".repeat(characters);
                let mut pieces = text.as_bytes().chunks(fragment_bytes).enumerate().peekable();
                while let Some((index, piece)) = pieces.next() {
                    bytes.extend(masked(Frame::ping("!")));
                    expected.push(Message::Ping("!".into()));
                    bytes.extend(fragment(piece, index == 0, pieces.peek().is_none()));
                }
                expected.push(Message::text(text));
            }
            let pongs = b"\x8a\x01!".repeat(expected.iter().filter(|it| it.is_ping()).count());

            let mut frames = FrameCodec::new(MAX);
            prop_assert_eq!(read_all(&mut frames, &bytes, step), Ok(expected));
            prop_assert_eq!((frames.held(), frames.arrived.capacity()), (0, 0));
            prop_assert_eq!(frames.unsent, pongs);
        }
    }

    #[test]
    fn what_breaks_a_rule_ends_the_socket() {
        let half = [b'x'; MAX / 2 + 1];
        let cases = [
            (b"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff0000".to_vec(), Closing::TooLarge),
            (
                [fragment(&half, true, false), fragment(&half, false, true)].concat(),
                Closing::TooLarge,
            ),
            (
                [fragment(b"", true, false), fragment(b"", false, false).repeat(MAX)].concat(),
                Closing::TooLarge,
            ),
            (fragment(b"\xff", true, true), Closing::BadText),
            (b"\x81\x01x".to_vec(), Closing::BadFrame),
            (b"\xc1\x81\0\0\0\0x".to_vec(), Closing::BadFrame),
            ([fragment(b"", true, false), fragment(b"x", true, true)].concat(), Closing::BadFrame),
            (masked(Frame::close(None)), Closing::Gone),
        ];
        for (bytes, closing) in cases {
            assert_eq!(read_all(&mut FrameCodec::new(MAX), &bytes, 100), Err(closing));
        }
    }
}
