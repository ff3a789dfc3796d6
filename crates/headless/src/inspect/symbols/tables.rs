//! The text of symbol files, z88dk's maps and sjasmplus's `.sld`.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Code, Role, Symbols, parse_integer};
use crate::{Error, Result};

const LONGEST_INSTRUCTION: u16 = 4;
/// A line of C runs up to the next line's code, but the last is not to claim all memory.
const LONGEST_STATEMENT: u16 = 256;
const LONGEST_PATH: usize = 1024;

/// `constants` are the names that the source shows to be no labels.
pub fn read(text: &str, constants: &BTreeSet<String>) -> Result<Symbols> {
    let mut symbols = Symbols::default();
    let is_sld = text.trim_start().starts_with("|SLD.data.version|");
    for line in text.lines() {
        match is_sld {
            true => sld_line(line, &mut symbols)?,
            false => definition(line, constants, &mut symbols)?,
        }
    }
    if symbols.addresses.is_empty() && symbols.lines.is_empty() {
        return Err(Error::Invalid(String::from(match is_sld {
            true => "it has no lines; sjasmplus writes them only after `DEVICE NOSLOT64K`",
            false => "no symbols, such as `start EQU 04082H`, were found",
        })));
    }
    Ok(symbols)
}

/// `file|line:columns|macro's file|macro's line|page|value|type|data`.
fn sld_line(text: &str, symbols: &mut Symbols) -> Result<()> {
    let fields: Vec<&str> = text.splitn(8, '|').collect();
    let [file, line, _, _, _, value, kind, data] = fields[..] else {
        return Ok(());
    };
    match (kind, value.parse::<i32>().map(|value| value as u16)) {
        ("T", Ok(address)) => {
            let line = line.split(':').next().unwrap_or(line);
            add_line(symbols, address, file, line, LONGEST_INSTRUCTION);
        }
        ("L", Ok(address)) => {
            // A module, a name and a local name, any of which may be empty; then traits.
            let mut parts = data.trim_end().split(',');
            let names: Vec<&str> = parts.by_ref().take(3).collect();
            let is_no_place =
                |it: &str| ["+equ", "+macro", "+module", "+endmod", "+struct_def"].contains(&it);
            let role = match names[..] {
                _ if parts.any(is_no_place) => Role::Value,
                [_, _, local] if !local.is_empty() => Role::Local,
                _ => Role::Routine,
            };
            let whole: Vec<&str> = names.into_iter().filter(|it| !it.is_empty()).collect();
            symbols.define(&whole.join("."), address, role)?;
        }
        _ => {}
    }
    Ok(())
}

/// `name EQU value`. z88dk goes on with `; addr or const, scope, def, module, section, location`.
fn definition(line: &str, constants: &BTreeSet<String>, symbols: &mut Symbols) -> Result<()> {
    let (definition, remark) = line.split_once(';').unwrap_or((line, ""));
    let definition = definition.replace('=', " equ ");
    let [name, equ, value] = definition.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let Some(value) = parse_integer(value).filter(|_| equ.eq_ignore_ascii_case("equ")) else {
        return Ok(());
    };
    // z88dk keeps a bank number above the address.
    let (name, address) = (name.trim_end_matches(':'), value as u16);
    if name.starts_with("__C_LINE_") || name.starts_with("__ASM_LINE_") {
        // `file:line`, or `file::function:line` with perhaps more between. A file may start `C:`.
        let location = remark.splitn(6, ',').last().unwrap_or_default().trim();
        if let Some((place, line)) = location.rsplit_once(':') {
            let file = place.split("::").next().unwrap_or(place);
            add_line(symbols, address, file, line, LONGEST_STATEMENT);
        }
        return Ok(());
    } else if name.starts_with("__CDBINFO__") {
        return Ok(());
    }
    let is_constant = remark.trim_start().starts_with("const") || constants.contains(name);
    // sjasmplus writes `.loop` as `draw.loop`, but a module's `draw` as `module.draw`.
    let parent = name.rsplit_once('.').map(|(parent, _)| parent);
    let role = match parent {
        _ if is_constant || is_generated(name) => Role::Value,
        Some(parent) if symbols.addresses.contains_key(parent) => Role::Local,
        _ => Role::Routine,
    };
    symbols.define(name, address, role)
}

/// pasmo's `0000001F` for a LOCAL, sccz80's `i_12`, and sdcc's `l_main_00101`.
fn is_generated(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name.starts_with(|c: char| c.is_ascii_digit())
        || stem == "i_" && stem != name
        || stem.starts_with("l_") && stem.ends_with('_') && name.len() - stem.len() == 5
}

/// Of several lines at one address, the last has the code. Line 0 is only a marker.
fn add_line(symbols: &mut Symbols, address: u16, file: &str, line: &str, reach: u16) {
    let Ok(line @ 1..) = line.parse() else {
        return;
    };
    let is_later = |there: &Code| there.line < line;
    if file.len() <= LONGEST_PATH && symbols.lines.get(&address).is_none_or(is_later) {
        let file = Path::new(&file.replace('\\', "/")).into();
        symbols.lines.insert(address, Code { file, line, reach });
    }
}
