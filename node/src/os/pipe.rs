//! An engine's output, read with one system call for each answer.

use std::{
    io::{self, ErrorKind::WouldBlock},
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::{
    io::{AsyncRead, ReadBuf},
    net::unix::pipe::Receiver,
    process::ChildStdout,
};

/// Takes a short read to mean that the pipe is empty. Tokio reads again to be sure, for the sake
/// of pipes in packet mode, which ours are not.
#[derive(Debug)]
pub struct Output(Receiver);

pub fn output(stdout: ChildStdout) -> io::Result<Output> {
    Receiver::from_owned_fd(stdout.into_owned_fd()?).map(Output)
}

impl AsyncRead for Output {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.0.poll_read_ready(context))?;
            let mut length = 0;
            let result = self.0.try_io(|| {
                length = self.0.try_read(buffer.initialize_unfilled())?;
                buffer.advance(length);
                // This is how tokio is told to wait for more.
                if length > 0 && buffer.remaining() > 0 { Err(WouldBlock.into()) } else { Ok(()) }
            });
            match result {
                _ if length > 0 => return Poll::Ready(Ok(())),
                Err(error) if error.kind() == WouldBlock => {}
                end => return Poll::Ready(end),
            }
        }
    }
}
