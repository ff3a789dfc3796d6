//! Memory, as bytes and as instructions.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use zx81_headless::{Zx81, parse_integer};

use super::{Target, text};
use crate::Frame;

const MEMORY: i64 = 0x1_0000;

pub fn reference(address: u16) -> Value {
    format!("0x{address:04X}").into()
}

/// A reference with its `offset`. It may be outside memory.
fn place(arguments: &Value, name: &str) -> Result<i64> {
    let reference = text(arguments, name)?;
    let address =
        parse_integer(reference).with_context(|| format!("`{reference:.40}` is not an address"))?;
    Ok(i64::from(address).saturating_add(arguments["offset"].as_i64().unwrap_or(0)))
}

pub fn address(arguments: &Value, name: &str) -> Result<u16> {
    place(arguments, name)?
        .try_into()
        .ok()
        .context("the address is outside memory")
}

pub fn read(arguments: &Value, zx81: &Zx81) -> Result<Value> {
    let start = place(arguments, "memoryReference")?;
    let count = arguments["count"]
        .as_i64()
        .context("the request needs `count`")?;
    let inside = start.clamp(0, MEMORY)..start.saturating_add(count).clamp(0, MEMORY);
    let bytes: Vec<u8> = inside
        .clone()
        .map(|address| zx81.peek(address as u16))
        .collect();
    Ok(json!({
        "address": format!("0x{:04X}", inside.start), "data": BASE64_STANDARD.encode(&bytes),
        "unreadableBytes": count.max(0) - bytes.len() as i64,
    }))
}

pub fn write(arguments: &Value, zx81: &mut Zx81) -> Result<Value> {
    let start = address(arguments, "memoryReference")?;
    let bytes = BASE64_STANDARD
        .decode(text(arguments, "data")?)
        .context("`data` is not base64")?;
    ensure!(
        i64::from(start) + bytes.len() as i64 <= MEMORY,
        "the bytes run past the end of memory"
    );
    for (address, &byte) in (start..=u16::MAX).zip(&bytes) {
        zx81.poke(address, byte);
        ensure!(
            zx81.peek(address) == byte,
            "there is no RAM at {address:04X}"
        );
    }
    Ok(json!({ "bytesWritten": bytes.len() }))
}

impl Target {
    pub(super) fn disassemble(&self, arguments: &Value, zx81: &Zx81) -> Result<Value> {
        let anchor = place(arguments, "memoryReference")?.clamp(0, MEMORY);
        let offset = arguments["instructionOffset"]
            .as_i64()
            .unwrap_or(0)
            .clamp(-MEMORY, MEMORY);
        let count = arguments["instructionCount"]
            .as_i64()
            .filter(|count| (0..=MEMORY).contains(count));
        let count = count.context("the request needs an `instructionCount`, of at most 65536")?;
        let (machine, symbols) = (zx81.machine(), self.session.symbols());
        // Code cannot be read backwards. Read from far enough before, it falls into step, and a label or the anchor makes sure.
        let (mut starts, mut address) = (Vec::new(), (anchor + 4 * offset.min(0)).max(0));
        while address < MEMORY
            && starts
                .last()
                .is_none_or(|&last| last < anchor + 4 * (offset + count))
        {
            starts.push(address);
            let end = address + i64::from(machine.disassemble(address as u16).1);
            let is_known =
                |inside: &i64| *inside == anchor || symbols.label(*inside as u16).is_some();
            address = (address + 1..end).find(is_known).unwrap_or(end);
        }
        let first = starts.partition_point(|&start| start < anchor) as i64 + offset;
        let describe = |index: i64| {
            let Some(&address) = usize::try_from(index)
                .ok()
                .and_then(|index| starts.get(index))
            else {
                let beyond = if index < 0 {
                    "-1".to_owned()
                } else {
                    format!("0x{:X}", MEMORY + index)
                };
                return json!({ "address": beyond, "instruction": "", "presentationHint": "invalid" });
            };
            let address = address as u16;
            let (text, length) = machine.disassemble(address);
            let bytes = (0..length)
                .map(|offset| format!("{:02X}", machine.peek(address.wrapping_add(offset))));
            let mut described = json!({
                "address": reference(address), "instruction": symbols.name_operand(text),
                "instructionBytes": Vec::from_iter(bytes).join(" "),
            });
            if let Some(label) = symbols.label(address) {
                described["symbol"] = label.into();
            }
            if let Some((source, line)) = self.sources.place(Frame::Code(address), symbols) {
                (described["location"], described["line"]) = (source, line.into());
            }
            described
        };
        Ok(json!({ "instructions": Value::from_iter((first..first + count).map(describe)) }))
    }
}
