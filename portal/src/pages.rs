//! The pages. Each is a function of a [`model`](crate::model) struct and a [`PageContext`](crate::PageContext).

pub mod account;
pub mod activity;
pub mod admin;
pub mod donate;
mod group;
pub mod install;
pub mod issued;
pub mod jobs;
pub mod legal;
pub mod node;
pub mod nodes;
pub mod operators;
pub mod public;
pub mod sign_in;
pub mod token;
pub mod tokens;
