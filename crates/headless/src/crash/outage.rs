//! Whether the TV has a picture, judged once a frame.

use zx81_machine::Machine;

use super::layout::{has_font, has_roms_display, has_roms_iy, lacks_display_file};
use crate::Time;
use crate::inspect::monitor::is_slow;

/// A frame that is longer than the standard one by 95 lines had no sync: the TV gave up waiting.
const OVERRUN: u64 = 95 * 207;
/// This many bad frames are a symptom, and this many good ones in a row end it.
const FRAMES_THAT_COUNT: u32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Outage {
    frame_started: u64,
    /// The time outside the display, as the last frame ended.
    program_time: u64,
    good_frames: u32,
    /// The bad frames at which a picture was wanted, since it was last steady.
    missed_frames: u32,
    /// The first of them.
    pub began_at: Option<Time>,
}

impl Outage {
    /// Whether this frame makes it a symptom.
    pub fn frame(&mut self, machine: &Machine) -> bool {
        if self.is_good(machine) {
            self.good_frames = self.good_frames.saturating_add(1);
            if self.good_frames >= FRAMES_THAT_COUNT {
                (self.missed_frames, self.began_at) = (0, None);
            }
            return false;
        }
        self.good_frames = 0;
        // A crash may wipe CDFLAG, but if it came under an NMI then SLOW was on.
        if !is_slow(machine) && !machine.in_display() {
            return false;
        }
        self.began_at.get_or_insert(Time(machine.now()));
        self.missed_frames = self.missed_frames.saturating_add(1);
        self.missed_frames == FRAMES_THAT_COUNT
    }

    pub fn has_begun(&self) -> bool {
        self.began_at.is_some()
    }

    pub fn has_picture(&self) -> bool {
        self.good_frames > 0
    }

    fn is_good(&mut self, machine: &Machine) -> bool {
        let (started, program_time) = (
            machine.frame_started(),
            machine.now() - machine.display_time(),
        );
        let length = started.saturating_sub(std::mem::replace(&mut self.frame_started, started));
        let program_ran = std::mem::replace(&mut self.program_time, program_time) != program_time;
        let registers = machine.registers();
        // With IM 2 the rows are the program's to draw, and I points at its vector.
        let is_garbled =
            registers.im != 2 && (!has_font(machine, &registers) || lacks_display_file(machine));
        // Through a wrong IY the ROM may read that FAST is on, and never go back to the program.
        let is_frozen = !has_roms_iy(&registers) && !program_ran;
        length < machine.config().tv.frame_time() + OVERRUN
            && !(has_roms_display(&registers) && (is_garbled || is_frozen))
    }
}
