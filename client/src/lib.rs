//! Client library and command line for an Outpost hub.
