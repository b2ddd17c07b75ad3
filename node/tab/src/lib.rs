//! A browser tab as a node of the pool. Internal.
//!
//! [`TabNode`] is pure: it turns what the hub and the engines say into what they are to be told.
//! The page, `portal/board/src/donate`, holds the socket, the workers and the timers.

mod message;
mod node;
mod search;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;

pub use self::{
    message::{PageEvent, PageOrder},
    node::TabNode,
};
