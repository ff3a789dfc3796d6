//! ZXpand's joystick. A program sends the board a command, and reads the answer back.

use super::Joystick;

const PORT: u8 = 0x07;
/// Bit 7 of it says that the board is busy.
const STATUS_PORT: u8 = 0x17;
/// A15 to A13 choose among the board's functions. The others are for its SD card.
const GENERAL_COMMANDS: u16 = 7;
pub(crate) const READ_JOYSTICK: u8 = 0xA0;

pub(crate) fn is_command(port: u16) -> bool {
    port as u8 == PORT && port >> 13 == GENERAL_COMMANDS
}

/// The answer to the latest command.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Zxpand(pub u8);

impl Zxpand {
    pub fn command(&mut self, value: u8, joystick: Joystick) {
        self.0 = match value {
            READ_JOYSTICK => joystick.as_zxpand(),
            // These two tell a program that the board is there.
            0xAA => 0xF0,
            0x55 => 0x0F,
            _ => 0xFF,
        }
    }

    pub fn read(self, port: u16) -> Option<u8> {
        match port as u8 {
            PORT => Some(self.0),
            STATUS_PORT => Some(0),
            _ => None,
        }
    }
}
