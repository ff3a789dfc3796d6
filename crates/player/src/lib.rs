//! Internal to zx81, with no stable API: what a person uses on any host.
//!
//! A [`Player`] is the session: the machine with typing, pace, rewind, saves and messages. It reaches
//! the clock, files, the clipboard and the speakers only through its [`Host`].
//!
//! [`ui`] draws the picture, menus and keyboard into a frame buffer, for a host that has nothing else.
//! A host with controls of its own uses the player alone, and the linker leaves all of `ui` out.

mod clock;
mod host;
mod input;
mod key_finder;
mod messages;
mod playback;
mod player;
mod preview;
mod reports;
mod script;
mod settings;
mod sound;
#[cfg(test)]
mod testing;
pub mod ui;
mod unsaved;

pub use host::Host;
pub use input::legends::{Cursor, LEGENDS, Meaning};
pub use input::{Finger, HostKey, Joystick, Keyboard, Layout, Press};
pub use messages::{Message, Weight};
pub use playback::{Speed, TICK};
pub use player::{Command, Offer, Player, Runner, Setup};
pub use settings::{Look, RomChoice, Setting, Settings};

// Without the feature, the linker leaves out whatever one of these guards.
const HAS_SCRIPTS: bool = cfg!(feature = "scripts");
const HAS_TOOLS: bool = cfg!(feature = "tools");
