//! Repertoire checks, the explorer, trees and tablebases.

mod explorer;
mod repertoires;
mod tablebases;
mod trees;

use outpost_e2e::{JobsApi, TestHub};
use serde_json::Value;

/// What `outpost` prints for a guest, if it succeeds.
fn printed(hub: &TestHub, arguments: &[&str]) -> String {
    let output = hub.outpost(None, arguments);
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The field that a refusal names.
async fn refused(api: &JobsApi, call: &str, body: &str) -> Value {
    let (status, mut answer) = JobsApi::send(api.request(call).body(body.to_owned())).await;
    assert!(status.is_client_error(), "{call}: {status} {answer}");
    answer["field"].take()
}
