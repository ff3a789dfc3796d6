//! The host's keyboard, in terms that every host can give.

use std::fmt;

/// A key of the host's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the keys are named as they are marked")]
pub enum HostKey {
    /// The key marked with this small letter, digit or sign.
    Char(char),
    F(u8),
    Left,
    Down,
    Up,
    Right,
    Tab,
    Space,
    Enter,
    Escape,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    LeftShift,
    RightShift,
    LeftAlt,
    /// Any other, by a number of the host's that pairs its press with its release.
    Other(u32),
}

impl HostKey {
    /// The digit or small letter that the key is named after.
    pub fn character(self) -> Option<char> {
        match self {
            Self::Char(name) if name.is_ascii_alphanumeric() => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(name) => write!(f, "{}", name.to_ascii_uppercase()),
            Self::F(number) => write!(f, "F{number}"),
            key => write!(f, "{key:?}"),
        }
    }
}

/// A key going down on the host.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Press {
    /// `None` for a key whose release the host will not report.
    pub key: Option<HostKey>,
    /// The key of a US keyboard that lies in the same place, where the host tells.
    pub place: Option<HostKey>,
    /// The character that the host's layout makes of it.
    pub text: Option<char>,
    /// Whether the host made it by auto-repeat.
    pub repeat: bool,
    /// Whether either Shift is down.
    pub shift: bool,
    /// Whether either Ctrl is down.
    pub ctrl: bool,
    /// Whether the left Alt is down.
    pub alt: bool,
}

impl From<HostKey> for Press {
    fn from(key: HostKey) -> Self {
        Self {
            key: Some(key),
            ..Self::default()
        }
    }
}
