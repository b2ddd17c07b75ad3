//! Several hubs on one database.

use futures_util::future::join_all;

use super::*;
use crate::{
    clock,
    store::{
        Location,
        testing::{TestStore, new_database, stores},
    },
};

/// Three handles, each with connections of its own.
async fn three_hubs(store: &TestStore) -> Vec<Registry> {
    let open =
        async |_| Registry::open(Store::open(&store.location).await.unwrap(), None).await.unwrap();
    join_all((0..3).map(open)).await
}

#[tokio::test]
async fn hubs_that_start_together_share_one_salt_and_one_first_administrator() {
    let Some(server) = new_database() else { return };
    let started = join_all(["a", "b", "c"].map(async |hub| {
        let store = Store::open(&Location::Server(server.clone())).await.unwrap();
        let salt = store.salt(hub).await.unwrap();
        let registry = Registry::open(store, None).await.unwrap();
        (hub, salt, registry.grants().add_setup_link().await.unwrap().unwrap(), registry)
    }))
    .await;
    for (_, salt, link, registry) in &started {
        assert_eq!(*salt, started[0].1);
        assert!(registry.store().grant(&link.secret).await.unwrap().is_some());
    }
    let joined = join_all(started.iter().map(async |(hub, _, link, registry)| {
        registry.accounts().join(&link.grant, &name(hub), "hash".into()).await
    }));
    assert_eq!(joined.await.iter().flatten().count(), 1);
}

#[tokio::test]
async fn writers_at_once_lose_nothing_and_pass_no_limit() {
    for store in stores().await {
        let clubs =
            [TestOperator::found(&store, "ann").await, TestOperator::found(&store, "bob").await];
        let (hubs, ann) = (three_hubs(&store).await, &clubs[0]);
        let callers = || hubs.iter().cycle().take(12).enumerate();

        // Journals and changes touch the same rows, and a journal's maps have no order.
        let revision = store.revision().await.unwrap();
        join_all(callers().map(async |(n, hub)| {
            let mut journal = ann.work();
            journal.append(clubs[1].work());
            journal.progress.extend(clubs.iter().map(|owner| (owner.node, Default::default())));
            journal.convictions.extend((n % 4 == 0).then(|| ann.conviction(0)));
            hub.store().write_journal(&journal).await.unwrap();
            hub.nodes().rotate(CLI, ann.node).await.unwrap();
        }))
        .await;
        assert_eq!(store.revision().await.unwrap(), revision + 12 + 1, "rotations and one strike");
        let usage = store.read_journal(clock::now().day()).await.unwrap().usage;
        assert_eq!(usage.values().map(|usage| usage.searches).collect::<Vec<_>>(), [12; 6]);

        let spelt = |n: usize| name(["cleo", "Cleo", "CLEO"][n % 3]);
        let added =
            callers().map(async |(n, hub)| hub.operators().add(CLI, &spelt(n), false).await);
        assert_eq!(join_all(added).await.iter().flatten().count(), 1);

        let add_key = async |(_, hub): (_, &Registry)| {
            hub.grants().add_key(CLI, ann.operator, &name("k")).await
        };
        let keys = join_all(callers().chain(callers()).map(add_key)).await;
        assert_eq!(keys.iter().flatten().count(), 20);

        let room_for_two = upload("00", 0, "").bytes() * 2;
        join_all(callers().map(async |(n, hub)| {
            let uploads = [upload(&format!("{n:02}"), 0, "")];
            hub.store()
                .put_uploads(&uploads, &ann.writer(), room_for_two, clock::now())
                .await
                .unwrap()
        }))
        .await;
        assert_eq!(store.upload_totals().await.unwrap().positions, 2);
    }
}

#[tokio::test]
async fn a_quota_counts_what_another_hub_has_just_added() {
    for store in stores().await {
        let owner = TestOperator::found(&store, "ann").await;
        let stale = Registry::open(store.clone(), None).await.unwrap();
        let mut change = store.change().await.unwrap();
        let row = |_| {
            let id = NodeId::random(&mut rand::rng());
            [id.into(), owner.operator.into(), "".into(), "0".repeat(64).into(), Time(0).into()]
        };
        let head = "INSERT INTO nodes (id, operator_id, name, token_hash, created_at)";
        change.0.insert(head, (1..2000).map(row), "").await.unwrap();
        change.commit().await.unwrap();
        let refusal = stale.nodes().add(CLI, &new_node(owner.operator)).await.unwrap_err();
        assert!(refusal.to_string().contains("at most 2000 nodes"), "{refusal}");
    }
}
