//! From a node's `hello` to its place in the dispatcher.

use std::time::Duration;

use outpost_hub_core::{Directory, Dispatcher, NodeEntry, NodeId, millis};
use outpost_protocol::{
    NodeToken,
    client::Denial,
    display_text,
    link::{HubMessage, HubWelcome, LINK_VERSION, LinkErrorCode, NodeHello, NodeMessage},
};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use tungstenite::Message;

use super::{LinkEnd, offer, read};
use crate::{
    clock,
    config::VERSION,
    http::Hub,
    net::{Closing, HELLO_WITHIN, Socket},
    runtime::NodeHandle,
};

/// Without its record a node is still served, and only takes its exams again.
const RECORD_WITHIN: Duration = Duration::from_secs(2);

const NOT_DAISYCHESS: &str = "this is an Outpost hub, which no version of the DaisyChess node can \
    join: run outpost-node with the same HUB_URL and a node token from this hub's portal";

/// A node has no reason to ping before its `hello`, but a proxy may.
const MAX_FRAMES_TO_HELLO: usize = 16;

/// A longer `hello` takes its turn with all else that its address sends without a token.
const FREE_HELLO_BYTES: usize = 16 * 1024;

pub(super) async fn greet(
    hub: &Hub,
    socket: &mut Socket,
) -> Result<(NodeToken, NodeHandle), LinkEnd> {
    let hello = timeout(HELLO_WITHIN, hello(socket))
        .await
        .map_err(|_| LinkEnd::invalid("no hello in 10 s"))??;
    if hello.link_version != LINK_VERSION {
        let message = format!("this hub, version {VERSION}, speaks link version {LINK_VERSION}");
        return Err(LinkEnd::error(LinkErrorCode::VersionMismatch, message));
    }
    let token: NodeToken = hello.token.expose().parse().map_err(|error| {
        LinkEnd::error(
            LinkErrorCode::Unauthorized,
            format!("NODE_TOKEN is not a node token: {error}"),
        )
    })?;
    let entry = hub.registry.admit(|directory| admit(directory, &token).cloned()).await?;
    socket.lift_limit();
    let offer = offer::sanitize(hello.offer).map_err(LinkEnd::invalid)?;

    let handle = if hello.probe {
        None
    } else {
        recall_record(hub, entry.id).await;
        let max_nodes =
            if entry.id == NodeId::built_in() { usize::MAX } else { hub.settings.max_nodes };
        let handle = hub.dispatch.attach(
            &hub.registry,
            entry.id,
            display_text(&hello.version, 32),
            offer,
            max_nodes,
        );
        Some(handle.ok_or_else(|| {
            LinkEnd::error(LinkErrorCode::Unavailable, "this hub has all the nodes that it takes")
        })?)
    };
    let welcome = HubWelcome::builder()
        .version(VERSION)
        .name(entry.name)
        .heartbeat_ms(millis(hub.settings.heartbeat))
        .pool_switch(entry.pool)
        .maybe_pool_builds(hello.probe.then(|| hub.dispatch.read(Dispatcher::pool_builds)));
    socket.send([HubMessage::Welcome(welcome.build()).to_json()]).await?;
    Ok((token, handle.ok_or(Closing::Finished)?))
}

/// Among several hubs, a node may have earned its standing and passed its exams at another.
async fn recall_record(hub: &Hub, node: NodeId) {
    if hub.in_cluster
        && let Ok(Ok(record)) =
            timeout(RECORD_WITHIN, hub.registry.store().read_records(Some(node))).await
    {
        hub.dispatch.remember(record);
    }
}

async fn hello(socket: &mut Socket) -> Result<NodeHello, LinkEnd> {
    for _ in 0..MAX_FRAMES_TO_HELLO {
        let frame = socket.receive().await?;
        if socket.last_length() > FREE_HELLO_BYTES {
            sleep(socket.pace(socket.last_length())?).await;
        }
        match read(frame.clone())? {
            Some(NodeMessage::Hello(hello)) => return Ok(hello),
            Some(_) if is_daisychess_hello(&frame) => {
                let error = json!({"type": "node.error", "code": "link_version", "message": NOT_DAISYCHESS});
                socket.send([error.to_string()]).await?;
                return Err(Closing::Policy("this is not a DaisyChess hub").into());
            }
            Some(_) => break,
            None => {}
        }
    }
    Err(LinkEnd::invalid("the first message must be hello"))
}

/// Such a node drops our own `error` unread, and would try again for ever.
fn is_daisychess_hello(frame: &Message) -> bool {
    let fields = frame.to_text().ok().and_then(|text| serde_json::from_str::<Value>(text).ok());
    fields.is_some_and(|fields| fields["type"] == "node.hello")
}

/// A node gives up on `Unauthorized`, so one whose operator may be enabled again is told to wait.
pub(super) fn admit<'a>(
    directory: &'a Directory,
    token: &NodeToken,
) -> Result<&'a NodeEntry, LinkEnd> {
    directory.admit_node(token, clock::wall()).map_err(|denial| {
        let node = directory.nodes.get(&NodeId(token.id()));
        if denial == Denial::Revoked && node.is_some_and(|node| node.revoked_at.is_none()) {
            let cause = "this node's operator is disabled; it waits until they are enabled";
            return LinkEnd::error(LinkErrorCode::Unavailable, cause);
        }
        LinkEnd::error(LinkErrorCode::Unauthorized, denial.to_string())
    })
}
