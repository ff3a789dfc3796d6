use std::fmt;

/// A five-byte float: the exponent, then a big-endian mantissa whose top bit holds the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number(pub [u8; 5]);

const TOP_BIT: u32 = 1 << 31;

impl Number {
    /// The nearest number, or `None` if the value is too large. One too small becomes zero.
    pub fn from_f64(value: f64) -> Option<Self> {
        // Rounding the bit pattern lets a full mantissa carry into the exponent.
        let rounded = (value.abs().to_bits() + (1 << 20)) >> 21;
        let exponent = (rounded >> 31) as i64 - 1022 + 128;
        if exponent < 1 {
            return Some(Self([0; 5]));
        }
        let sign = if value < 0.0 { TOP_BIT } else { 0 };
        let [a, b, c, d] = (rounded as u32 & !TOP_BIT | sign).to_be_bytes();
        Some(Self([u8::try_from(exponent).ok()?, a, b, c, d]))
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        let [exponent, mantissa @ ..] = self.0;
        if exponent == 0 {
            return 0.0;
        }
        let mantissa = u32::from_be_bytes(mantissa);
        let size = f64::from(mantissa | TOP_BIT) * 2f64.powi(i32::from(exponent) - 160);
        if mantissa & TOP_BIT == 0 { size } else { -size }
    }

    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        bytes.first_chunk().copied().map(Self)
    }

    /// The value with the fewest digits that reads back as this number.
    pub(crate) fn shortest(self) -> f64 {
        let exact = self.to_f64();
        (0..12)
            .filter_map(|places| format!("{exact:.places$e}").parse().ok())
            .find(|&value| Self::from_f64(value) == Some(self))
            .unwrap_or(exact)
    }
}

/// Up to eight digits, laid out as PRINT does.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = self.to_f64();
        // The nudge rounds an exact half up, where Rust would round it to even.
        let scientific = format!("{:.7e}", value.abs() * (1.0 + f64::EPSILON));
        let (digits, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
        let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
        let plain = scientific
            .parse::<f64>()
            .map_err(|_| fmt::Error)?
            .to_string();
        let sign = if value < 0.0 { "-" } else { "" };
        f.pad(&match exponent {
            -1..=12 => format!("{sign}{plain}"),
            -5..=-2 => format!("{sign}{}", &plain[1..]),
            _ => format!(
                "{sign}{}E{exponent:+}",
                digits.trim_end_matches('0').trim_end_matches('.')
            ),
        })
    }
}
