/// One bit, or the place of one.
#[derive(Clone, Copy, Debug)]
pub struct Bit {
    /// When its burst starts, in seconds.
    pub time: f64,
    pub one: bool,
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    /// Certain, and at full strength.
    Strong,
    /// Certain, though faint.
    Faint,
    /// Neither 4 pulses nor 9.
    Miscounted,
    /// There is too much in the gap after it.
    Noisy,
    /// Nothing above the noise.
    Absent,
}

impl Bit {
    pub fn is_sure(&self) -> bool {
        matches!(self.quality, Quality::Strong | Quality::Faint)
    }
}
