use serde_json::Value;

use super::*;
use crate::{fleet::NodeView, testing::*, trust::Twins};

const HUB: HubId = HubId(2);

fn events(peers: &mut Peers) -> Vec<PeerEvent> {
    std::iter::from_fn(|| peers.next_event()).collect()
}

fn pool<'a>(fleet: &'a Fleet, twins: &'a Twins) -> LocalPool<'a> {
    LocalPool { fleet, twins, queued: PriorityCounts::default(), load: fleet.load() }
}

/// Hub 1, once `HUB` has introduced itself with two nodes of one slot.
fn introduced() -> Peers {
    let [mut ours, mut theirs] = [HubId(1), HUB].map(Peers::new);
    ours.meet(HUB, pool(&Fleet::default(), &Twins::default()), START);
    theirs.meet(HubId(1), pool(&fleet("ab", 1), &Twins::default()), START);
    for event in events(&mut theirs) {
        let PeerEvent::Send(_, message) = event else { panic!("{event:?}") };
        ours.hear(HUB, message, START);
    }
    events(&mut ours);
    ours
}

fn route(peers: &Peers) -> Route {
    peers.routes_to_pool(&build().engine, Priority::Interactive).next().unwrap()
}

#[test]
fn every_recorded_frame_is_read_and_written_as_it_was() {
    for frame in include_str!("wire/frames.jsonl").lines() {
        let message = Message::from(serde_json::from_str::<PeerMessage>(frame).unwrap());
        let written = serde_json::to_string(&PeerMessage::from(message)).unwrap();
        // Release 0.1 writes this field, never sets it and does not need it.
        let expected = frame.replace(r#","avoid_like":null"#, "");
        let [written, expected] = [written, expected].map(|it| it.parse::<Value>().unwrap());
        assert_eq!(written, expected);
    }
}

#[test]
fn a_hubs_room_counts_what_was_sent_since_it_announced_it() {
    let mut peers = introduced();
    let rooms = [1, 2].map(|serial| {
        peers.forward(key(serial), route(&peers), request('a', depth(6)).into(), START);
        route(&peers).demand.room()
    });
    assert_eq!(rooms, [1, 0]);
    peers.abort_forwarded(key(1));
    assert_eq!(route(&peers).demand.room(), 1);
}

#[test]
fn news_of_a_search_that_was_taken_back_is_dropped() {
    let mut peers = introduced();
    peers.forward(key(1), route(&peers), request('a', depth(6)).into(), START);
    let heard = |peers: &mut Peers| {
        events(peers);
        peers.hear(HUB, Message::News(1, SearchEvent::Queued(1)).into(), START);
        events(peers).len()
    };
    assert_eq!(heard(&mut peers), 1);
    peers.abort_forwarded(key(1));
    assert_eq!(heard(&mut peers), 0);
}

#[test]
fn a_lost_hub_takes_its_nodes_along_and_is_not_heard() {
    let mut peers = introduced();
    let view: NodeView = peers.node(node('a')).unwrap().whole_view();
    assert_eq!(view.offer, offer(1));
    assert!(peers.lose(HUB));
    peers.hear(HUB, Message::Node(node('a'), Box::new(view)).into(), START);
    assert!(peers.node(node('a')).is_none() && events(&mut peers).is_empty());
}

#[test]
fn a_search_that_its_hub_never_speaks_of_is_reported() {
    let mut peers = introduced();
    for serial in [1, 2] {
        peers.forward(key(serial), route(&peers), request('a', depth(6)).into(), START);
    }
    peers.hear(HUB, Message::Holding(vec![1]).into(), START + SECOND * 30);
    events(&mut peers);
    peers.account_for_searches(START + LONGEST_SILENCE);
    assert!(matches!(events(&mut peers)[..], [PeerEvent::Silent(silent)] if silent == key(2)));
}
