//! The AY-3-8912 sound chip: three square waves, noise and an envelope.

const NOISE_PERIOD: usize = 6;
pub(crate) const MIXER: usize = 7;
pub(crate) const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;

pub(crate) const REGISTER_BITS: [u8; 16] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];
pub(crate) const LAST_ENVELOPE_STEP: u8 = 47;

/// Each volume is 3 dB above the last. Three channels at full volume fit in a sample.
const LEVELS: [i32; 16] = [
    0, 78, 110, 156, 221, 313, 442, 625, 884, 1250, 1768, 2500, 3536, 5000, 7071, 10000,
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Divider(pub u32);

impl Divider {
    fn expires(&mut self, period: u32) -> bool {
        self.0 = if self.0 + 1 >= period { 0 } else { self.0 + 1 };
        self.0 == 0
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Ay {
    /// Above 15, no register is selected.
    pub selected: u8,
    pub registers: [u8; 16],
    pub tone_dividers: [Divider; 3],
    /// One bit a channel.
    pub tones: u8,
    pub noise_divider: Divider,
    pub noise: u32,
    pub envelope_divider: Divider,
    /// The first ramp is steps 0 to 15. Steps 16 to 47 then repeat.
    pub envelope_step: u8,
}

impl Ay {
    pub fn read(&self) -> u8 {
        *self
            .registers
            .get(usize::from(self.selected))
            .unwrap_or(&0xFF)
    }

    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        if let Some(bits) = REGISTER_BITS.get(register) {
            self.registers[register] = value & 0xFF >> (8 - bits);
        }
        if register == ENVELOPE_SHAPE {
            (self.envelope_divider, self.envelope_step) = Default::default();
        }
    }

    /// Runs for 8 of the chip's clocks.
    pub fn tick(&mut self) {
        for channel in 0..3 {
            let period = self.period(channel * 2);
            self.tones ^= u8::from(self.tone_dividers[channel].expires(period)) << channel;
        }
        let noise_period = u32::from(self.registers[NOISE_PERIOD]).max(1);
        if self.noise_divider.expires(2 * noise_period) {
            let feedback = !(self.noise ^ self.noise >> 3) & 1;
            self.noise = self.noise >> 1 | feedback << 16;
        }
        if self
            .envelope_divider
            .expires(2 * self.period(ENVELOPE_PERIOD))
        {
            self.envelope_step = if self.envelope_step < LAST_ENVELOPE_STEP {
                self.envelope_step + 1
            } else {
                16
            };
        }
    }

    /// The sum of the three outputs.
    pub fn level(&self) -> i32 {
        let mixer = self.registers[MIXER];
        let noise = if self.noise & 1 == 0 { 7 } else { 0 };
        let high = (self.tones | mixer) & (noise | mixer >> 3);
        let volumes = (0..3).filter(|channel| high >> channel & 1 != 0);
        volumes
            .map(|channel| match self.registers[VOLUMES + channel] {
                fixed @ 0..16 => LEVELS[usize::from(fixed)],
                _ => LEVELS[usize::from(self.envelope())],
            })
            .sum()
    }

    fn period(&self, register: usize) -> u32 {
        let bytes = [self.registers[register], self.registers[register + 1]];
        u32::from(u16::from_le_bytes(bytes)).max(1)
    }

    fn envelope(&self) -> u8 {
        let [hold, alternate, attack, continues] =
            [1, 2, 4, 8].map(|bit| self.registers[ENVELOPE_SHAPE] & bit != 0);
        let (ramp, step) = (self.envelope_step / 16, self.envelope_step % 16);
        match ramp {
            1.. if !continues => 0,
            1.. if hold => 15 * u8::from(attack != alternate),
            _ if attack != (alternate && ramp == 1) => step,
            _ => 15 - step,
        }
    }
}
