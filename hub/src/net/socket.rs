//! A WebSocket as both `/ws` and `/link` use it: small, counted, and never stuck on a write.

mod frames;

use std::{
    future::poll_fn,
    mem::MaybeUninit,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf},
    net::TcpStream,
    time::timeout,
};
use tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use self::frames::FrameCodec;
use super::{AddressPermit, Addresses, ClientAddress, listener::ConnectionPermit};

/// A socket must say `hello` this soon.
pub const HELLO_WITHIN: Duration = Duration::from_secs(10);

/// Until it has, its messages may be this long, which any `hello` fits in.
const MAX_BYTES_BEFORE_HELLO: usize = 64 * 1024;

/// A closing socket's input is thrown away up to these bounds.
const MAX_LAST_FRAMES: usize = 100;
const MAX_LAST_BYTES: u64 = 4 << 20;

const WRITE_WITHIN: Duration = Duration::from_secs(20);
const CLOSE_WITHIN: Duration = Duration::from_secs(1);

const READ_BYTES: usize = 8 * 1024;

/// An address may have only so many messages longer than this on their way at once.
const LARGE_BYTES: usize = 16 * 1024;

/// Left alone, the system would keep megabytes of stale lines for each peer that does not read.
const SYSTEM_BUFFER_BYTES: usize = 64 * 1024;

/// Why a socket ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// The peer left, or no longer reads or answers.
    Gone,
    /// It has what it came for.
    Finished,
    /// The hub is stopping.
    Shutdown,
    /// The peer broke this rule.
    Policy(&'static str),
    /// A frame was over the limit.
    TooLarge,
    /// A frame broke the rules of WebSocket itself.
    BadFrame,
    /// A text frame was not UTF-8.
    BadText,
}

/// An open socket.
#[derive(Debug)]
pub struct Socket {
    addresses: Arc<Addresses>,
    stream: TcpStream,
    frames: FrameCodec,
    /// Held while a large message arrives, and until the socket is read again.
    large: Option<AddressPermit>,
    _held: (AddressPermit, ConnectionPermit),
    /// Whose it is.
    pub address: ClientAddress,
}

impl Socket {
    /// Takes over `stream`, of which `already_read` came with the request that opened it.
    pub fn new(
        addresses: Arc<Addresses>,
        stream: TcpStream,
        already_read: &[u8],
        address: ClientAddress,
        held: (AddressPermit, ConnectionPermit),
        max_message: usize,
    ) -> Self {
        SockRef::from(&stream).set_send_buffer_size(SYSTEM_BUFFER_BYTES).ok();
        let mut frames = FrameCodec::new(max_message);
        frames.limit_to(MAX_BYTES_BEFORE_HELLO);
        frames.take_in(already_read);
        Self { addresses, stream, frames, large: None, _held: held, address }
    }

    /// It has said `hello`, and may now send messages of any allowed length.
    pub fn lift_limit(&mut self) {
        self.frames.limit_to(usize::MAX);
    }

    /// How many bytes the last message took on the wire.
    pub fn last_length(&self) -> usize {
        self.frames.last_length
    }

    /// Counts `bytes` against its address. Gives how long to wait before doing more for it.
    pub fn pace(&self, bytes: usize) -> Result<Duration, Closing> {
        let wait = self.addresses.pace(self.address, bytes);
        wait.ok_or(Closing::Policy("this address sends too much without a token"))
    }

    /// The next frame other than a close. Safe to use in `select!`.
    pub async fn receive(&mut self) -> Result<Message, Closing> {
        poll_fn(|context| self.poll_receive(context)).await
    }

    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<Message, Closing>> {
        loop {
            // A peer that does not take its pongs is not read either.
            ready!(self.poll_flush(context))?;
            if let Some(message) = self.frames.next()? {
                return Poll::Ready(Ok(message));
            }
            self.count_large_message()?;
            let mut space = [MaybeUninit::uninit(); READ_BYTES];
            let mut buffer = ReadBuf::uninit(&mut space);
            match ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer)) {
                Ok(()) if !buffer.filled().is_empty() => self.frames.take_in(buffer.filled()),
                _ => return Poll::Ready(Err(Closing::Gone)),
            }
        }
    }

    fn count_large_message(&mut self) -> Result<(), Closing> {
        if self.frames.held() <= LARGE_BYTES {
            self.large = None;
        } else if self.large.is_none() {
            let permit = self.addresses.begin_large_message(self.address);
            self.large = Some(permit.ok_or(Closing::Policy("too many large frames at once"))?);
        }
        Ok(())
    }

    /// Sends text frames, in one write if they fit.
    pub async fn send(&mut self, frames: impl IntoIterator<Item = String>) -> Result<(), Closing> {
        frames.into_iter().for_each(|text| self.frames.put_text(&text));
        self.flush().await
    }

    /// Sends a ping.
    pub async fn ping(&mut self) -> Result<(), Closing> {
        self.frames.put_ping();
        self.flush().await
    }

    async fn flush(&mut self) -> Result<(), Closing> {
        let flushing = poll_fn(|context| self.poll_flush(context));
        timeout(WRITE_WITHIN, flushing).await.unwrap_or(Err(Closing::Gone))
    }

    fn poll_flush(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Closing>> {
        let unsent = &mut self.frames.unsent;
        while !unsent.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(context, unsent)) {
                Ok(written) if written == unsent.len() => *unsent = Vec::new(),
                Ok(written @ 1..) => drop(unsent.drain(..written)),
                _ => return Poll::Ready(Err(Closing::Gone)),
            }
        }
        Poll::Ready(Ok(()))
    }

    /// Tells the peer why the socket ends, and waits a moment for its answer.
    pub async fn close(&mut self, closing: Closing) {
        let (code, reason) = match closing {
            Closing::Gone | Closing::Finished => (CloseCode::Normal, ""),
            Closing::Shutdown => (CloseCode::Away, "the hub is stopping"),
            Closing::Policy(rule) => (CloseCode::Policy, rule),
            Closing::TooLarge => (CloseCode::Size, "the frame is too large"),
            Closing::BadFrame => (CloseCode::Protocol, "the frame breaks RFC 6455"),
            Closing::BadText => (CloseCode::Invalid, "text frames must be UTF-8"),
        };
        let answer_is_due = self.frames.put_close(CloseFrame { code, reason: reason.into() });
        let handshake = async {
            if self.flush().await.is_err() || !answer_is_due {
                return;
            }
            // Closing with input unread resets the connection, which can lose the peer our reason.
            for _ in 0..MAX_LAST_FRAMES {
                match self.receive().await {
                    Ok(_) => {}
                    Err(Closing::Gone) => return,
                    // Its frames can no longer be followed, so wait for it to hang up.
                    Err(_) => break,
                }
            }
            let mut rest = (&mut self.stream).take(MAX_LAST_BYTES);
            tokio::io::copy(&mut rest, &mut tokio::io::sink()).await.ok();
        };
        timeout(CLOSE_WITHIN, handshake).await.ok();
    }
}
