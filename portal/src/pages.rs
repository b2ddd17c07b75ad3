//! The pages. Each is a function of a [`model`](crate::model) struct and a [`Frame`](crate::Frame).

pub mod account;
pub mod admin;
pub mod entrance;
pub mod handout;
pub mod install;
pub mod legal;
pub mod node;
pub mod nodes;
pub mod operators;
pub mod public;
pub mod token;
pub mod tokens;
