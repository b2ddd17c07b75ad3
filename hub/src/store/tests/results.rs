//! The result store.

use outpost_hub_core::{Audience, KeptResult, ResultKey, Retraction, Source};
use outpost_protocol::client::Verification::{self, Agreed, Trusted, Unchecked};

use super::*;
use crate::{
    store::{columns::Count, sql::sql, testing::stores},
    testing::{iteration, provenance},
};

fn result(question: u8, audience: Audience, producer: NodeId) -> KeptResult {
    KeptResult {
        key: ResultKey { question: [question; 32], build: AWKWARD.into(), audience },
        iterations: (1..=5).map(iteration).collect(),
        node_limit: Some(LARGE),
        provenance: provenance(producer, Unchecked),
    }
}

async fn put(store: &Store, results: &[KeptResult]) {
    store
        .write_journal(&Journal { results: results.to_vec(), ..Journal::default() })
        .await
        .unwrap();
}

/// The questions of those of `results` that are stored. It also checks the running total.
async fn left(store: &Store, results: &[KeptResult]) -> Vec<u8> {
    let sum = sql("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM results");
    let Count(sum) = sum.scalar(&store.pool).await.unwrap();
    assert_eq!(store.result_bytes().await.unwrap(), sum);
    let keys = Vec::from_iter(results.iter().map(|it| it.key.clone()));
    let found = store.results(&keys).await.unwrap();
    let mut questions = Vec::from_iter(found.iter().map(|it| it.key.question[0]));
    questions.sort_unstable();
    questions
}

#[tokio::test]
async fn a_result_comes_back_whole_and_only_under_its_own_key() {
    for store in stores().await {
        let ann = TestOperator::found(&store, "ann").await;
        let mut stored = result(1, Audience::UsersOf(ann.node), ann.node);
        stored.provenance.witness =
            Some(Source { node: NodeId::built_in(), convictions: 0, trusted: true });
        stored.provenance.checked_depth = 4;
        put(&store, &[stored.clone()]).await;

        let key = || stored.key.clone();
        let keys = [
            key(),
            ResultKey { question: [2; 32], ..key() },
            ResultKey { build: "another".into(), ..key() },
            ResultKey { audience: Audience::Everyone, ..key() },
            ResultKey { audience: Audience::Only(Subject::Token(PlayerId(ann.node.0))), ..key() },
        ];
        assert_eq!(
            format!("{:?}", store.results(&keys).await.unwrap()),
            format!("{:?}", [&stored])
        );

        sql("UPDATE results SET body = id").run(&store.pool).await.unwrap();
        assert!(store.results(&keys).await.unwrap().is_empty(), "a damaged row is a miss");
    }
}

#[tokio::test]
async fn a_result_is_replaced_only_by_one_better_verified_or_reaching_further() {
    for store in stores().await {
        let version = |verification: Verification, depth, nodes| KeptResult {
            iterations: (1..=depth).map(iteration).collect(),
            node_limit: Some(nodes),
            provenance: provenance(NodeId::built_in(), verification),
            ..result(1, Audience::Everyone, NodeId::built_in())
        };
        let steps = [
            (
                vec![version(Unchecked, 6, 9000), version(Unchecked, 5, 9000)],
                (Unchecked, (6, 9000)),
            ),
            (vec![version(Unchecked, 5, LARGE)], (Unchecked, (6, 9000))),
            (vec![version(Unchecked, 6, LARGE)], (Unchecked, (6, LARGE))),
            (vec![version(Trusted, 2, 9000)], (Trusted, (2, 9000))),
            (vec![version(Agreed, 9, LARGE)], (Trusted, (2, 9000))),
        ];
        for (batch, kept) in steps {
            put(&store, &batch).await;
            assert_eq!(store.results(&[batch[0].key.clone()]).await.unwrap()[0].worth(), kept);
            assert_eq!(left(&store, &batch[..1]).await, [1]);
        }
    }
}

#[tokio::test]
async fn the_least_recently_used_are_evicted() {
    for store in stores().await {
        let results = Vec::from_iter((0..=255).flat_map(|question| {
            [Audience::Everyone, Audience::UsersOf(NodeId::built_in())]
                .map(|audience| result(question, audience, NodeId::built_in()))
        }));
        put(&store, &results).await;
        let each = store.result_bytes().await.unwrap() / 512;
        for (day, question) in [(1, 200), (2, 7), (3, 90)] {
            let keys = [results[question * 2].key.clone()];
            store.mark_results_used(&keys, clock::now() + DAY * day).await.unwrap();
        }
        assert_eq!(store.evict_results(each * 3 - 1).await.unwrap(), each * 2);
        assert_eq!(left(&store, &results).await, [7, 90]);
        assert_eq!(store.evict_results(0).await.unwrap(), 0);
    }
}

#[tokio::test]
async fn results_go_with_their_token_node_or_account_and_do_not_come_back() {
    for store in stores().await {
        let mut owners = Vec::new();
        for name in ["ann", "bob", "cat", "dan"] {
            owners.push(TestOperator::found(&store, name).await);
        }
        let [ann, bob, cat, dan] = &owners[..] else { unreachable!() };
        let (own, hub) =
            (|it: &TestOperator| Audience::Only(Subject::Token(it.player)), NodeId::built_in());
        let mut results = [
            result(0, Audience::Everyone, hub),
            result(1, own(ann), hub),
            result(2, Audience::UsersOf(bob.node), bob.node),
            result(3, own(cat), hub),
            result(4, Audience::UsersOf(cat.node), cat.node),
            result(5, own(dan), dan.node),
            result(6, own(dan), hub),
        ];
        results[6].provenance.witness = Some(results[5].provenance.producer);
        put(&store, &results).await;
        assert_eq!(left(&store, &results).await, [0, 1, 2, 3, 4, 5, 6]);

        ann.registry.tokens().delete(CLI, &[ann.player]).await.unwrap();
        bob.registry.nodes().delete(CLI, bob.node).await.unwrap();
        cat.registry.accounts().delete(cat.operator).await.unwrap();
        assert_eq!(left(&store, &results).await, [0, 5, 6]);
        // Their searches may end after they have gone.
        put(&store, &results).await;
        assert_eq!(left(&store, &results).await, [0, 5, 6]);

        let retractions = vec![Retraction { node: dan.node, reverses_credit: false }];
        store.write_journal(&Journal { retractions, ..Journal::default() }).await.unwrap();
        assert_eq!(left(&store, &results).await, [0]);
    }
}
