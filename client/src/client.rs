//! The handle to one socket.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId, Secret,
    client::{ClientInfo, Denial, Engine, Hello, Welcome},
};

use crate::{
    Error, HubAddress, Query, ReviewQuery, Reviewing, Search,
    connection::GatewaySocket,
    router::{Command, CommandSender, Router},
};

/// One socket to a hub, on which any number of searches run at once.
///
/// Clones share the socket, which closes when they and their searches are all dropped. A client
/// does not reconnect: after [`Error::Disconnected`], make another.
#[derive(Debug, Clone)]
pub struct Client {
    welcome: Arc<Welcome>,
    commands: CommandSender,
}

#[bon::bon]
impl Client {
    /// Connects to a hub. This succeeds even if the hub denies the token analysis: see
    /// [`Self::engine`].
    #[builder(start_fn = to, finish_fn = connect, builder_type = Connect)]
    pub async fn new(
        #[builder(start_fn)] hub: HubAddress,
        /// A player token or the hub's shared token; none for a guest.
        token: Option<Secret>,
        /// How often to ping, 15 s by default. A hub that is silent for three times as long, and
        /// for at least 10 s, counts as lost.
        #[builder(default = Duration::from_secs(15))]
        heartbeat: Duration,
        /// How long to wait for the hub's welcome, 10 s by default.
        #[builder(default = Duration::from_secs(10))]
        timeout: Duration,
    ) -> Result<Self, Error> {
        let program =
            ClientInfo::builder().name("outpost").version(env!("CARGO_PKG_VERSION")).build();
        let hello = Hello::builder().client(program).maybe_token(token).extensions(1).build();
        let (connection, welcome) = GatewaySocket::open(&hub, hello, timeout).await?;
        let (commands, inbox) = CommandSender::new();
        let router = Router::new(welcome.limits.max_sessions_per_connection);
        tokio::spawn(connection.run(router, inbox, heartbeat));
        Ok(Self { welcome: Arc::new(welcome), commands })
    }
}

impl Client {
    /// What the hub said that this token may do when the socket opened.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// The engine with this id, or the hub's strongest; otherwise why there is none.
    pub fn engine(&self, wanted: Option<&EngineId>) -> Result<&Engine, Error> {
        let offered = || self.welcome.engines.iter().filter(|engine| engine.enabled);
        let Some(strongest) = offered().next() else {
            let reason = self.welcome.analysis_denied.unwrap_or(Denial::NoCapacity);
            return Err(Error::Denied { reason, budget: self.welcome.budget });
        };
        let Some(wanted) = wanted else { return Ok(strongest) };
        offered().find(|engine| engine.id == *wanted).ok_or_else(|| Error::UnknownEngine {
            wanted: wanted.clone(),
            offered: offered().map(|engine| engine.id.clone()).collect(),
        })
    }

    /// Starts a search. Beyond the hub's limit of sessions on a socket, it waits its turn here.
    ///
    /// Searches that follow one another share a session, so a private node keeps its hash table.
    pub fn search(&self, query: Query) -> Search {
        let (subscription, publisher) = self.commands.subscribe();
        match self.engine_for(query.engine.as_ref(), query.needs_extensions()) {
            Ok(engine) => self.commands.send(Command::Search(Box::new(query), engine, publisher)),
            Err(error) => publisher.end(Err(error)),
        }
        Search(subscription)
    }

    /// Starts a game's review, which the hub spreads over every slot that the token may use.
    ///
    /// The hub refuses more than [`MAX_REVIEWS_PER_SOCKET`] at once, and finishes them in order.
    ///
    /// [`MAX_REVIEWS_PER_SOCKET`]: outpost_protocol::client::MAX_REVIEWS_PER_SOCKET
    pub fn review(&self, query: ReviewQuery) -> Reviewing {
        let (subscription, publisher) = self.commands.subscribe();
        match self.engine_for(query.engine.as_ref(), true) {
            Ok(engine) => {
                let run = query.into_message(engine, publisher.id);
                self.commands.send(Command::Review(Box::new(run), publisher));
            }
            Err(error) => publisher.end(Err(error)),
        }
        Reviewing(subscription)
    }

    /// Whether the socket has closed.
    pub fn is_closed(&self) -> bool {
        self.commands.is_closed()
    }

    /// A named engine is left for the hub to judge: its node may have joined since the welcome.
    fn engine_for(&self, named: Option<&EngineId>, extensions: bool) -> Result<EngineId, Error> {
        if extensions && self.welcome.extensions.is_none() {
            return Err(Error::Unsupported("Outpost's extensions to the DaisyChess protocol"));
        }
        named.cloned().map_or_else(|| Ok(self.engine(None)?.id.clone()), Ok)
    }
}
