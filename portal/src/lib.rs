//! Pages of Outpost's operator portal.
