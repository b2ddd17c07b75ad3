//! The module's entry: an event as JSON, and each order that follows from it as JSON.

use std::cell::RefCell;

use crate::TabNode;

thread_local! {
    static NODE: RefCell<TabNode> = RefCell::default();
}

fn handle(text: &str) {
    let event = serde_json::from_str(text).expect("the page is of this release");
    for order in NODE.with_borrow_mut(|node| node.handle(event)) {
        outpost_web_host::write(&serde_json::json!(order).to_string());
    }
}

outpost_web_host::receive_with!(handle);
