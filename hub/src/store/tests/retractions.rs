//! Reversed credit, and strikes that outlast a node or a restart.

use outpost_hub_core::{Dues, PendingCheck, Retraction};
use serde_json::json;

use super::*;
use crate::store::{sql::sql, testing::stores};

#[tokio::test]
async fn a_retraction_reverses_one_nodes_dues_once_even_after_its_deletion() {
    for store in stores().await {
        let (cheat, victim) =
            (TestOperator::found(&store, "ann").await, TestOperator::found(&store, "bob").await);
        let today = clock::now().day();
        let (earner, payer) = (Subject::Operator(cheat.operator), Subject::Token(victim.player));
        let mut journal = cheat.work();
        journal.append(victim.work());
        journal.dues = [
            ((today, cheat.node, earner), Dues { earned_ms: 3, charged_ms: 0 }),
            ((today, cheat.node, payer), Dues { earned_ms: 0, charged_ms: 1 }),
            ((today, victim.node, payer), Dues { earned_ms: 0, charged_ms: 1 }),
        ]
        .into();
        store.write_journal(&journal).await.unwrap();
        store.write_journal(&journal).await.unwrap();
        cheat.registry.nodes().delete(CLI, cheat.node).await.unwrap();

        let retract = async |reverses_credit| {
            let retractions = vec![Retraction { node: cheat.node, reverses_credit }];
            let mut changed =
                store.write_journal(&Journal { retractions, ..Journal::default() }).await.unwrap();
            changed.sort();
            changed
        };
        assert_eq!(retract(false).await, []);
        assert_eq!(retract(true).await, [(today, payer), (today, earner)]);
        assert_eq!(retract(true).await, []);

        let usage = store.read_journal(today).await.unwrap().usage;
        let reversed =
            |subject| (usage[&(today, subject)].forfeited_ms, usage[&(today, subject)].refunded_ms);
        assert_eq!([earner, payer].map(reversed), [(6, 0), (0, 2)]);
        let token = victim.player.to_string();
        assert_eq!(store.usage_by_day("token", &token, today).await.unwrap()[0].thread_ms, 2);
        let totals = store.usage_totals("token", std::slice::from_ref(&token)).await.unwrap();
        assert_eq!(totals[&token].thread_ms, 2);

        let dues = async |day| {
            store.forget_old((clock::now() + DAY * day).day()).await.unwrap();
            sql("SELECT COUNT(*) FROM dues").scalar::<i64>(&store.pool).await.unwrap()
        };
        assert_eq!((dues(0).await, dues(2).await), (1, 0));
    }
}

#[tokio::test]
async fn a_deleted_nodes_bad_spell_is_one_strike() {
    for store in stores().await {
        let cheat = TestOperator::found(&store, "ann").await;
        cheat.registry.nodes().delete(CLI, cheat.node).await.unwrap();
        let convictions = vec![cheat.conviction(0), cheat.conviction(0)];
        store.write_journal(&Journal { convictions, ..Journal::default() }).await.unwrap();
        assert_eq!(store.directory().await.unwrap().operators[&cheat.operator].strikes, 1);
    }
}

#[tokio::test]
async fn a_check_is_kept_until_it_is_closed_or_its_operator_goes() {
    for store in stores().await {
        let cheat = TestOperator::found(&store, "ann").await;
        let claim = json!({
            "node": cheat.node,
            "build": {"engine": "toy", "name": AWKWARD},
            "question": {"game": Game::default(), "multipv": 1, "searchmoves": [], "digest": vec![7; 32]},
            "bounds": {"depth": 3, "nodes": null, "movetime": null},
            "trace": {"blocks": [], "ended": false},
            "complete": true,
        });
        let checks = [(); 3].map(|()| PendingCheck {
            id: ConvictionId::random(&mut rand::rng()),
            node: cheat.node,
            operator: cheat.operator,
            claim: serde_json::from_value(claim.clone()).unwrap(),
        });
        let opened = Journal { opened_checks: checks.to_vec(), ..Journal::default() };
        store.write_journal(&opened).await.unwrap();
        store.write_journal(&opened).await.unwrap();
        let closed = Journal { closed_checks: vec![checks[0].id], ..Journal::default() };
        store.write_journal(&closed).await.unwrap();
        let unreadable = sql("UPDATE pending_checks SET claim = '{}' WHERE id = $1");
        unreadable.bind(checks[1].id).run(&store.pool).await.unwrap();
        cheat.registry.nodes().delete(CLI, cheat.node).await.unwrap();

        let pending = async || store.read_journal(clock::now().day()).await.unwrap().opened_checks;
        assert_eq!(format!("{:?}", pending().await), format!("{:?}", &checks[2..]));
        cheat.registry.accounts().delete(cheat.operator).await.unwrap();
        store.write_journal(&opened).await.unwrap();
        assert!(pending().await.is_empty());
    }
}
