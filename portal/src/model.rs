//! What pages show and the JSON API returns. The docs here become the OpenAPI descriptions.

mod account;
mod activity;
mod admin;
mod job;
mod list;
mod node;
mod public;
mod token;
mod usage;

pub use self::{
    account::*, activity::*, admin::*, job::*, list::*, node::*, public::*, token::*, usage::*,
};

/// Derives what every model type needs, with JSON names in camel case.
macro_rules! model {
    ($($item:item)+) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $item
    )+};
}
use model;
