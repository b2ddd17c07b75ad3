//! Nodes.

use jiff::Timestamp;

use super::{DailyUsage, Named, UsageSummary};

super::model! {
    /// A node at a glance.
    #[schemars(rename = "Node")]
    pub struct NodeSummary {
        /// The middle part of its token.
        pub id: String,
        /// What its owner calls it.
        pub name: String,
        /// Its owner; null for the hub's built-in node.
        pub operator: Option<Named>,
        /// Whether it is connected.
        pub state: NodeState,
        /// When the hub last heard from it.
        pub last_seen_at: Option<Timestamp>,
        /// How far the hub trusts it.
        pub standing: StandingSummary,
        /// Whether its results are believed and may convict others.
        pub trusted: bool,
        /// Its pool switch on the hub.
        pub pool: bool,
        /// The percentage of its slots that the pool may fill.
        pub pool_share: u32,
        /// What is known only while it is connected.
        pub live: Option<LiveNode>,
        /// What it has done in the last 400 days.
        pub usage: UsageSummary,
    }

    /// Whether a node is connected.
    #[derive(Copy)]
    pub enum NodeState {
        /// It has never connected.
        Waiting,
        /// It is connected.
        Connected,
        /// It has been connected, but is not now.
        Offline,
        /// Its token no longer works.
        Revoked,
    }

    /// How far the hub trusts a node.
    #[derive(Copy)]
    #[schemars(rename = "Standing")]
    pub enum StandingSummary {
        /// New, or back from a suspension.
        Probation,
        /// A sample of its results is replayed.
        Good,
        /// Out of the pool for a day.
        Suspended,
        /// Out of the pool until an administrator says otherwise.
        Banned,
    }

    /// A connected node's state.
    pub struct LiveNode {
        /// The release that it runs.
        pub version: String,
        /// Whether that is older than the hub's.
        pub update_due: bool,
        /// How many searches it can run at once.
        pub slots: u32,
        /// How many it is running.
        pub busy: usize,
        /// How many threads it lends.
        pub cores: u32,
        /// Whether it gets pool work.
        pub in_pool: bool,
        /// Why or why not, and what would change it.
        pub pool_reason: String,
        /// The builds that the pool takes.
        pub pool_builds: Vec<String>,
        /// Its engines.
        pub engines: Vec<EngineSummary>,
    }

    /// One engine of a node.
    #[schemars(rename = "Engine")]
    pub struct EngineSummary {
        /// What clients call it.
        pub id: String,
        /// Its name and version as it gives them.
        pub build: String,
        /// Its speed on one thread, once the hub has measured it.
        pub nodes_per_second: Option<u64>,
        /// Whether the pool takes this build.
        pub accepted: bool,
        /// Why or why not.
        pub reason: String,
    }

    /// Everything about one node.
    pub struct NodeDetail {
        /// The node.
        #[serde(flatten)]
        pub node: NodeSummary,
        /// When it was added.
        pub created_at: Timestamp,
        /// Why it has its standing.
        pub standing_reason: String,
        /// After a rotation, when the previous token stops working.
        pub old_token_expires_at: Option<Timestamp>,
        /// When each earlier token that still works stops, soonest first.
        pub old_tokens_expire_at: Vec<Timestamp>,
        /// Whether all its operator's nodes are out of the pool.
        pub operator_banned: bool,
        /// Whether it is kept waiting because its operator is disabled.
        pub operator_disabled: bool,
        /// What it has done for other operators' jobs.
        pub contribution: Contribution,
        /// Its last 30 days, oldest first.
        pub days: Vec<DailyUsage>,
        /// Its latest 20 convictions, newest first.
        pub convictions: Vec<ConvictionDetail>,
    }

    /// A node's part in other operators' jobs. A conviction or a ban sets it back to nothing.
    pub struct Contribution {
        /// The games that it helped to review.
        pub games: u64,
        /// The positions that it searched.
        pub positions: u64,
        /// Those for which it was trusted, or confirmed by a second machine.
        pub checked: u64,
    }

    /// A result that a trusted node proved wrong.
    #[schemars(rename = "Conviction")]
    pub struct ConvictionDetail {
        /// What an administrator undoes it by.
        pub id: String,
        /// The node that gave the result.
        pub node: String,
        /// When it was proved wrong.
        pub created_at: Timestamp,
        /// When an administrator undid it.
        pub undone_at: Option<Timestamp>,
        /// The engine's name and version.
        pub build: String,
        /// Where the game searched begins.
        pub fen: String,
        /// The moves played from there, in UCI notation.
        pub moves: Vec<String>,
        /// How many lines were asked for.
        pub multipv: u32,
        /// The node's lines at the first difference; none if it had stopped.
        pub reported: Vec<String>,
        /// The trusted node's lines there; none if the search was over.
        pub replayed: Vec<String>,
    }

    /// The token with which a browser tab joins the pool.
    pub struct IssuedTab {
        /// The id of the one node that all your tabs are.
        pub node: String,
        /// It works until the next is made.
        pub token: String,
    }

    /// A node's token, which the hub cannot show again.
    pub struct IssuedNode {
        /// The node.
        #[serde(flatten)]
        pub node: NodeSummary,
        /// The value of `NODE_TOKEN`.
        pub token: String,
        /// The value of `HUB_URL`.
        pub hub_url: String,
        /// After a rotation, when the previous token stops working.
        pub old_token_expires_at: Option<Timestamp>,
        /// Shell commands that start the node.
        pub commands: NodeCommands,
        /// For an administrator, which programs the hub lacks and how to add them.
        pub missing: Option<String>,
    }

    /// Ways to start a node, for a POSIX shell unless named otherwise.
    #[schemars(rename = "Commands")]
    pub struct NodeCommands {
        /// Downloads the program, sets it up and starts it; null if the hub has none to give.
        pub one_line: Option<String>,
        /// The same in PowerShell.
        pub one_line_powershell: Option<String>,
        /// The platforms on which the first of those works, such as `x86_64-linux`.
        pub platforms: Vec<String>,
        /// Whether `docker` names a published image. Otherwise it needs Outpost's source.
        pub has_image: bool,
        /// Where the program for Windows is, if the hub has been told.
        pub windows_download: Option<String>,
        /// Downloads the program, or else builds it.
        pub install: String,
        /// Saves its settings, and runs it in a terminal.
        pub shell: String,
        /// Runs it in PowerShell.
        pub powershell: String,
        /// Runs it in a container.
        pub docker: String,
        /// Runs it as a service.
        pub systemd: String,
    }
}
