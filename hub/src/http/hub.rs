//! The parts of a running hub that routes use.

use std::{ops::Deref, sync::Arc};

use outpost_prepare::tablebases::Tablebases;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::paced_work::PacedWork;
use crate::{
    config::Settings,
    downloads::DownloadFolder,
    jobs::Intake,
    net::{Addresses, Workers},
    registry::Registry,
    rooms::Rooms,
    runtime::{DispatchHandle, Metrics, ResultStore, activity::Activity},
    uploads::UploadStore,
};

/// A cloneable handle to the running hub.
#[derive(Debug, Clone)]
pub struct Hub(Arc<HubParts>);

#[derive(Debug)]
pub struct HubParts {
    pub settings: Settings,
    /// Whether this hub is one of several.
    pub in_cluster: bool,
    pub registry: Registry,
    pub dispatch: DispatchHandle,
    pub activity: Activity,
    pub metrics: Arc<Metrics>,
    pub addresses: Arc<Addresses>,
    /// For long frames, in either direction.
    pub json_workers: Arc<Workers>,
    pub results: ResultStore,
    pub jobs: Intake,
    pub tablebases: Arc<Tablebases>,
    /// For what reads a whole tree, repertoire or list of games.
    pub plan_readers: PacedWork,
    /// The programs that volunteers can fetch.
    pub downloads: DownloadFolder,
    pub uploads: UploadStore,
    pub rooms: Rooms,
    /// Cancelled when the hub begins to stop.
    pub shutdown: CancellationToken,
    /// The sockets, which are given a moment to say goodbye.
    pub sockets: TaskTracker,
}

impl From<HubParts> for Hub {
    fn from(parts: HubParts) -> Self {
        Self(Arc::new(parts))
    }
}

impl Deref for Hub {
    type Target = HubParts;

    fn deref(&self) -> &HubParts {
        &self.0
    }
}
