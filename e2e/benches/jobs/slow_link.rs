//! A TCP proxy on loopback that delays all bytes equally, as distance does.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until},
};

/// Gives a port that carries one connection to `target`.
pub async fn slow_link(target: u16, latency: Duration) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        let near = listener.accept().await.unwrap().0;
        let far = TcpStream::connect(("127.0.0.1", target)).await.unwrap();
        let [near, far] = [near, far].map(|stream| {
            stream.set_nodelay(true).unwrap();
            stream.into_split()
        });
        tokio::join!(carry(near.0, far.1, latency), carry(far.0, near.1, latency));
    });
    port
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, latency: Duration) {
    let (sender, mut in_transit) = mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            sender.send((Instant::now() + latency, buffer[..length].to_vec())).ok();
        }
    };
    let write = async move {
        while let Some((due, bytes)) = in_transit.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await.ok();
        }
    };
    tokio::join!(read, write);
}
