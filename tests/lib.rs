//! End-to-end tests of the emulator, its ROM and its games.
