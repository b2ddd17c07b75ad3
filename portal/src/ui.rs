//! The parts that pages are built from.

pub mod chart;
mod context;
mod form;
pub mod format;
mod html;
mod layout;
pub mod qr;
pub mod table;
pub mod widgets;

pub use self::{
    context::{Notice, PageContext, RejectedForm, Viewer},
    form::Form,
    html::{Html, IntoHtml, all, when},
    layout::{Page, Section},
};
