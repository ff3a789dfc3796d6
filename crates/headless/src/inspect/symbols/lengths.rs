//! How long a Z80 instruction is, from its text alone.

/// Each group's length with no prefix and no operand bytes.
const MNEMONICS: [(&str, u16); 3] = [
    (
        "adc add and call ccf cp cpl daa dec di ei ex exx halt in inc jp ld nop or out pop push ret \
         rla rlca rra rrca rst sbc scf sub xor",
        1,
    ),
    ("djnz jr", 2),
    (
        "bit cpd cpdr cpi cpir im ind indr ini inir ldd lddr ldi ldir neg otdr otir outd outi res \
         reti retn rl rlc rld rr rrc rrd set sla sli sll sra srl",
        2,
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Operand {
    /// An 8-bit register, or the byte that a pair points at.
    Byte,
    /// `(C)`, I or R, which need the ED prefix.
    Special,
    /// HL, IX or IY.
    Main,
    /// BC, DE, SP or AF.
    Pair,
    Number,
    /// A number in brackets.
    Address,
}

/// `None` if the mnemonic, in lower case, is not the Z80's.
pub fn length(mnemonic: &str, operands: &[&str]) -> Option<u16> {
    use Operand::{Address, Byte, Main, Number, Pair, Special};
    let has_it = |(group, _): &&(&str, u16)| group.split(' ').any(|it| it == mnemonic);
    let base = MNEMONICS.iter().find(has_it)?.1;
    let (kinds, index_bytes): (Vec<_>, Vec<_>) = operands.iter().map(|it| classify(it)).unzip();
    let index_bytes = index_bytes.into_iter().max().unwrap_or(0);
    let more = match (mnemonic, &kinds[..]) {
        // `JP (IX)` has no displacement.
        ("jp", [Byte | Main]) => return Some(base + index_bytes.min(1)),
        ("jp" | "call", _) => 2,
        ("ld", [Pair, Address] | [Address, Pair]) => 3,
        ("ld", [Address, _] | [_, Address] | [Main | Pair, Number]) => 2,
        ("in" | "out", _) | ("adc" | "sbc", [Main, _]) | ("ld", [Special, _] | [_, Special]) => 1,
        ("ret" | "rst", _) => 0,
        (_, [.., Number | Address]) if base == 1 => 1,
        _ => 0,
    };
    Some(base + index_bytes + more)
}

/// The kind, and the bytes that an index register adds.
fn classify(operand: &str) -> (Operand, u16) {
    let text = operand.to_ascii_lowercase().replace([' ', '\t'], "");
    let inner = (text.strip_prefix('[').and_then(|it| it.strip_suffix(']')))
        .or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let is_indexed = |inner: &str| matches!(inner.split(['+', '-']).next(), Some("ix" | "iy"));
    match (&*text, inner) {
        ("a" | "b" | "c" | "d" | "e" | "h" | "l", _) => (Operand::Byte, 0),
        ("ixh" | "ixl" | "iyh" | "iyl", _) => (Operand::Byte, 1),
        ("i" | "r", _) | (_, Some("c")) => (Operand::Special, 0),
        ("hl", _) => (Operand::Main, 0),
        ("ix" | "iy", _) => (Operand::Main, 1),
        ("bc" | "de" | "sp" | "af" | "af'", _) => (Operand::Pair, 0),
        (_, Some("hl" | "bc" | "de" | "sp")) => (Operand::Byte, 0),
        (_, Some(inner)) if is_indexed(inner) => (Operand::Byte, 2),
        (_, Some(_)) => (Operand::Address, 0),
        (_, None) => (Operand::Number, 0),
    }
}

#[cfg(test)]
mod tests {
    use zx81_cpu::Instruction;

    #[test]
    fn every_instruction_is_as_long_as_the_disassembler_says() {
        let mut checked = 0;
        for prefix in [&[][..], &[0xCB], &[0xED], &[0xDD], &[0xFD, 0xCB, 5]] {
            for opcode in 0..=u8::MAX {
                let bytes = [prefix, &[opcode, 1, 2, 3]].concat();
                let instruction = Instruction::decode(0, bytes[..4].try_into().unwrap());
                let text = instruction.to_string().to_lowercase();
                // No assembler writes a prefix that does nothing, nor ED's copies of other opcodes.
                let is_copy =
                    bytes[0] == 0xED && (text.starts_with("nop") || [0x63, 0x6B].contains(&opcode));
                let is_idle =
                    matches!(bytes[0], 0xDD | 0xFD) && !text.contains("ix") && !text.contains("iy");
                if is_copy || is_idle {
                    continue;
                }
                let (mnemonic, operands) = text.split_once(' ').unwrap_or((&text, ""));
                let operands: Vec<_> = operands.split_terminator(',').collect();
                let length = super::length(mnemonic, &operands);
                assert_eq!(length, Some(instruction.length()), "{text}");
                checked += 1;
            }
        }
        assert!(checked > 900, "{checked}");
    }
}
