//! Hardware beyond the bare machine. `fitting` decides when each is there.

pub(crate) mod ay;
pub(crate) mod chroma;
pub(crate) mod joystick;
mod mic;
pub(crate) mod printer;
pub(crate) mod quicksilva;
pub(crate) mod sound;
pub(crate) mod zxpand;

pub use joystick::Joystick;
pub use printer::PaperRow;

/// A board, peripheral or modification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AddOn {
    /// RAM that answers during refresh, for true hi-res. The built-in 1K or 2K always does.
    Wrx,
    /// 8K of RAM at 2000-3FFF.
    LowRam,
    /// 16K of RAM at 8000-BFFF, which makes a 16K machine a 32K one.
    HighRam,
    /// Fonts of 64 characters in the RAM at 2000-3FFF.
    Udg,
    /// Fonts of 128 characters in the RAM at 2000-3FFF.
    Chr128,
    /// The Quicksilva character board, with its font at 8400-87FF.
    Qs,
    /// The modification that lets code run at 8000-BFFF.
    M1not,
    /// Chroma 81 colour, with its RAM at C000-FFFF.
    Chroma,
    /// The ZonX sound board.
    Zonx,
    /// The Quicksilva sound board.
    Quicksilva,
    /// The ZX Printer.
    Printer,
    /// A Kempston joystick interface.
    Kempston,
    /// 16K of RAM at C000-FFFF, which with [`AddOn::HighRam`] makes 48K.
    TopRam,
    /// ZXpand's joystick interface, without its SD card or its ROM.
    Zxpand,
}

impl AddOn {
    /// Every add-on.
    pub const ALL: &[AddOn] = &[
        AddOn::Wrx,
        AddOn::LowRam,
        AddOn::HighRam,
        AddOn::Udg,
        AddOn::Chr128,
        AddOn::Qs,
        AddOn::M1not,
        AddOn::Chroma,
        AddOn::Zonx,
        AddOn::Quicksilva,
        AddOn::Printer,
        AddOn::Kempston,
        AddOn::TopRam,
        AddOn::Zxpand,
    ];

    /// A short lower-case name, such as `low-ram`.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// The add-on with this [name](AddOn::name), in any case.
    pub fn from_name(name: &str) -> Option<AddOn> {
        let mut all = AddOn::ALL.iter().copied();
        all.find(|add_on| add_on.name().eq_ignore_ascii_case(name))
    }

    /// What a program does to have it fitted, worded to follow "the program".
    pub const fn reason(self) -> &'static str {
        self.words().1
    }

    #[rustfmt::skip]
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            AddOn::Wrx => ("wrx", "draws pixels from RAM during refresh"),
            AddOn::LowRam => ("low-ram", "writes to 2000-3FFF"),
            AddOn::HighRam => ("high-ram", "writes to 8000-BFFF, outside the QS board's 8400-87FF"),
            AddOn::Udg => ("udg", "draws text with I at 20-3F"),
            AddOn::Chr128 => ("chr128", "draws text with I odd and at 21-3F"),
            AddOn::Qs => ("qs", "writes to 8400-87FF and nowhere else in 8000-BFFF"),
            AddOn::M1not => ("m1not", "runs code in RAM at 8000-BFFF"),
            AddOn::Chroma => ("chroma", "uses port 7FEF"),
            AddOn::Zonx => ("zonx", "selects a sound register through port 8F, 9F and so on up to EF"),
            AddOn::Quicksilva => ("quicksilva", "sets the sound mixer and a volume through 7FFF and 7FFE"),
            AddOn::Printer => ("printer", "uses port FB"),
            AddOn::Kempston => ("kempston", "reads port 1F"),
            AddOn::TopRam => ("top-ram", "writes to C000-FFFF as well as to 8000-BFFF"),
            AddOn::Zxpand => ("zxpand", "asks for the joystick through port E007, or by a call to 1FFE"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AddOnSet(u32);

impl AddOnSet {
    pub fn has(self, add_on: AddOn) -> bool {
        self.0 >> add_on as u32 & 1 != 0
    }

    pub fn set(&mut self, add_on: AddOn, present: bool) {
        self.0 = self.0 & !(1 << add_on as u32) | u32::from(present) << add_on as u32;
    }
}
