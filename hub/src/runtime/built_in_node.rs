//! The hub's own node: the node library, speaking the real link.

use std::{net::Ipv4Addr, time::Duration};

use anyhow::Context;
use outpost_node::{Link, NativeCommand, Node};
use outpost_protocol::NodeToken;
use tokio::{sync::oneshot, time::timeout};

use crate::{http, http::Hub, net};

const LINK_WITHIN: Duration = Duration::from_secs(30);

/// Returns once the node serves. It has a loopback port of its own, so that neither `HOST` nor
/// a crowd at the public port can keep it out, and a thread of its own, as in `outpost-node`.
pub async fn start(hub: &Hub, token: NodeToken) -> anyhow::Result<()> {
    let listener = net::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let link = Link { url: format!("ws://{}/link", listener.local_addr()?).parse()?, token };
    tokio::spawn(net::accept(listener, http::link_router(hub), hub.clone()));

    let (settings, shutdown) = (hub.settings.node.clone().for_hub(), hub.shutdown.clone());
    let (started, starting) = oneshot::channel();
    let node = hub.sockets.spawn_blocking(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let node = Node::new(settings, NativeCommand::this_program()?).await?;
            started.send(node.linked()).ok();
            let ended = node.run(link, shutdown).await;
            ended.inspect_err(|error| tracing::error!("the built-in node stopped: {error:#}"))
        })
    });
    match starting.await {
        Ok(linked) => timeout(LINK_WITHIN, linked).await.context("it did not connect"),
        Err(_) => node.await?,
    }
}
