//! Usage, standing, the log, uploads and rooms.

use outpost_hub_core::{Day, ExamOutcome, ExamResult, GuestId, HubId, Note, Progress};

use super::*;
use crate::{
    clock,
    store::{
        LogFilter, UploadTotals,
        sql::{SqlValue, sql},
        testing::stores,
    },
};

#[tokio::test]
async fn records_add_up_and_go_with_their_operator() {
    for store in stores().await {
        let (owner, other) =
            (TestOperator::found(&store, "ann").await, TestOperator::found(&store, "bob").await);
        usage(&store, &owner).await;
        standing(&store, &owner).await;
        log(&store, &owner).await;
        uploads(&store, &owner).await;

        store.write_journal(&other.work()).await.unwrap();
        owner.registry.accounts().delete(owner.operator).await.unwrap();
        // A search may end after its operator has gone.
        let late = Journal { convictions: vec![owner.conviction(9)], ..owner.work() };
        store.write_journal(&late).await.unwrap();
        let mut left = store.read_journal(clock::now().day()).await.unwrap();
        left.usage.retain(|&(_, subject), _| subject != Subject::Node(NodeId::built_in()));
        assert_eq!((left.usage, left.exams.len()), (other.work().usage, 0));
        assert!(store.log_of(owner.operator).await.unwrap().is_empty());
        assert!(store.convictions(&owner.node.to_string(), 9).await.unwrap().is_empty());
        assert_eq!(store.upload_totals().await.unwrap(), UploadTotals::default());

        store.forget_old(Day(clock::now().day().0 + 401)).await.unwrap();
        assert!(store.usage_of(other.operator).await.unwrap().is_empty());
        assert!(store.log_of(other.operator).await.unwrap().is_empty());
    }
}

async fn usage(store: &Store, owner: &TestOperator) {
    let (today, node) = (clock::now().day(), owner.node.to_string());
    let mut journal = owner.work();
    let one = journal.usage[&(today, Subject::Node(owner.node))];
    let guest = (today.before(1), Subject::Guest(GuestId::random(&mut rand::rng())));
    journal.usage.extend([((today.before(9), Subject::Node(owner.node)), one), (guest, one)]);
    journal.usage.insert((today, Subject::Node(NodeId::built_in())), one);
    store.write_journal(&journal).await.unwrap();
    store.write_journal(&owner.work()).await.unwrap();

    let read = store.read_journal(today).await.unwrap().usage;
    let two = Usage {
        searches: 2,
        thread_ms: 4,
        nodes: 2 * LARGE,
        pool_ms: 6,
        earned_ms: 8,
        ..Usage::default()
    };
    assert_eq!(
        (read.len(), read[&guest], read[&(today, Subject::Token(owner.player))]),
        (5, one, two)
    );
    let key = (today, Subject::Token(owner.player));
    assert_eq!(store.read_totals(&[key]).await.unwrap(), [(key, two)]);
    let total = &store.usage_totals("node", std::slice::from_ref(&node)).await.unwrap()[&node];
    assert_eq!((total.day, total.searches, total.nodes), (today, 3, 3 * LARGE));
    assert!(store.usage_totals("node", &[]).await.unwrap().is_empty());
    assert_eq!(store.usage_by_day("node", &node, today.before(8)).await.unwrap().len(), 1);
    assert_eq!(store.usage_of(owner.operator).await.unwrap().len(), 4);

    store.forget_old(today).await.unwrap();
    assert_eq!(store.read_journal(today).await.unwrap().usage.len(), 4);
}

async fn standing(store: &Store, owner: &TestOperator) {
    let progress = Progress { results: LARGE, passed: 3, last_seen: Some(clock::now()) };
    let exam = (owner.node, "stockfish".parse().unwrap());
    let convictions = [owner.conviction(0), owner.conviction(2)];
    for (conviction, result) in convictions.iter().zip([ExamResult::Slow, ExamResult::Passed]) {
        let (build, fingerprint) = (AWKWARD.into(), "f".into());
        let outcome =
            ExamOutcome { build, fingerprint, examiner: None, result, nps: 1, at: Time(1) };
        let journal = Journal {
            progress: [(owner.node, progress)].into(),
            exams: [(Clone::clone(&exam), outcome)].into(),
            convictions: vec![conviction.clone()],
            ..Journal::default()
        };
        // The second time is after a commit whose answer was lost.
        store.write_journal(&journal).await.unwrap();
        store.write_journal(&journal).await.unwrap();
    }
    let read = store.read_records(Some(owner.node)).await.unwrap();
    assert_eq!(
        (read.progress[&owner.node], read.exams[&exam].result),
        (progress, ExamResult::Passed)
    );
    assert_eq!(
        store.progress(&[owner.node.to_string()]).await.unwrap(),
        [(owner.node, progress)].into()
    );

    let standing = async || {
        let directory = store.directory().await.unwrap();
        let node = &directory.nodes[&owner.node];
        (
            directory.operators[&owner.operator].strikes,
            node.convictions,
            node.suspended_until.is_some(),
        )
    };
    assert_eq!(standing().await, (2, 2, true));
    owner.registry.nodes().undo_conviction(CLI, convictions[0].id).await.unwrap();
    assert!(owner.registry.nodes().undo_conviction(CLI, convictions[0].id).await.is_err());
    assert_eq!(standing().await, (1, 2, true), "the later conviction's suspension stands");
    let found = store.convictions(&owner.operator.to_string(), u64::MAX).await.unwrap();
    assert_eq!(found.iter().filter(|(_, undone)| undone.is_some()).count(), 1);
    assert_eq!(found[0].0.evidence, convictions[0].evidence);
    owner.registry.nodes().undo_conviction(CLI, convictions[1].id).await.unwrap();
    assert_eq!(standing().await, (0, 2, false));

    let convictions = vec![owner.conviction(4)];
    store.write_journal(&Journal { convictions, ..Journal::default() }).await.unwrap();
    assert_eq!(standing().await, (1, 3, true));
    let unban = crate::store::OperatorSanction::Unban;
    owner.registry.operators().sanction(CLI, owner.operator, unban).await.unwrap();
    assert_eq!(standing().await, (0, 3, false));
}

async fn log(store: &Store, owner: &TestOperator) {
    let notes = vec![Note { node: owner.node, action: "node.unhealthy", detail: "a\0b".into() }];
    store.write_journal(&Journal { notes, ..Journal::default() }).await.unwrap();
    let filter = |text: &str, ids| LogFilter { text: text.into(), ids };
    let count = async |text, ids| store.count_log(&filter(text, ids)).await.unwrap();
    assert_eq!(count("node.add", vec![]).await, 2);
    assert_eq!(count("nobody", vec![owner.player.to_string()]).await, 1);
    for literal in ["%", "node_add", "!", "\\", "\0", "'?"] {
        assert_eq!(count(literal, vec![]).await, 0, "{literal:?}");
    }
    let noted = store.read_log(&filter("unhealthy", vec![]), 0, 9).await.unwrap();
    assert_eq!((&*noted[0].actor, &*noted[0].detail), ("hub", "a\u{fffd}b"));
    let lines = count("", vec![]).await;
    assert_eq!(store.read_log(&filter("", vec![]), lines - 2, 9).await.unwrap().len(), 2);
    // All but the three that added the other club.
    assert_eq!(store.log_of(owner.operator).await.unwrap().len(), lines - 3);
}

async fn uploads(store: &Store, owner: &TestOperator) {
    let put = async |uploads: &[UploadRow], day| {
        let room_for_two = upload("a", 0, "1").bytes() * 2;
        store
            .put_uploads(uploads, &owner.writer(), room_for_two, Time(0) + DAY * day)
            .await
            .unwrap()
    };
    let get = async |name, day| store.upload(name, Time(0) + DAY * day).await.unwrap();
    assert_eq!(put(&[upload("a", 1, "1"), upload("a", 2, "2"), upload("a", 1, "3")], 1).await, 2);
    put(&[upload("b", 0, "1")], 2).await;
    assert_eq!(get("a", 3).await, Some(("2".into(), Time(0) + DAY)));
    put(&[upload("c", 0, "1")], 4).await;
    assert_eq!(get("b", 5).await, None, "the least recently used goes first");
    let totals = store.upload_totals().await.unwrap();
    assert_eq!((totals.reviews, totals.positions), (1, 1));

    store.delete_uploads(owner.operator).await.unwrap();
    assert_eq!(get("a", 6).await, None);
    put(&[upload("d", 0, "1")], 7).await;
}

#[tokio::test]
async fn a_room_is_written_only_by_the_hub_that_holds_it() {
    for store in stores().await {
        let room = |id: &str, json: Option<&str>| crate::store::RoomRow {
            id: id.to_owned(),
            json: json.map(str::to_owned),
            rated_ending: None,
        };
        let held = |id: &str, json: Option<&str>| (id.to_owned(), json.map(str::to_owned));
        store.write_rooms(None, &[room("a", Some("1")), room("b", Some("2"))]).await.unwrap();
        store.write_rooms(None, &[room("a", None), room("b", Some(AWKWARD))]).await.unwrap();
        assert_eq!(store.rooms(None).await.unwrap(), [held("b", Some(AWKWARD))]);

        let (first, second) = (HubId(u32::MAX), HubId(2));
        for hub in [first, second] {
            store.renew_room_lease(hub, Time(1)).await.unwrap();
            store.renew_room_lease(hub, Time(LARGE)).await.unwrap();
        }
        assert_eq!(store.take_rooms(first, None).await.unwrap(), 1);
        assert_eq!(store.take_rooms(second, Some(Time(LARGE - 1))).await.unwrap(), 0);
        store.write_rooms(Some(second), &[room("b", Some("3")), room("b", None)]).await.unwrap();
        assert_eq!(store.rooms(Some(first)).await.unwrap(), [held("b", Some(AWKWARD))]);
        assert_eq!(store.rooms(Some(second)).await.unwrap(), [held("b", None)]);

        assert_eq!(store.take_rooms(second, Some(Time(LARGE))).await.unwrap(), 1);
        store.end_room_lease(second).await.unwrap();
        assert_eq!(store.take_rooms(first, None).await.unwrap(), 1);
    }
}

#[tokio::test]
async fn rows_in_bulk_are_all_written() {
    for store in stores().await {
        // Enough for three statements.
        let line = |at: u32| [at.into(), "".into(), "".into(), "".into(), SqlValue::from(AWKWARD)];
        let mut tx = store.pool.begin().await.unwrap();
        let head = "INSERT INTO log (at, actor, action, subject, detail)";
        assert_eq!(tx.insert(head, (1..=1000).map(line), "").await.unwrap(), 1000);
        assert_eq!(tx.insert(head, (1..1).map(line), "").await.unwrap(), 0);
        tx.commit().await.unwrap();
        let sum = sql("SELECT CAST(SUM(at) AS BIGINT) FROM log WHERE detail = $1").bind(AWKWARD);
        assert_eq!(sum.scalar::<i64>(&store.pool).await.unwrap(), 500_500);
    }
}
