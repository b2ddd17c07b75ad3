//! What every part of a running hub shares.

use std::{ops::Deref, sync::Arc};

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    cluster::{Broker, Post},
    config::Settings,
    dispatch::Dispatcher,
    ids::HubId,
    net::Addresses,
    registry::Registry,
    rooms::Rooms,
    runtime::{DispatchHandle, metrics::Metrics},
    time::Time,
    uploads::Library,
};

/// A cloneable handle to the running hub.
#[derive(Debug, Clone)]
pub struct Hub(Arc<Parts>);

#[derive(Debug)]
pub struct Parts {
    pub id: HubId,
    pub settings: Settings,
    /// Where NATS is, if this hub is one of several.
    pub broker: Option<Broker>,
    pub post: Post,
    pub registry: Registry,
    pub dispatch: DispatchHandle,
    pub metrics: Arc<Metrics>,
    pub addresses: Arc<Addresses>,
    pub library: Library,
    pub rooms: Rooms,
    /// Cancelled when the hub begins to stop.
    pub shutdown: CancellationToken,
    /// The sockets, which are given a moment to say goodbye.
    pub sockets: TaskTracker,
}

impl Hub {
    /// Puts a hub together from what the store remembers.
    pub async fn assemble(settings: Settings, registry: Registry) -> anyhow::Result<Self> {
        let store = registry.store();
        let journal = store.read_journal(Time::now().day()).await?;
        let salt = store.salt(&hex::encode(rand::random::<[u8; 32]>())).await?;
        let (id, post) = (HubId(rand::random()), Post::default());
        let dispatcher =
            Dispatcher::new(settings.policy(), registry.directory(), journal, rand::random());
        let metrics = Arc::new(Metrics::new()?);
        Ok(Self(Arc::new(Parts {
            dispatch: DispatchHandle::new(dispatcher.named(id), metrics.clone(), post.clone()),
            addresses: Arc::new(Addresses::new(&settings, salt.clone())),
            library: Library::new(settings.review_store.clone(), registry.clone()),
            rooms: Rooms::new(settings.rooms, post.clone()),
            broker: settings.broker()?.map(|broker| broker.for_store(&salt)),
            id,
            post,
            settings,
            registry,
            metrics,
            shutdown: CancellationToken::new(),
            sockets: TaskTracker::new(),
        })))
    }
}

impl Deref for Hub {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
