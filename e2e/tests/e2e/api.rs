//! The HTTP API under `/api/v1`, as a web developer uses it.

mod analyse;
mod class;
mod examples;
mod openapi;
mod privacy;
mod tokens;
mod user;
