//! Operators, nodes, tokens and grants.

use super::*;
use crate::{
    clock,
    registry::{Error, LichessAccount, NodeSanction, OperatorSanction},
    store::{GrantKind, testing::stores},
};

#[tokio::test]
async fn every_change_to_the_directory_is_read_back() {
    for store in stores().await {
        let owner = TestOperator::found(&store, AWKWARD).await;
        operators(&owner).await;
        nodes(&owner).await;
        tokens(&owner).await;
        assert_eq!(store.salt("first").await.unwrap(), "first");
        assert_eq!(store.salt("second").await.unwrap(), "first");

        let revision = store.revision().await.unwrap();
        let mut undone = store.change().await.unwrap();
        undone.delete_operator(owner.operator).await.unwrap();
        drop(undone);
        let directory = store.directory().await.unwrap();
        assert_eq!((directory.revision, directory.operators.len()), (revision, 1));
    }
}

#[tokio::test]
async fn only_changed_rows_are_read_unless_a_revision_does_not_list_them() {
    for store in stores().await {
        let TestOperator { registry, node, player, .. } = TestOperator::found(&store, "Ann").await;
        let behind_its_back = |text| crate::store::sql::sql(text).run(&store.pool);
        let owner = || registry.directory().operators.values().next().unwrap().name.clone();
        behind_its_back("UPDATE operators SET name = 'Unseen'").await.unwrap();

        registry.nodes().delete(CLI, node).await.unwrap();
        assert!(registry.directory().nodes.is_empty());
        assert_eq!(registry.directory().tokens, store.directory().await.unwrap().tokens);
        assert_eq!((&*owner(), &*registry.directory().tokens[&player].nodes), ("Ann", &[][..]));

        behind_its_back("UPDATE hub SET revision = revision + 1").await.unwrap();
        registry.tokens().revoke(CLI, &[player]).await.unwrap();
        assert_eq!(owner(), "Unseen");
    }
}

async fn operators(&TestOperator { ref registry, operator, .. }: &TestOperator) {
    use OperatorSanction::*;
    let entry = || registry.directory().operators[&operator].clone();
    assert_eq!(entry().name, AWKWARD);
    let shouted = registry.operators().add(CLI, &name(&AWKWARD.to_uppercase()), false).await;
    assert!(matches!(shouted, Err(Error::Invalid { field: "name", .. })), "{shouted:?}");

    for (sanction, flags) in [
        (Promote, [true, false, false]),
        (Ban, [true, true, false]),
        (Disable, [true, true, true]),
        (Demote, [false, true, true]),
        (Unban, [false, false, true]),
        (Enable, [false, false, false]),
    ] {
        registry.operators().sanction(CLI, operator, sanction).await.unwrap();
        assert_eq!([entry().admin, entry().banned, entry().disabled], flags, "{sanction:?}");
    }
    for (budget, stored) in [(None, None), (Some(u64::MAX), Some(u64::MAX / 2)), (None, None)] {
        registry.operators().set_budget(CLI, operator, budget).await.unwrap();
        assert_eq!(entry().budget_ms, stored);
    }
}

async fn nodes(TestOperator { registry, operator, .. }: &TestOperator) {
    use NodeSanction::*;
    let first = registry.nodes().add(CLI, &new_node(*operator)).await.unwrap();
    let id = NodeId(first.id());
    let entry = || registry.directory().nodes[&id].clone();
    assert_eq!((&*entry().name, entry().pool, entry().pool_share), (AWKWARD, true, 100));
    registry.nodes().update(CLI, id, &name("desk"), false, 40).await.unwrap();
    assert_eq!((&*entry().name, entry().pool, entry().pool_share), ("desk", false, 40));

    for (sanction, flags) in [
        (Trust, [true, false, false]),
        (Ban, [true, true, false]),
        (Suspend, [true, true, true]),
        (Distrust, [false, true, true]),
        (Reinstate, [false, false, false]),
    ] {
        registry.nodes().sanction(CLI, id, sanction).await.unwrap();
        let found = [entry().trusted, entry().banned, entry().suspended_until.is_some()];
        assert_eq!(found, flags, "{sanction:?}");
    }
    let second = registry.nodes().rotate(CLI, id).await.unwrap();
    assert_eq!(entry().hash, second.secret().hash());
    assert_eq!(entry().old_hashes[0].0, first.secret().hash());
    for _ in 1..20 {
        registry.nodes().rotate(CLI, id).await.unwrap();
    }
    assert!(matches!(registry.nodes().rotate(CLI, id).await, Err(Error::Conflict(_))));
    let admits = |token, at| registry.directory().admit_node(token, at).is_ok();
    assert!(admits(&first, clock::wall()) && admits(&second, clock::wall()));
    assert!(!admits(&first, clock::wall() + DAY));
    let age = crate::store::sql::sql("UPDATE old_node_tokens SET expires_at = 1");
    age.run(&registry.store().pool).await.unwrap();
    registry.nodes().rotate(CLI, id).await.unwrap();
    assert_eq!(entry().old_hashes.len(), 1);

    registry.nodes().revoke(CLI, id).await.unwrap();
    assert!(entry().revoked_at.is_some());
    assert!(matches!(registry.nodes().rotate(CLI, id).await, Err(Error::NotFound(_))));
    registry.nodes().delete(CLI, id).await.unwrap();
    assert!(matches!(registry.nodes().delete(CLI, id).await, Err(Error::NotFound(_))));
}

async fn tokens(&TestOperator { ref registry, operator, node, player, .. }: &TestOperator) {
    let entry = || registry.directory().tokens[&player].clone();
    assert_eq!((entry().nodes, entry().group, entry().daily_ms), (vec![node], None, None));
    let expires_at = Some(clock::now() + DAY);
    let limited = NewToken {
        group: Some(name("5b")),
        max_threads: Some(u32::MAX),
        daily_ms: Some(LARGE),
        expires_at,
        ..new_token(operator)
    };
    registry.tokens().update(CLI, player, &limited).await.unwrap();
    let found = entry();
    assert_eq!((found.nodes, found.group), (vec![], Some("5b".into())));
    assert_eq!((found.max_threads, found.daily_ms), (Some(u32::MAX), Some(LARGE)));
    assert_eq!(found.expires_at, expires_at);

    let origin = Some("https://club.example".to_owned());
    let for_a_site = NewToken { nodes: vec![node, NodeId::built_in()], origin, ..limited };
    registry.tokens().update(CLI, player, &for_a_site).await.unwrap();
    assert_eq!(entry().nodes, [NodeId::built_in(), node]);
    assert_eq!(entry().origin.as_deref(), Some("https://club.example"));
    registry.operators().sanction(CLI, operator, OperatorSanction::Demote).await.unwrap();
    assert_eq!(entry().nodes, [node]);

    let reissued = registry.tokens().reissue(CLI, &[player]).await.unwrap();
    assert_eq!(entry().hash, reissued[0].secret().hash());
    registry.tokens().revoke(CLI, &[player]).await.unwrap();
    assert!(entry().revoked_at.is_some());
    registry.tokens().delete(CLI, &[player]).await.unwrap();
    assert!(registry.directory().tokens.is_empty());
}

#[tokio::test]
async fn grants_let_in_their_holders_until_they_end() {
    for store in stores().await {
        let registry = Registry::open(store.clone(), None).await.unwrap();
        let works = async |secret| store.grant(secret).await.unwrap().is_some();
        let setup = registry.grants().add_setup_link().await.unwrap().unwrap();
        let admin =
            registry.accounts().join(&setup.grant, &name("Ann"), "hash".into()).await.unwrap();
        assert!(registry.grants().add_setup_link().await.unwrap().is_none());
        assert_eq!(store.password_of("ann").await.unwrap(), Some((admin, Some("hash".into()))));
        assert_eq!(store.password_of("ann\0").await.unwrap(), None);

        let actor = Actor::Operator(admin);
        let [used, withdrawn] = [
            registry.grants().invite(actor, "a", false).await,
            registry.grants().invite(actor, "b", true).await,
        ]
        .map(Result::unwrap);
        assert_eq!(store.invitations().await.unwrap().len(), 2);
        let account = LichessAccount { id: "ann2".into(), name: name("ANN"), admin: false };
        assert_eq!(registry.accounts().sign_in_by_lichess(&account, None).await.unwrap(), None);
        let other = registry
            .accounts()
            .sign_in_by_lichess(&account, Some(&used.grant))
            .await
            .unwrap()
            .unwrap();
        assert_eq!(store.lichess_operator("ann2").await.unwrap(), Some(other));
        registry.operators().sanction(CLI, admin, OperatorSanction::Demote).await.unwrap();
        assert!(!works(&used.secret).await && !works(&withdrawn.secret).await);
        registry.accounts().set_sign_up_open(CLI, true, true).await.unwrap();
        assert!(store.sign_up_open().await.unwrap());

        let here = registry.grants().open_session(other, "Brow\0ser").await.unwrap();
        let there = registry.grants().open_session(other, "").await.unwrap();
        let key = registry.grants().add_key(CLI, other, &name("key")).await.unwrap();
        let found = store.grant(&here.secret).await.unwrap().unwrap();
        assert_eq!((found.kind, &*found.label), (GrantKind::Session, "Brow\u{fffd}ser"));
        registry.accounts().set_password(&here.grant, "new".into(), false).await.unwrap();
        assert!(
            works(&here.secret).await && works(&key.secret).await && !works(&there.secret).await
        );
        let credentials = store.credentials(other).await.unwrap();
        assert_eq!(
            credentials.password_hash.zip(credentials.lichess_id),
            Some(("new".into(), "ann2".into()))
        );

        let old_link = registry.grants().add_reset_link(CLI, other).await.unwrap();
        let link = registry.grants().add_reset_link(CLI, other).await.unwrap();
        registry.grants().delete(CLI, &key.grant).await.unwrap();
        assert!(!works(&old_link.secret).await && !works(&key.secret).await);
        assert_eq!(store.grants_of(other).await.unwrap().len(), 2);
        assert!(works(&link.secret).await);
    }
}
