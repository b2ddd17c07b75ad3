//! Connections and sockets, and the limits on each address.

mod address;
mod chores;
mod listener;
pub mod rate;
mod socket;
pub mod tally;

pub use self::{
    address::{AddressPermit, Addresses, ClientAddress},
    chores::Chores,
    listener::{ConnectionPermit, accept, listen},
    socket::{Closing, HELLO_WITHIN, Socket},
};
