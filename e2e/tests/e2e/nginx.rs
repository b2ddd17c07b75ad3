//! A hub behind the shipped nginx configuration, with a test certificate.

// Only Linux routes all of 127.0.0.0/8, which gives the test several client addresses.
#![cfg(target_os = "linux")]

use std::{fs, net::SocketAddr, path::PathBuf, process::Command, sync::Arc};

use futures_util::{SinkExt, StreamExt};
use outpost_e2e::{TestHub, TestProcess, eventually, succeed, tool, within};
use outpost_protocol::STANDARD_FEN;
use rustls::{
    ClientConfig, RootCertStore,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, pem::PemObject},
};
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{Message, client::IntoClientRequest},
};

use crate::{
    backup::fixes,
    deployment::{adapted, free_port},
};

struct NginxSite {
    hub: TestHub,
    address: SocketAddr,
    certificate: PathBuf,
    _nginx: TestProcess,
}

impl NginxSite {
    /// Only addresses and paths differ from the shipped file, unless there are `mistakes`.
    async fn start(settings: &[(&str, &str)], mistakes: &[(&str, &str)]) -> Option<Self> {
        let (nginx, openssl) = (tool("nginx")?, tool("openssl")?);
        let address = SocketAddr::from(([127, 0, 0, 1], free_port()));
        let origin = format!("https://{address}");
        let usual = [("PUBLIC_ORIGIN", origin.as_str()), ("TRUSTED_PROXIES", "127.0.0.1")];
        let hub = TestHub::start(&[&usual, settings].concat()).await;
        let folder = hub.folder().to_str().unwrap();
        let make_certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
            -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
            -keyout privkey.pem -out fullchain.pem";
        succeed(Command::new(openssl).current_dir(folder).args(make_certificate.split(' ')));

        let here = [
            ("/etc/letsencrypt/live/chess.example.org", folder),
            ("127.0.0.1:8580", &format!("127.0.0.1:{}", hub.port)),
            ("listen 443", &format!("listen {address}")),
            ("listen 80", &format!("listen unix:{folder}/http")),
            ("listen [::]", "# listen [::]"),
        ];
        let site = adapted("deploy/nginx/outpost.conf", &[&here, mistakes].concat());
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let config = format!(
            "daemon off; master_process off; pid pid; events {{}}
             http {{ access_log off; {scratch}\n{site} }}"
        );
        fs::write(hub.folder().join("nginx.conf"), config).unwrap();
        let mut command = Command::new(nginx);
        command.args(["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
        let nginx = TestProcess::spawn(command);
        eventually("nginx to listen", async || TcpStream::connect(address).await.is_ok()).await;
        Some(Self { certificate: hub.folder().join("fullchain.pem"), hub, address, _nginx: nginx })
    }

    fn check(&self) -> Vec<String> {
        let mut check = self.hub.command();
        check.args(["check", "--json"]).env("SSL_CERT_FILE", &self.certificate);
        fixes(check.output().unwrap())
    }

    /// A guest at `source` who claims to be at `claimed` asks for a search. Gives the socket, which
    /// holds the session open, and the frame that ended the search.
    async fn guest(
        &self,
        source: &str,
        claimed: &str,
    ) -> (WebSocketStream<MaybeTlsStream<TcpStream>>, Value) {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(&self.certificate).unwrap()).unwrap();
        let provider = CryptoProvider::get_default().unwrap().clone();
        let tls =
            ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let tls = tls.unwrap().with_root_certificates(roots).with_no_client_auth();
        let tcp = TcpSocket::new_v4().unwrap();
        tcp.bind(SocketAddr::new(source.parse().unwrap(), 0)).unwrap();
        let mut request = format!("wss://{}/ws", self.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", claimed.parse().unwrap());
        let (tcp, tls) =
            (tcp.connect(self.address).await.unwrap(), Connector::Rustls(Arc::new(tls)));
        let (mut socket, _) =
            client_async_tls_with_config(request, tcp, None, Some(tls)).await.unwrap();

        let hello = json!({ "type": "hello", "protocolVersion": 1 });
        let analyze = json!({
            "type": "analyze", "sessionId": "s", "searchId": 1, "engine": "outpost",
            "fen": STANDARD_FEN, "depth": 2,
        });
        for frame in [hello, analyze] {
            socket.send(Message::text(frame.to_string())).await.unwrap();
        }
        loop {
            let frame = within("a frame", socket.next()).await.unwrap().unwrap();
            let frame: Value = serde_json::from_slice(&frame.into_data()).unwrap_or_default();
            if frame["type"] == "bestmove" || frame["type"] == "error" {
                return (socket, frame);
            }
        }
    }
}

#[tokio::test]
async fn a_node_joins_and_a_client_analyses_over_tls() {
    let Some(site) = NginxSite::start(&[], &[]).await else { return };
    let (hub, origin) = (&site.hub, format!("https://{}", site.address));
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let node = hub.node(&node).set("HUB_URL", &format!("wss://{}/link", site.address));

    TestProcess::spawn(node.command()).wait_for("TLS failed: invalid peer certificate").await;
    let _node = node.set("SSL_CERT_FILE", site.certificate.to_str().unwrap()).start().await;
    let mut client = hub.client_command("outpost", Some(&player));
    client.env("OUTPOST_HUB", &origin).env("SSL_CERT_FILE", &site.certificate);
    let mate =
        succeed(client.args(["analyse", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--depth", "4"]));
    assert!(mate.contains("Ra8#"), "{mate}");
    assert_eq!(site.check(), [""; 0]);

    let root = reqwest::Certificate::from_pem(&fs::read(&site.certificate).unwrap()).unwrap();
    let http = reqwest::Client::builder().no_proxy().add_root_certificate(root).build().unwrap();
    for (path, status) in [("/health", 200), ("/metrics", 404), ("/health/detail", 404)] {
        assert_eq!(http.get(format!("{origin}{path}")).send().await.unwrap().status(), status);
    }
    let two_megabytes = format!("1. e4 e5 *\n{}", "\n".repeat(2 << 20));
    let job = http.post(format!("{origin}/api/v1/jobs?kind=import")).bearer_auth(&player.token);
    assert_eq!(job.body(two_megabytes).send().await.unwrap().status(), 201);
}

#[tokio::test]
async fn limits_see_the_true_address_and_ignore_a_forged_one() {
    let settings = [("PUBLIC_ANALYSIS", "on"), ("MAX_SESSIONS_PER_IP", "1")];
    let Some(site) = NginxSite::start(&settings, &[]).await else { return };
    site.hub.wait_for_metric("outpost_pool_nodes", 1).await;
    let (_held, first) = site.guest("127.0.0.2", "127.0.0.7").await;
    let (_, disguised) = site.guest("127.0.0.2", "127.0.0.8").await;
    let (_, neighbour) = site.guest("127.0.0.3", "127.0.0.2").await;
    assert_eq!([&first["type"], &neighbour["type"]], ["bestmove", "bestmove"], "{neighbour}");
    assert!(disguised["message"].as_str().unwrap().contains("address"), "{disguised}");
}

#[tokio::test]
async fn check_finds_the_mistakes_of_a_proxy() {
    let no_upgrade = ("proxy_set_header Upgrade", "#");
    let no_address = ("proxy_set_header X-Forwarded-For", "#");
    let open_metrics = ("^/(metrics|health/detail)", "^/nothing");
    let Some(site) = NginxSite::start(&[], &[no_upgrade, no_address, open_metrics]).await else {
        return;
    };
    let found = site.check();
    let expected = ["own X-Forwarded-For", "/ws opens no", "/link opens no", "anyone can read"];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(found.iter().zip(expected).all(|(fix, part)| fix.contains(part)), "{found:?}");

    let site = NginxSite::start(&[("TRUSTED_PROXIES", "127.0.0.9")], &[]).await.unwrap();
    assert!(site.check().iter().any(|fix| fix.contains("the proxy's address is not in")));
}
