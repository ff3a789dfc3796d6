use std::fmt;
use std::str::FromStr;

/// A way of writing the ZX81's characters in strings and REMs. All take Unicode blocks and `\{65}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// That of zxtext2p and EightyOne: `%A` is inverse, and lower case is upper case.
    Zxtext2p,
    /// That of zmakebas: lower case is inverse.
    Zmakebas,
    /// That of zx81-bastop: as zxtext2p, and `[65]` or `[INKEY$]` is a code.
    Bastop,
    /// The readable style of p2txt: as zxtext2p, and `[A]` is inverse.
    P2txt,
    /// EightyOne's ZxToken option: as zxtext2p, but lower case is inverse, `@41` is a code, and `«` is a graphic.
    ZxToken,
}

pub const NAMES: &str = "zxtext2p, eightyone, zmakebas, bastop, p2txt or zxtoken";

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "zxtext2p" | "eightyone" => Ok(Self::Zxtext2p),
            "zmakebas" => Ok(Self::Zmakebas),
            "bastop" | "zx81-bastop" => Ok(Self::Bastop),
            "p2txt" => Ok(Self::P2txt),
            "zxtoken" => Ok(Self::ZxToken),
            _ => Err(format!("expected {NAMES}")),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
            Self::Bastop => "bastop",
            Self::P2txt => "p2txt",
            Self::ZxToken => "zxtoken",
        })
    }
}
