//! Instructions as text, in Zilog's mnemonics.

use core::fmt::{self, Write};

use crate::decode::fields;
use crate::extended::INTERRUPT_MODES;
use crate::operands::MEMORY;

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "h", "l", "m", "A"];
const PLAIN_REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "m", "A"];
const PAIRS: [&str; 4] = ["BC", "DE", "x", "SP"];
const STACKED_PAIRS: [&str; 4] = ["BC", "DE", "x", "AF"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const DIGITS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

/// The pieces of an instruction's text. Lower-case letters stand for what varies: `x`, `h` and `l` for HL or an
/// index register and its halves, `m` for the byte it points at, `n` and `w` for a byte and a word, `e` for the
/// target of a relative jump.
type Template = [&'static str; 4];

fn template<const N: usize>(pieces: [&'static str; N]) -> Template {
    core::array::from_fn(|place| pieces.get(place).copied().unwrap_or_default())
}

/// One decoded instruction. [`Display`](fmt::Display) gives its text, such as `LD (IY+$3B),$C0`.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    template: Template,
    index: Option<&'static str>,
    operands: [u8; 2],
    address: u16,
    length: u16,
}

impl Instruction {
    /// Decodes the instruction at `address`, which starts with `bytes`. A prefix that the next byte overrides
    /// stands alone, as a NOP.
    pub fn decode(address: u16, bytes: [u8; 4]) -> Instruction {
        let index = match bytes {
            [_, 0xDD | 0xED | 0xFD, ..] => None,
            [0xDD, ..] => Some("IX"),
            [0xFD, ..] => Some("IY"),
            _ => None,
        };
        let (template, operands, opcodes) = match (index, bytes) {
            (Some(_), [_, 0xCB, displacement, op]) => (bits(op, true), [displacement, 0], 3),
            (Some(_), [_, op, first, second]) => (unprefixed(op), [first, second], 2),
            (None, [0xCB, op, ..]) => (bits(op, false), [0, 0], 2),
            (None, [0xED, op, first, second]) => (extended(op), [first, second], 2),
            (None, [op, first, second, _]) => (unprefixed(op), [first, second], 1),
        };
        let letters = template.iter().flat_map(|piece| piece.chars());
        let operand_bytes = letters.map(|letter| match letter {
            'w' => 2,
            'n' | 'e' => 1,
            'm' => u16::from(index.is_some()),
            _ => 0,
        });
        Instruction {
            template,
            index,
            operands,
            address,
            length: opcodes + operand_bytes.sum::<u16>(),
        }
    }

    /// Its size in bytes.
    pub fn length(&self) -> u16 {
        self.length
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mut byte, second] = self.operands;
        for letter in self.template.iter().flat_map(|piece| piece.chars()) {
            match (letter, self.index) {
                ('x', index) => out.write_str(index.unwrap_or("HL"))?,
                ('h' | 'l', index) => {
                    write!(
                        out,
                        "{}{}",
                        index.unwrap_or(""),
                        letter.to_ascii_uppercase()
                    )?;
                }
                ('m', None) => out.write_str("(HL)")?,
                ('m', Some(index)) => {
                    let sign = if byte < 0x80 { '+' } else { '-' };
                    write!(out, "({index}{sign}${:02X})", (byte as i8).unsigned_abs())?;
                    byte = second;
                }
                ('n', _) => write!(out, "${byte:02X}")?,
                ('w', _) => write!(out, "${second:02X}{byte:02X}")?,
                ('e', _) => {
                    let next = self.address.wrapping_add(self.length);
                    write!(
                        out,
                        "${:04X}",
                        next.wrapping_add_signed((byte as i8).into())
                    )?;
                }
                _ => out.write_char(letter)?,
            }
        }
        Ok(())
    }
}

fn unprefixed(op: u8) -> Template {
    #[rustfmt::skip]
    const LOADS: [&str; 8] = ["(BC),A", "A,(BC)", "(DE),A", "A,(DE)", "(w),x", "x,(w)", "(w),A", "A,(w)"];
    const ADJUSTMENTS: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
    #[rustfmt::skip]
    const ARITHMETIC: [&str; 8] = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
    #[rustfmt::skip]
    const OTHERS: [&str; 8] = ["JP w", "", "OUT (n),A", "IN A,(n)", "EX (SP),x", "EX DE,HL", "DI", "EI"];
    const RESTARTS: [&str; 8] = ["00", "08", "10", "18", "20", "28", "30", "38"];

    let (x, y, z) = fields(op);
    let (y, z) = (usize::from(y), usize::from(z));
    let (pair, odd) = (y / 2, y % 2);
    match (x, z) {
        (0, 0) if y < 4 => template([["NOP", "EX AF,AF'", "DJNZ e", "JR e"][y]]),
        (0, 0) => template(["JR ", CONDITIONS[y - 4], ",e"]),
        (0, 1) if odd == 0 => template(["LD ", PAIRS[pair], ",w"]),
        (0, 1) => template(["ADD x,", PAIRS[pair]]),
        (0, 2) => template(["LD ", LOADS[y]]),
        (0, 3) => template([["INC ", "DEC "][odd], PAIRS[pair]]),
        (0, 4) => template(["INC ", REGISTERS[y]]),
        (0, 5) => template(["DEC ", REGISTERS[y]]),
        (0, 6) => template(["LD ", REGISTERS[y], ",n"]),
        (0, _) => template([ADJUSTMENTS[y]]),
        (1, 6) if y == 6 => template(["HALT"]),
        (1, _) if y == 6 || z == 6 => ["LD ", PLAIN_REGISTERS[y], ",", PLAIN_REGISTERS[z]],
        (1, _) => ["LD ", REGISTERS[y], ",", REGISTERS[z]],
        (2, _) => template([ARITHMETIC[y], REGISTERS[z]]),
        (_, 0) => template(["RET ", CONDITIONS[y]]),
        (_, 1) if odd == 0 => template(["POP ", STACKED_PAIRS[pair]]),
        (_, 1) => template([["RET", "EXX", "JP (x)", "LD SP,x"][pair]]),
        (_, 2) => template(["JP ", CONDITIONS[y], ",w"]),
        (_, 3) => template([OTHERS[y]]),
        (_, 4) => template(["CALL ", CONDITIONS[y], ",w"]),
        (_, 5) if odd == 0 => template(["PUSH ", STACKED_PAIRS[pair]]),
        (_, 5) if y == 1 => template(["CALL w"]),
        (_, 5) => template(["NOP"]),
        (_, 6) => template([ARITHMETIC[y], "n"]),
        _ => template(["RST $", RESTARTS[y]]),
    }
}

fn bits(op: u8, indexed: bool) -> Template {
    #[rustfmt::skip]
    const SHIFTS: [&str; 8] = ["RLC ", "RRC ", "RL ", "RR ", "SLA ", "SRA ", "SLL ", "SRL "];
    const COPIED: [&str; 8] = ["m,B", "m,C", "m,D", "m,E", "m,H", "m,L", "m", "m,A"];

    let (x, y, z) = fields(op);
    let operand = match (indexed, x) {
        (false, _) => PLAIN_REGISTERS[usize::from(z)],
        (true, 1) => "m",
        (true, _) => COPIED[usize::from(z)],
    };
    match usize::from(x).checked_sub(1) {
        None => template([SHIFTS[usize::from(y)], operand]),
        Some(x) => [
            ["BIT ", "RES ", "SET "][x],
            DIGITS[usize::from(y)],
            ",",
            operand,
        ],
    }
}

fn extended(op: u8) -> Template {
    const OTHERS: [&str; 6] = ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"];
    const BLOCKS: [[&str; 4]; 4] = [
        ["LDI", "CPI", "INI", "OUTI"],
        ["LDD", "CPD", "IND", "OUTD"],
        ["LDIR", "CPIR", "INIR", "OTIR"],
        ["LDDR", "CPDR", "INDR", "OTDR"],
    ];

    let (x, y, z) = fields(op);
    let no_register = y == MEMORY;
    let y = usize::from(y);
    match (x, z) {
        (1, 0) if no_register => template(["IN F,(C)"]),
        (1, 0) => template(["IN ", PLAIN_REGISTERS[y], ",(C)"]),
        (1, 1) if no_register => template(["OUT (C),0"]),
        (1, 1) => template(["OUT (C),", PLAIN_REGISTERS[y]]),
        (1, 2) => template([["SBC HL,", "ADC HL,"][y % 2], PAIRS[y / 2]]),
        (1, 3) if y % 2 == 0 => template(["LD (w),", PAIRS[y / 2]]),
        (1, 3) => template(["LD ", PAIRS[y / 2], ",(w)"]),
        (1, 4) => template(["NEG"]),
        (1, 5) => template([if y == 1 { "RETI" } else { "RETN" }]),
        (1, 6) => template(["IM ", DIGITS[usize::from(INTERRUPT_MODES[y])]]),
        (1, 7) if y < 6 => template([OTHERS[y]]),
        (2, 0..4) if y >= 4 => template([BLOCKS[y - 4][usize::from(z)]]),
        _ => template(["NOP"]),
    }
}
