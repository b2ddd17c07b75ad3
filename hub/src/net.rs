//! Connections and sockets, and the limits on each address.

mod address;
mod debt;
mod listener;
pub mod rate;
mod socket;
pub mod tally;
mod wakeups;
mod workers;

pub use self::{
    address::{AddressPermit, Addresses, ClientAddress},
    listener::{Acceptor, ConnectionPermit, listen},
    socket::{Closing, HELLO_WITHIN, Socket},
    wakeups::Wakeups,
    workers::{WorkError, WorkerLimits, Workers},
};
