//! Making the machine do things: starting it, keys, the tape deck, waits and calls.

#[cfg_attr(
    not(feature = "scripts"),
    allow(dead_code, reason = "only scripts name registers")
)]
pub(crate) mod call;
pub(crate) mod chord;
pub(crate) mod deck;
pub(crate) mod history;
pub(crate) mod keyboard;
pub(crate) mod loader;
pub(crate) mod monkey;
pub(crate) mod wait;
pub(crate) mod watches;
pub(crate) mod watching;
pub(crate) mod zx81;
pub(crate) mod zxpand;
