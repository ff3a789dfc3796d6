//! Just enough of an assembler for test ROMs: it looks for the bytes that disassemble to each statement.
//!
//! Statements end at `/` or with the line, and `;` starts a comment. Labels are in lower case.

use std::collections::HashMap;

use zx81_cpu::Instruction;
use zx81_machine::ROM_SIZE;

pub fn assemble(source: &str) -> [u8; ROM_SIZE] {
    let lines = source.lines().map(|line| line.split(';').next().unwrap());
    let statements = lines.flat_map(|line| line.split_inclusive(['/', ':']));
    let mut labels = HashMap::new();
    let mut rom = [0; ROM_SIZE];
    for last_pass in [false, true] {
        let mut address = 0;
        for statement in statements
            .clone()
            .map(|statement| statement.trim_end_matches('/').trim())
        {
            if let Some(label) = statement.strip_suffix(':') {
                labels.insert(label, address);
            } else if statement.starts_with("ORG") {
                address = numbers(statement)[0];
            } else if !statement.is_empty() {
                let label = statement.trim_matches(|letter: char| !letter.is_lowercase());
                let target = if last_pass {
                    labels.get(label)
                } else {
                    Some(&address)
                };
                let bytes = match target {
                    Some(target) if !label.is_empty() => encode(
                        &statement.replace(label, &format!("${target:04X}")),
                        address,
                    ),
                    _ => encode(statement, address),
                };
                rom[usize::from(address)..][..bytes.len()].copy_from_slice(&bytes);
                address += bytes.len() as u16;
            }
        }
    }
    rom
}

fn numbers(statement: &str) -> Vec<u16> {
    let digits = statement
        .split('$')
        .skip(1)
        .map(|rest| rest.split([',', ')']).next().unwrap());
    digits
        .map(|digits| u16::from_str_radix(digits, 16).unwrap())
        .collect()
}

fn encode(statement: &str, address: u16) -> Vec<u8> {
    let number = numbers(statement).first().copied().unwrap_or_default();
    let is_relative = statement.starts_with("JR") || statement.starts_with("DJNZ");
    let operand = if is_relative {
        number.wrapping_sub(address + 2)
    } else {
        number
    };
    for prefix in [&[][..], &[0xED], &[0xCB], &[0xDD]] {
        for op in 0..=255 {
            let bytes = [prefix, &[op], &operand.to_le_bytes(), &[0]].concat();
            let instruction = Instruction::decode(address, *bytes.first_chunk().unwrap());
            if instruction.to_string() == statement {
                return bytes[..instruction.length().into()].to_vec();
            }
        }
    }
    panic!("cannot assemble `{statement}`")
}
