//! Puts a hub together, starts it, and stops it cleanly.

mod banner;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use outpost_hub_core::{Dispatcher, DispatcherSetup, HubId, NodeEntry, NodeId};
use outpost_node::Link;
use outpost_prepare::tablebases::Tablebases;
use outpost_protocol::NodeToken;
use tokio::time::timeout;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    clock,
    cluster::{self, ClusterEvent, LocalHub, Outbox},
    config::Settings,
    downloads::DownloadFolder,
    http::{self, Hub, HubParts, PacedWork},
    jobs::{Intake, Supervisor},
    net::{self, Acceptor, Addresses, WorkerLimits, Workers},
    registry::Registry,
    rooms::Rooms,
    runtime::{
        DispatchHandle, EssentialTasks, JournalWriter, Metrics, ResultStore, activity::Activity,
        built_in_node, lookup_queue, word_status,
    },
    store::Store,
    uploads::UploadStore,
};

/// How long a stopping hub waits for its sockets, and again for its store.
const CLOSE_WITHIN: Duration = Duration::from_secs(5);

/// Each address's pace bounds this work, and a socket waits for it, so it takes no rest.
const JSON_WORKERS: WorkerLimits =
    WorkerLimits { threads: 1, max_waiting: 1024, max_wait: Duration::from_secs(30), rest: false };

/// Serves until the process is told to stop, or loses a task that it needs.
pub async fn serve(mut settings: Settings) -> Result<()> {
    let stop_requested = stop_signal()?;
    let nats = settings.nats()?;
    let tablebases =
        Tablebases::open(&settings.syzygy_path).context("SYZYGY_PATH cannot be used")?;
    let wanted = SocketAddr::new(settings.host, settings.port);
    let listener = net::listen(wanted)
        .with_context(|| format!("cannot listen on {wanted}; PORT or HOST picks another"))?;
    settings.port = listener.local_addr()?.port();

    let store = Store::open(&settings.store()?).await?;
    let node_token =
        settings.local_node.then(|| NodeToken::from_random(NodeId::built_in().0, rand::random()));
    let registry = Registry::open(
        store.clone(),
        node_token.as_ref().map(|token| NodeEntry::built_in(token, clock::now())),
    )
    .await?;
    let journal = store.read_journal(clock::now().day()).await?;
    let salt = store.salt(&hex::encode(rand::random::<[u8; 32]>())).await?;
    let (id, outbox) = (HubId(rand::random()), Outbox::default());
    let results = ResultStore::new(store.clone(), settings.result_store_mb);
    let (lookups, waiting_lookups) = lookup_queue();
    let setup = DispatcherSetup {
        has_store: results.is_on(),
        hub: id,
        budgets: settings.policy(),
        wording: word_status,
        seed: rand::random(),
    };
    let dispatcher = Dispatcher::new(setup, registry.directory(), journal);
    let metrics = Arc::new(Metrics::new()?);
    let json_workers = Arc::new(Workers::start("json", JSON_WORKERS)?);
    let dispatch = DispatchHandle::new(dispatcher, metrics.clone(), outbox.clone(), lookups);
    let in_cluster = nats.is_some();
    let hub = Hub::from(HubParts {
        in_cluster,
        activity: Activity {
            hub: id,
            in_cluster,
            dispatch: dispatch.clone(),
            registry: registry.clone(),
        },
        dispatch,
        results,
        downloads: DownloadFolder::new(&settings)?,
        jobs: Intake::new(store.clone(), settings.jobs)?,
        tablebases: Arc::new(tablebases),
        plan_readers: PacedWork::start("plans")?,
        addresses: Arc::new(Addresses::new(&settings, salt.clone())),
        uploads: UploadStore::new(settings.uploads.clone(), registry.clone(), json_workers.clone()),
        json_workers,
        rooms: Rooms::new(settings.rooms, outbox.clone()),
        settings,
        registry,
        metrics,
        shutdown: CancellationToken::new(),
        sockets: TaskTracker::new(),
    });
    let _stop_on_error = hub.shutdown.clone().drop_guard();

    let tasks = EssentialTasks::new(hub.shutdown.clone());
    let follow = hub.shutdown.clone().run_until_cancelled_owned(hub.registry.clone().follow());
    tasks.spawn("the directory's reader", follow);
    tasks.spawn("the dispatcher's timer", hub.dispatch.clone().run(hub.registry.clone()));
    tasks.spawn("the answerer of inquiries", hub.activity.clone().answer_inquiries());
    tasks.spawn("the remover of banned uploads", hub.uploads.clone().follow_bans());
    let dispatch = hub.dispatch.clone();
    let recall = move |search, found| dispatch.recall(search, found);
    tasks.spawn(
        "the reader of stored results",
        hub.results.clone().answer_lookups(waiting_lookups, recall),
    );
    tasks.spawn(
        "the evictor of stored results",
        hub.results.clone().tidy(hub.metrics.stored_bytes.clone()),
    );
    let sockets_closed = CancellationToken::new();
    let journal =
        tasks.spawn("the journal's writer", journal_writer(&hub).run(sockets_closed.clone()));
    let rooms = hub.rooms.open(store.clone(), hub.in_cluster.then_some(id), sockets_closed.clone());
    let rooms = tasks.spawn("the rooms' timer", rooms.await?);
    if let Some(servers) = nats {
        let member = cluster::join(local_hub(&hub, id, outbox), servers, &salt, &hub.sockets);
        tasks.watch("the link to other hubs", member.await?);
    }
    if let Some(token) = node_token {
        start_built_in_node(&hub, &tasks, token).await.context("the built-in node cannot start")?;
    }
    let jobs = tasks.spawn("the jobs' supervisor", supervisor(&hub).run());
    tasks.spawn("the listener", acceptor(&hub).serve(listener, http::router(&hub)?));
    banner::print(&hub.settings);
    http::portal::announce(&hub).await;

    hub.shutdown.run_until_cancelled(stop_requested).await;
    tracing::info!("stopping");
    let nodes = hub.dispatch.hold_nodes();
    hub.shutdown.cancel();
    hub.sockets.close();
    timeout(CLOSE_WITHIN, hub.sockets.wait()).await.ok();
    drop(nodes);
    sockets_closed.cancel();
    tokio::try_join!(journal, rooms, jobs)?;
    timeout(CLOSE_WITHIN, store.close()).await.ok();
    tasks.check()
}

fn journal_writer(hub: &Hub) -> JournalWriter {
    JournalWriter {
        dispatch: hub.dispatch.clone(),
        store: hub.registry.store().clone(),
        metrics: hub.metrics.clone(),
        in_cluster: hub.in_cluster,
    }
}

fn supervisor(hub: &Hub) -> Supervisor {
    Supervisor {
        registry: hub.registry.clone(),
        dispatch: hub.dispatch.clone(),
        tablebases: hub.tablebases.clone(),
        in_cluster: hub.in_cluster,
        wake: hub.jobs.wake.clone(),
        max_bytes: hub.jobs.limit.bytes,
        running: hub.metrics.jobs_running.clone(),
        shutdown: hub.shutdown.clone(),
    }
}

fn acceptor(hub: &Hub) -> Acceptor {
    Acceptor {
        max_connections: hub.settings.max_connections,
        addresses: hub.addresses.clone(),
        open: hub.metrics.connections.clone(),
        shutdown: hub.shutdown.clone(),
    }
}

/// Has the dispatcher and the rooms hear of other hubs.
fn local_hub(hub: &Hub, id: HubId, outbox: Outbox) -> LocalHub {
    let (dispatch, rooms) = (hub.dispatch.clone(), hub.rooms.clone());
    let on_event = Box::new(move |peer, event| match event {
        ClusterEvent::Met => {
            dispatch.meet(peer);
            rooms.meet(peer);
        }
        ClusterEvent::Lost => {
            dispatch.lose(peer);
            rooms.lose(peer);
        }
        ClusterEvent::Dispatch(message) => dispatch.hear_peer(peer, message),
        ClusterEvent::Rooms(message) => rooms.hear_peer(peer, message),
    });
    let nats_connected = hub.metrics.nats_connected.clone();
    LocalHub { id, outbox, on_event, nats_connected, shutdown: hub.shutdown.clone() }
}

/// The node has a loopback port of its own, so that neither `HOST` nor a crowd at the public port
/// can keep it out.
async fn start_built_in_node(hub: &Hub, tasks: &EssentialTasks, token: NodeToken) -> Result<()> {
    let listener = net::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let link = Link { url: format!("ws://{}/link", listener.local_addr()?).parse()?, token };
    tasks.spawn(
        "the built-in node's listener",
        acceptor(hub).serve(listener, http::link_router(hub)),
    );
    let settings = hub.settings.built_in_node();
    let node = built_in_node::start(settings, link, hub.shutdown.clone(), &hub.sockets).await?;
    tasks.watch("the built-in node", node);
    Ok(())
}

/// Listens at once, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
