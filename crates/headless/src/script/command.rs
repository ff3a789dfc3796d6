//! What a script can say.

use std::cmp::Ordering;
use std::fmt;
use std::path::PathBuf;

use crate::drive::call::Register;
use crate::files::outputs::Kind;
use crate::{
    AddOn, Chord, Fit, Joystick, Ram, Registers, Report, Rom, Start, TapeSpeed, Time, Tv, Until,
    Zx81,
};

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub command: Command,
}

#[derive(Clone, Debug)]
pub enum Command {
    Set(Setting),
    Load {
        path: PathBuf,
        program: Option<String>,
        start: Option<Start>,
    },
    Boot,
    Seed(u16),
    Poke(u16, Vec<u8>),
    Press(Chord),
    Release(Chord),
    Tap(Chord, Duration),
    Type(Vec<Chord>),
    Joystick(Joystick),
    Run(Duration),
    Wait(Goal, Duration),
    Call {
        address: u16,
        registers: Vec<(Register, u16)>,
        within: Duration,
    },
    Mark(String),
    Save(String),
    Restore(String),
    Measure {
        name: String,
        quantity: Quantity,
        keys: Chord,
        effect: Goal,
        within: Duration,
    },
    Expect(Check),
    /// A screen or a PNG.
    ExpectFile(Kind, PathBuf),
    ExpectTime(Clock, Duration, Duration),
    Print(Shown),
    Trace(Tracing),
    Png(PathBuf),
    Snapshot(PathBuf),
    Repeat(u32, Vec<Line>),
}

#[derive(Clone, Debug)]
pub enum Shown {
    Text(String),
    Screen,
    Registers,
    Variables,
    Variable(String),
    Integer(Source),
    /// An address and a count.
    Bytes(u16, u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tracing {
    #[default]
    Off,
    On,
    WithRegisters,
}

/// A choice for the next machine.
#[derive(Clone, Debug)]
pub enum Setting {
    Ram(Ram),
    Tv(Tv),
    Rom(Rom),
    Noise(u64),
    AddOn(AddOn, Fit),
    TapeSpeed(TapeSpeed),
}

#[derive(Clone, Debug)]
pub enum Duration {
    Fixed(Time),
    Frames(f64),
    /// The result of a `measure`, plus this many T-states.
    Measured(String, i64),
}

#[derive(Clone, Debug)]
pub enum Goal {
    Until(Until),
    Check(Check),
}

#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    Deadline,
    Tap,
}

#[derive(Clone, Debug)]
pub enum Clock {
    Since(String),
    Measure(String),
    Call,
}

/// Something that is true or false of the machine as it stands.
#[derive(Clone, Debug)]
pub enum Check {
    Text(String),
    NoText(String),
    Row(usize, String),
    Inverse(String),
    /// A row, a column, and the codes that will do.
    Cell(usize, usize, Vec<u8>),
    Bytes(u16, Vec<u8>),
    Report(Report),
    NoReport,
    Number(String, Relation, f64),
    String(String, Relation, String),
    Integer(Source, Relation, u16),
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Byte(u16),
    Word(u16),
    Register(Register),
}

/// A sign such as `<=`, and the orderings that it accepts.
#[derive(Clone, Copy, Debug)]
pub struct Relation(pub &'static str, &'static [Ordering]);

impl Relation {
    /// Longer signs come first, since shorter ones begin them.
    pub const ALL: [Self; 6] = {
        use Ordering::{Equal, Greater, Less};
        [
            Self("<>", &[Less, Greater]),
            Self("<=", &[Less, Equal]),
            Self(">=", &[Greater, Equal]),
            Self("=", &[Equal]),
            Self("<", &[Less]),
            Self(">", &[Greater]),
        ]
    };

    pub fn holds<T: PartialOrd + ?Sized>(self, left: &T, right: &T) -> bool {
        left.partial_cmp(right)
            .is_some_and(|order| self.1.contains(&order))
    }
}

impl Source {
    pub fn read(self, zx81: &Zx81, registers: Registers) -> u16 {
        match self {
            Self::Byte(address) => zx81.peek(address).into(),
            Self::Word(address) => zx81.machine().peek_word(address),
            Self::Register(register) => register.get(registers),
        }
    }
}

pub fn cell(row: usize, column: usize, code: u8) -> String {
    let glyph = zx81_basic::charset::glyph(code);
    format!("cell {row}, {column} = \"{glyph}\" (code {code})")
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(address) => write!(f, "peek {address}"),
            Self::Word(address) => write!(f, "word {address}"),
            Self::Register(register) => write!(f, "reg {}", register.name),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "the text {text:?}"),
            Self::NoText(text) => write!(f, "no text {text:?}"),
            Self::Row(row, text) => write!(f, "row {row} = {text:?}"),
            Self::Inverse(text) => write!(f, "the text {text:?} in inverse"),
            Self::Cell(row, column, codes) => f.write_str(&cell(*row, *column, codes[0])),
            Self::Bytes(start, bytes) => {
                write!(f, "bytes {start} = {:.200}", super::print::hex(bytes))
            }
            Self::NoReport => write!(f, "no report"),
            Self::Report(report) => write!(f, "report {report}"),
            Self::Number(name, Relation(sign, _), value) => write!(f, "{name} {sign} {value}"),
            Self::String(name, Relation(sign, _), value) => write!(f, "{name} {sign} {value:?}"),
            Self::Integer(source, Relation(sign, _), value) => {
                write!(f, "{source} {sign} {value} (0x{value:X})")
            }
        }
    }
}
