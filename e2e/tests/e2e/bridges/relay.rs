//! A TCP relay that closes quiet connections, as proxies do, and that can be cut.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::JoinHandle,
    time::timeout,
};

pub struct Relay {
    pub url: String,
    connections: Arc<Mutex<Vec<JoinHandle<Option<()>>>>>,
}

impl Relay {
    pub async fn to(port: u16, idle_limit: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let relay = Self { url, connections: Arc::default() };
        let connections = relay.connections.clone();
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                connections.lock().unwrap().push(tokio::spawn(carry(near, port, idle_limit)));
            }
        });
        relay
    }

    pub fn accepted(&self) -> usize {
        self.connections.lock().unwrap().len()
    }

    /// Drops every connection that is open now.
    pub fn cut(&self) {
        self.connections.lock().unwrap().iter().for_each(JoinHandle::abort);
    }
}

async fn carry(mut near: TcpStream, port: u16, idle_limit: Duration) -> Option<()> {
    let mut far = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
    let (mut up, mut down) = ([0; 4096], [0; 4096]);
    loop {
        let chunk = async {
            tokio::select! {
                n = near.read(&mut up) => far.write_all(&up[..n.ok().filter(|&n| n > 0)?]).await.ok(),
                n = far.read(&mut down) => near.write_all(&down[..n.ok().filter(|&n| n > 0)?]).await.ok(),
            }
        };
        timeout(idle_limit, chunk).await.ok()??;
    }
}
