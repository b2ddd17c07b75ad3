//! Peers that do not read, do not finish or do not stop cost the hub little and others nothing.

use std::time::Duration;

use outpost_e2e::{
    TestHub,
    crowd::{
        CrowdCredentials, CrowdMember, CrowdPlayer, CrowdRole, CrowdSearchEnd, CrowdSocket,
        ScriptedLines, Soak, StandInNode, link,
    },
    eventually, random_games, within,
};
use outpost_protocol::{Game, link::JobId};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// The header of a masked text frame of 60,000 bytes, nearly the most allowed before `hello`.
const LARGE_FRAME: &[u8] = b"\x81\xfe\xea\x60\0\0\0\0";

async fn two_members(hub: &TestHub) -> [CrowdMember; 2] {
    CrowdCredentials::enrol(hub, &[(CrowdRole::Private, 2)], 1).await.0.try_into().unwrap()
}

async fn player_of(hub: &TestHub, member: &CrowdMember) -> CrowdPlayer {
    CrowdPlayer::join(hub.port, &member.players[0], member.household).await.unwrap()
}

/// Starts `member`'s node, and has its player finish a search on it.
async fn assert_serves(hub: &TestHub, member: &CrowdMember) {
    let _node = StandInNode::start(hub.port, member.clone());
    let (mut player, game) = (player_of(hub, member).await, random_games(rand::random()).next());
    let game = game.unwrap();
    let answers = async || player.search(&game, 8, 1).await == Some(CrowdSearchEnd::Answered);
    eventually("a bystander's search", answers).await;
}

/// A client and the link of its node, which has been given job 1.
async fn search_in_progress(
    hub: &TestHub,
    member: &CrowdMember,
    multipv: u32,
) -> (CrowdPlayer, CrowdSocket) {
    let mut node = link(hub.port, member).await.unwrap();
    let mut player = player_of(hub, member).await;
    player.start(&Game::default(), 40, multipv).await.unwrap();
    node.receive().await.unwrap();
    (player, node)
}

async fn raw(hub: &TestHub, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", hub.port)).await.unwrap();
    stream.write_all(bytes).await.unwrap();
    stream
}

/// All that the hub sends before it hangs up.
async fn last_words(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    within("the hub to hang up", stream.read_to_end(&mut bytes)).await.ok();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[tokio::test]
async fn handshakes_that_never_finish_give_their_places_back() {
    let hub = TestHub::bare(&[("MAX_CONNECTIONS", "5")]).await;
    let [bystander, _] = two_members(&hub).await;
    let beginnings = [
        (Vec::new(), ""),
        (UPGRADE.as_bytes()[..60].to_vec(), ""),
        (UPGRADE.into(), "no hello in 10 s"),
        ([UPGRADE.as_bytes(), LARGE_FRAME, b"{"].concat(), "no hello in 10 s"),
        (UPGRADE.replace("/ws", "/link").into(), "no hello in 10 s"),
    ];
    let mut stalled = Vec::new();
    for (bytes, farewell) in beginnings {
        stalled.push((raw(&hub, &bytes).await, farewell));
    }
    hub.process
        .wait_for("all 5 connections are in use, so others wait; raise MAX_CONNECTIONS")
        .await;

    assert_serves(&hub, &bystander).await;
    for (stream, farewell) in stalled {
        assert!(last_words(stream).await.contains(farewell));
    }
    hub.wait_for_metric("outpost_connections", 1).await;
}

#[tokio::test]
async fn one_address_can_begin_only_so_many_large_frames() {
    let hub = TestHub::bare(&[]).await;
    let beginning = [UPGRADE.as_bytes(), LARGE_FRAME, &[b' '; 20_000]].concat();
    let mut senders = tokio::task::JoinSet::new();
    for _ in 0..65 {
        senders.spawn(last_words(raw(&hub, &beginning).await));
    }
    let farewells = senders.join_all().await;
    let refused = farewells.iter().filter(|words| words.contains("too many large frames"));
    assert_eq!(refused.count(), 1);
}

#[tokio::test]
async fn a_slow_reader_misses_lines_but_not_the_end_and_one_that_never_reads_is_dropped() {
    // With so long a heartbeat the node may send all that it does here, and no ping is due.
    let hub = TestHub::bare(&[("HEARTBEAT_MS", "600000")]).await;
    let [slow, deaf] = two_members(&hub).await;
    let (mut slow, mut slow_node) = search_in_progress(&hub, &slow, 5).await;
    let (_deaf, mut deaf_node) = search_in_progress(&hub, &deaf, 5).await;
    let (reports, lines) = (1000, ScriptedLines::new(&Game::default(), 5));
    for node in [&mut deaf_node, &mut slow_node] {
        for _ in 0..reports / 10 {
            node.send(vec![lines.report(JobId(1), 30); 10]).await.unwrap();
            // Gives the hub time to pass them on, so that it is the client that they wait for.
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
    let done = r#"{"type":"done","job":1,"reason":"completed"}"#;
    slow_node.send([done.to_owned()]).await.unwrap();
    hub.wait_for_metric("outpost_searches", 1).await;

    assert_eq!(slow.finish().await, Some(CrowdSearchEnd::Answered));
    assert!(slow.lines < 5 * reports, "all {} lines were kept for it", slow.lines);
    slow.leave().await.unwrap();

    let cancel = within("the deaf client's search to be cancelled", deaf_node.receive()).await;
    assert_eq!(cancel.unwrap(), r#"{"type":"cancel","job":1}"#);
    hub.wait_for_metric("outpost_clients", 0).await;
}

#[tokio::test]
async fn a_node_that_floods_is_dropped_and_its_search_ends() {
    let hub = TestHub::bare(&[]).await;
    let [flooder, bystander] = two_members(&hub).await;
    let floods = [
        ScriptedLines::new(&Game::default(), 1).report(JobId(1), 1),
        r#"{"type":"failed","job":77,"cause":"crashed"}"#.to_owned(),
        r#"{"type":"from the future"}"#.to_owned(),
    ];
    for frame in floods {
        let (mut player, mut node) = search_in_progress(&hub, &flooder, 1).await;
        node.send(vec![frame; 3000]).await;
        assert!(node.receive().await.unwrap().contains("too many frames"));
        assert!(
            matches!(player.finish().await, Some(CrowdSearchEnd::Refused(it)) if it.contains("offline"))
        );
        player.leave().await.unwrap();
    }
    assert_serves(&hub, &bystander).await;
}

/// Its link is alive, so only the search's own silence can give it away.
#[tokio::test]
async fn a_search_moves_on_from_a_node_that_stalls_but_answers_pings() {
    let hub = TestHub::bare(&[("HEARTBEAT_MS", "1000")]).await;
    let roster = CrowdCredentials::enrol(&hub, &[(CrowdRole::Trusted, 2)], 1).await;
    let [staller, other] = roster.0.try_into().unwrap();
    let mut node = link(hub.port, &staller).await.unwrap();
    let (mut player, game) = (player_of(&hub, &staller).await, Game::default());
    player.start(&game, 8, 1).await.unwrap();
    node.receive().await.unwrap();
    node.send([ScriptedLines::new(&game, 1).report(JobId(1), 1)]).await.unwrap();
    let _other = StandInNode::start(hub.port, other);

    let (told, ending) = tokio::join!(node.receive(), player.finish());
    assert_eq!(told.unwrap(), r#"{"type":"cancel","job":1}"#);
    assert_eq!((ending, player.lines >= 8), (Some(CrowdSearchEnd::Answered), true));
    assert_eq!(hub.metric("outpost_failovers_total").await, 1.0);
    player.leave().await.unwrap();
}

#[cfg(unix)]
#[tokio::test]
async fn a_low_limit_on_open_files_is_raised_or_named() {
    for (limit, sockets, warning) in [("-Sn", 80, false), ("-n", 32, true)] {
        let home = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &format!(r#"ulimit {limit} 64 && exec "$0""#)]).env_clear();
        command.arg(outpost_e2e::program("outpost-hub")).env("DATA_DIR", home.path());
        command.envs([("PORT", "0"), ("LOCAL_NODE", "off")]);
        let hub = outpost_e2e::TestProcess::spawn(command);
        let port = hub.wait_for("listening on").await.rsplit(':').next().unwrap().parse().unwrap();
        let mut open = Vec::new();
        for _ in 0..sockets {
            open.push(CrowdSocket::open(port, "/ws", 1).await.unwrap());
        }
        if warning {
            hub.wait_for("raise the system's limit on open files").await;
        }
        assert_eq!(hub.output().contains("WARN"), warning, "{}", hub.output());
    }
}

#[tokio::test]
async fn through_random_kills_every_search_ends_once_and_nothing_is_left() {
    let mut soak = Soak::start(3, 3, 1).await;
    let tasks = soak.hub.metric("outpost_tasks").await;
    for _ in 0..2 {
        let tally = soak.round(20).await;
        assert!(tally.answered > tally.started / 3 && tally.abandoned > 0, "{tally:?}");
        soak.expect_tasks(tasks).await;
    }
    assert!(soak.hub.metric("outpost_failovers_total").await > 0.0);
    assert_eq!(soak.hub.metric(r#"outpost_audits_total{verdict="convicted"}"#).await, 0.0);
}
