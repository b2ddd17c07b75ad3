//! Everything that an operator can do, once.

use axum::http::Method;
use outpost_portal::{
    Notice::{AccountDeleted, Blocked, Deleted, Ended, PasswordSet, Revoked, Saved, SignedOut},
    model::{IssuedNode, IssuedToken, IssuedTokens},
    pages,
};

use super::{
    account, activity, admin,
    call::Call,
    groups,
    input::NoInput,
    jobs, nodes,
    operation::op,
    routes::{
        AfterForm::{Back, Go, Show},
        Routes,
    },
    tokens,
};
use crate::registry::{NodeSanction, OperatorSanction};

const POST: Method = Method::POST;
const PUT: Method = Method::PUT;
const DELETE: Method = Method::DELETE;

pub fn routes() -> Routes {
    let mut routes = Routes::new();
    for add in
        [own_nodes, own_tokens, own_jobs, own_account, the_hub, its_users, all_operators, all_nodes]
    {
        add(&mut routes);
    }
    routes
}

#[rustfmt::skip]
fn own_nodes(routes: &mut Routes) {
    let commands = || Show(pages::install::commands, |issued: &IssuedNode| Some(format!("/portal/nodes/{}", issued.node.id)));
    let list = routes.read("/nodes", "List your nodes", op(nodes::list), pages::nodes::list);
    let donation = Show(pages::donate::page, |_| Some("/portal/".to_owned()));
    routes.change((POST, "/tab"), "Get the node token for a browser tab, in place of the last tab's", op(nodes::lend_tab), &list, donation);
    let new = routes.page("/nodes/new", op(|_: Call, _: NoInput| async { Ok(()) }), pages::nodes::new);
    routes.change((POST, "/nodes"), "Add a node", op(nodes::add), &new, commands());

    let node = routes.read("/nodes/{id}", "Show a node", op(nodes::show), pages::node::own);
    routes.change((PUT, "/nodes/{id}"), "Change a node's settings", op(nodes::update), &node, Back(Saved));
    routes.change((POST, "/nodes/{id}/rotate"), "Give a node a new token", op(nodes::rotate), &node, commands());
    routes.change((POST, "/nodes/{id}/revoke"), "Revoke a node", op(nodes::revoke), &node, Back(Revoked));
    routes.change((DELETE, "/nodes/{id}"), "Delete a node", op(nodes::delete), &node, Go("/portal/nodes", Deleted));
}

#[rustfmt::skip]
fn own_tokens(routes: &mut Routes) {
    let links = || Show(pages::issued::token, |issued: &IssuedToken| Some(format!("/portal/tokens/{}", issued.id)));
    let cards = || Show(pages::issued::tokens, |issued: &IssuedTokens| Some(pages::token::group_address(&issued.group)));
    let deleted = || Go("/portal/tokens", Deleted);
    let list = routes.read("/tokens", "List your player tokens", op(tokens::list), pages::tokens::list);
    let new = routes.page("/tokens/new", op(tokens::choices), pages::tokens::new);
    routes.change((POST, "/tokens"), "Add a token", op(tokens::add), &new, links());

    let token = routes.read("/tokens/{id}", "Show a token", op(tokens::show), pages::token::detail);
    routes.change((PUT, "/tokens/{id}"), "Replace a token's settings", op(tokens::update), &token, Back(Saved));
    routes.change((POST, "/tokens/{id}/reissue"), "Give a token a new secret", op(tokens::reissue), &token, links());
    routes.change((POST, "/tokens/{id}/revoke"), "Revoke a token", op(tokens::revoke), &token, Back(Revoked));
    routes.change((DELETE, "/tokens/{id}"), "Delete a token", op(tokens::delete), &token, deleted());

    let new = routes.page("/groups/new", op(tokens::choices), pages::tokens::new_group);
    routes.change((POST, "/groups"), "Add a token for each of several names", op(groups::add), &new, cards());
    routes.change((PUT, "/groups/settings"), "Give a group's tokens the same settings", op(groups::update), &list, Back(Saved));
    routes.change((PUT, "/ladder"), "Keep a ladder of rated games, or stop", op(groups::set_ladder), &list, Back(Saved));
    routes.change((POST, "/groups/reissue"), "Give a group's tokens new secrets", op(groups::reissue), &list, cards());
    routes.change((POST, "/groups/revoke"), "Revoke a group's tokens", op(groups::revoke), &list, Back(Revoked));
    routes.change((POST, "/groups/delete"), "Delete a group's tokens", op(groups::delete), &list, deleted());
}

#[rustfmt::skip]
fn own_jobs(routes: &mut Routes) {
    let page = routes.read("/jobs", "List your tokens' jobs", op(jobs::list), pages::jobs::own);
    routes.change((POST, "/jobs/{id}/end"), "End a job", op(jobs::end), &page, Back(Ended));
}

#[rustfmt::skip]
fn own_account(routes: &mut Routes) {
    let page = routes.read("/account", "Show your account", op(account::show), pages::account::account);
    routes.download("/account/export", "Export your data", op(account::export), "outpost-account.json");
    routes.change((PUT, "/account/password"), "Set your password", op(account::set_password), &page, Back(PasswordSet));
    routes.change((POST, "/account/keys"), "Add an API key", op(account::add_key), &page, Show(pages::issued::key, |_| None));
    routes.change((DELETE, "/account/keys/{id}"), "Delete an API key", op(account::delete_key), &page, Back(Deleted));
    routes.change((DELETE, "/account/sign-ins/{id}"), "Sign a browser out", op(account::sign_out), &page, Back(SignedOut));
    routes.change((POST, "/account/delete"), "Delete your account", op(account::delete), &page, Go("/portal/", AccountDeleted));
}

#[rustfmt::skip]
fn the_hub(routes: &mut Routes) {
    routes.read("/admin", "Show the hub at this moment", op(admin::overview), pages::admin::overview);
    routes.read("/admin/log", "List who did what", op(admin::log), pages::admin::log);

    let page = routes.read("/admin/invitations", "Show who may join", op(admin::admission), pages::admin::invitations);
    routes.change((POST, "/admin/invitations"), "Invite someone", op(admin::invite), &page, Show(pages::issued::link, |_| None));
    routes.change((DELETE, "/admin/invitations/{id}"), "Withdraw an invitation", op(admin::withdraw), &page, Back(Deleted));
    routes.change((PUT, "/admin/sign-up"), "Open or close sign-up", op(admin::set_sign_up), &page, Back(Saved));
}

#[rustfmt::skip]
fn its_users(routes: &mut Routes) {
    let page = routes.read("/admin/searches", "List what runs and waits", op(activity::searches), pages::activity::searches);
    routes.change((POST, "/admin/searches/{id}/end"), "End a search", op(activity::end_search), &page, Back(Ended));
    let page = routes.read("/admin/jobs", "List everybody's unfinished jobs", op(jobs::unfinished), pages::jobs::unfinished);
    routes.change((POST, "/admin/jobs/{id}/end"), "End anybody's job", op(jobs::end_any), &page, Back(Ended));
    routes.read("/admin/usage", "List the heaviest users", op(activity::heaviest), pages::activity::heaviest);
    let page = routes.read("/admin/guests", "List the blocked guests", op(activity::blocked_guests), pages::activity::blocked_guests);
    routes.change((POST, "/admin/guests/{id}/block"), "Block a guest by their hashed address", op(activity::block), &page, Back(Blocked));
    routes.change((POST, "/admin/guests/{id}/unblock"), "Lift a guest's block", op(activity::unblock), &page, Back(Saved));
}

#[rustfmt::skip]
fn all_operators(routes: &mut Routes) {
    routes.read("/admin/operators", "List the operators", op(admin::operators), pages::operators::list);
    let page = routes.read("/admin/operators/{id}", "Show an operator", op(admin::operator), pages::operators::detail);
    let link = Show(pages::issued::link, |_| None);
    routes.change((POST, "/admin/operators/{id}/reset-link"), "Make a link that sets their password", op(admin::reset_link), &page, link);
    routes.change((PUT, "/admin/operators/{id}/budget"), "Set their daily pool time", op(admin::set_budget), &page, Back(Saved));
    for (path, summary, sanction) in [
        ("/admin/operators/{id}/disable", "Lock them out, stop their tokens and have their nodes wait", OperatorSanction::Disable),
        ("/admin/operators/{id}/enable", "Let them back in", OperatorSanction::Enable),
        ("/admin/operators/{id}/ban", "Ban all their nodes from the pool", OperatorSanction::Ban),
        ("/admin/operators/{id}/unban", "Lift their ban and undo their convictions", OperatorSanction::Unban),
        ("/admin/operators/{id}/promote", "Make them an administrator", OperatorSanction::Promote),
        ("/admin/operators/{id}/demote", "Make them an ordinary operator", OperatorSanction::Demote),
    ] {
        routes.change((POST, path), summary, op(move |call, _: NoInput| admin::sanction_operator(call, sanction)), &page, Back(Saved));
    }
}

#[rustfmt::skip]
fn all_nodes(routes: &mut Routes) {
    let list = routes.read("/admin/nodes", "List everybody's nodes", op(admin::nodes), pages::nodes::list_all);
    routes.change((POST, "/admin/convictions/{id}/undo"), "Undo a conviction", op(admin::undo), &list, Back(Saved));
    let page = routes.read("/admin/nodes/{id}", "Show anybody's node", op(admin::node), pages::node::administered);
    for (path, summary, sanction) in [
        ("/admin/nodes/{id}/trust", "Believe a node, and let it convict others", NodeSanction::Trust),
        ("/admin/nodes/{id}/distrust", "Stop trusting a node", NodeSanction::Distrust),
        ("/admin/nodes/{id}/suspend", "Keep a node out of the pool for a day", NodeSanction::Suspend),
        ("/admin/nodes/{id}/ban", "Ban a node from the pool", NodeSanction::Ban),
        ("/admin/nodes/{id}/reinstate", "Lift a node's suspension and ban", NodeSanction::Reinstate),
    ] {
        routes.change((POST, path), summary, op(move |call, _: NoInput| admin::sanction_node(call, sanction)), &page, Back(Saved));
    }
}
