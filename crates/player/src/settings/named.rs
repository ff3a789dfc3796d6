//! Stores the libraries' types under names of the format's own, which no change to them can alter.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use zx81_headless::{Border, Ram, TapeSpeed, Tv};

pub trait Named: Copy + PartialEq + 'static {
    /// The first is the default.
    const NAMES: &[(&str, Self)];
}

impl Named for Tv {
    const NAMES: &[(&str, Self)] = &[("pal", Self::Pal), ("ntsc", Self::Ntsc)];
}

impl Named for TapeSpeed {
    const NAMES: &[(&str, Self)] = &[("instant", Self::Instant), ("real", Self::Real)];
}

impl Named for Border {
    const NAMES: &[(&str, Self)] = &[("shown", Self::Shown), ("hidden", Self::Hidden)];
}

impl Named for Option<Ram> {
    const NAMES: &[(&str, Self)] = &[
        ("auto", None),
        ("1k", Some(Ram::K1)),
        ("2k", Some(Ram::K2)),
        ("16k", Some(Ram::K16)),
        ("32k", Some(Ram::K32)),
        ("48k", Some(Ram::K48)),
        ("56k", Some(Ram::K56)),
    ];
}

pub fn serialize<T: Named, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let found = T::NAMES.iter().find(|(_, named)| named == value);
    to.serialize_str(found.unwrap_or(&T::NAMES[0]).0)
}

pub fn deserialize<'de, T: Named, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let text = String::deserialize(from)?;
    let found = (T::NAMES.iter()).find(|(name, _)| name.eq_ignore_ascii_case(&text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = T::NAMES.iter().map(|&(name, _)| name).collect();
        D::Error::custom(format!("`{text}` is not one of {}", names.join(", ")))
    })
}
