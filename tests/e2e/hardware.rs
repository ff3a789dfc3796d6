//! The hardware, seen through whole programs.

mod corpus;
mod examples;

use zx81_machine::{Machine, Stop, Watches};

/// Runs until the TV has a new picture, and returns how long that frame was.
fn next_frame(machine: &mut Machine) -> u64 {
    let mut watches = Watches::default();
    watches.frames(true);
    let started = machine.frame_started();
    assert_eq!(machine.run(machine.now() + 100_000, &watches), Stop::Frame);
    machine.frame_started() - started
}
