//! Reads what UCI engines print.

mod options;
mod output;

pub use self::{
    options::{DeclaredOptions, OptionValues},
    output::{EngineOutput, SearchInfo, build_name, first_word},
};
