//! Messages, tokens and validated games for Outpost's client and link protocols.
