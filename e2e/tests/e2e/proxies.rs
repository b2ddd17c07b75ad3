//! The node and the client reach a hub whose name only their proxy knows.

use std::sync::{Arc, Mutex};

use outpost_e2e::{TestHub, TestProcess, succeed};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
};

/// Speaks HTTP and SOCKS 5, and takes every request to the hub's port.
async fn start_proxy(hub: &TestHub) -> (String, Arc<Mutex<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, log) =
        (listener.local_addr().unwrap().to_string(), Arc::<Mutex<String>>::default());
    let (port, seen) = (hub.port, log.clone());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(relay(BufReader::new(client), port, seen.clone()));
        }
    });
    (address, log)
}

async fn relay(
    mut client: BufReader<TcpStream>,
    port: u16,
    log: Arc<Mutex<String>>,
) -> std::io::Result<()> {
    let mut hub = TcpStream::connect(("127.0.0.1", port)).await?;
    let mut head = String::new();
    if client.fill_buf().await?.starts_with(&[5]) {
        client.read_exact(&mut [0; 3]).await?;
        client.write_all(&[5, 0]).await?;
        let mut request = [0; 5 + "hub.test".len() + 2];
        client.read_exact(&mut request).await?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
        head = format!("SOCKS {}", String::from_utf8_lossy(&request));
    } else {
        while client.read_line(&mut head).await? > 2 {}
        match head.starts_with("CONNECT") {
            true => client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?,
            false => hub.write_all(head.as_bytes()).await?,
        }
    }
    log.lock().unwrap().push_str(&head);
    copy_bidirectional(&mut client, &mut hub).await.map(drop)
}

#[tokio::test(flavor = "multi_thread")]
async fn the_usual_variables_choose_a_proxy() {
    let hub = TestHub::bare(&[("PUBLIC_ORIGIN", "http://hub.test")]).await;
    let ((proxy, log), node) = (start_proxy(&hub).await, hub.add_node("ann", &[]));
    let token = hub.add_token("ann", &["--node", &node.id]);
    let far = hub.node(&node).set("HUB_URL", "ws://hub.test/link").set("ALLOW_PLAINTEXT", "on");
    for (name, value, sign) in [
        ("ALL_PROXY", format!("http://ann:secret@{proxy}"), "Basic YW5uOnNlY3JldA=="),
        ("ALL_PROXY", format!("socks5h://{proxy}"), "SOCKS"),
        ("http_proxy", proxy.clone(), "CONNECT hub.test:80"),
    ] {
        let _node = far.clone().set(name, &value).start().await;
        for command in [&["analyse", "--depth=2"][..], &["jobs", "list"]] {
            let mut client = hub.client_command("outpost", Some(&token));
            succeed(client.env("OUTPOST_HUB", "http://hub.test").env(name, &value).args(command));
        }
        assert!(std::mem::take(&mut *log.lock().unwrap()).contains(sign), "{name}={value}");
    }

    // The hub speaks no TLS, so this gets only as far as the tunnel.
    let secure = far.clone().set("HUB_URL", "wss://hub.test/link").set("HTTPS_PROXY", &proxy);
    TestProcess::spawn(secure.command()).wait_for("TLS failed").await;
    assert!(log.lock().unwrap().contains("CONNECT hub.test:443"));

    // 0.0.0.0 is this machine, though it is not a loopback address.
    let unusable = "https://ann:secret@127.0.0.1:1";
    let near =
        far.set("ALL_PROXY", unusable).set("HUB_URL", &format!("ws://0.0.0.0:{}/link", hub.port));
    let refusal = TestProcess::spawn(near.command()).wait_for("the proxy").await;
    assert!(refusal.contains("http:// or socks5://") && !refusal.contains("secret"), "{refusal}");
    near.set("NO_PROXY", "0.0.0.0").start().await;
    hub.node(&node).set("ALL_PROXY", unusable).start().await;
}
