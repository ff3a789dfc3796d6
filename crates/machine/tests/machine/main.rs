//! Tests of the hardware, through small ROMs written for them.

mod add_ons;
mod assembler;
mod bench;
mod memory;
mod patterns;
mod ports;
mod random;
mod sound;
mod timing;
mod tv;
mod watches;
