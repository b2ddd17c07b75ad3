//! The hub's own node: the node library, speaking the real link.

use std::time::Duration;

use anyhow::Context;
use outpost_node::{Link, NativeCommand, Node, Settings};
use tokio::{sync::oneshot, task::JoinHandle, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

const LINK_WITHIN: Duration = Duration::from_secs(30);

/// Gives its task once the node serves. It has a thread of its own, as in `outpost-node`.
pub async fn start(
    settings: Settings,
    link: Link,
    shutdown: CancellationToken,
    tasks: &TaskTracker,
) -> anyhow::Result<JoinHandle<anyhow::Result<()>>> {
    let (started, starting) = oneshot::channel();
    let node = tasks.spawn_blocking(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let node = Node::new(settings, NativeCommand::this_program()?).await?;
            started.send(node.linked()).ok();
            let ended = node.run(link, shutdown).await;
            ended.inspect_err(|error| tracing::error!("the built-in node stopped: {error:#}"))
        })
    });
    match starting.await {
        Ok(linked) => {
            timeout(LINK_WITHIN, linked).await.context("it did not connect").map(|()| node)
        }
        Err(_) => Err(node.await?.err().context("it ended at once")?),
    }
}
