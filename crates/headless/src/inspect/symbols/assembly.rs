//! Source lines for an assembler that writes none, such as pasmo.
//!
//! This walks the source and adds up the lengths. The symbol file knows where each label really is,
//! so the lines since the last label are kept only if the sum arrives there.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::lengths::length;
use super::{Code, parse_integer};
use crate::files::disk::read_text;

/// Macros, REPT and INCLUDE could otherwise go on for ever.
const MOST_BYTES_WALKED: usize = 16 << 20;
const DEEPEST: usize = 16;
const DIRECTIVES: &str = "db defb defl defm defs defw ds dw else end endif endm endp equ if incbin \
                          include irp local macro org proc public rept";

#[derive(Default)]
pub struct Walked {
    pub lines: BTreeMap<u16, Code>,
    pub constants: BTreeSet<String>,
}

pub fn walk(path: &Path, symbols: &BTreeMap<String, u16>) -> Walked {
    let mut walker = Walker {
        symbols,
        walked: Walked::default(),
        address: Some(0),
        unchecked: Vec::new(),
        macros: HashMap::new(),
        allowance: MOST_BYTES_WALKED,
    };
    walker.file(path, 0);
    walker.walked.lines.extend(walker.unchecked);
    walker.walked
}

/// Lines of text with their numbers. In a macro, each has the number of the line that used it.
type Lines = Vec<(usize, String)>;

struct Walker<'a> {
    symbols: &'a BTreeMap<String, u16>,
    walked: Walked,
    /// Unknown from something that cannot be measured, up to the next label.
    address: Option<u16>,
    unchecked: Vec<(u16, Code)>,
    /// Each macro's parameters and body.
    macros: HashMap<String, (Vec<String>, Lines)>,
    allowance: usize,
}

struct Statement<'a> {
    label: &'a str,
    /// In lower case.
    operation: String,
    operands: Vec<&'a str>,
}

impl Walker<'_> {
    fn file(&mut self, path: &Path, depth: usize) {
        let is_readable = self.allowance > 0 && path.is_file();
        match is_readable.then(|| read_text(path)) {
            Some(Ok(text)) => {
                let lines: Lines = (1..).zip(text.lines().map(str::to_owned)).collect();
                self.block(&lines, &path.into(), depth);
            }
            _ => self.address = None,
        }
    }

    fn block(&mut self, mut lines: &[(usize, String)], file: &Arc<Path>, depth: usize) {
        let bytes = lines.iter().map(|line| line.1.len() + 1).sum::<usize>();
        self.allowance = self.allowance.saturating_sub(bytes + 1);
        if self.allowance == 0 || depth > DEEPEST {
            self.address = None;
            return;
        }
        while let Some((number, text)) = lines.split_off_first() {
            let statement = self.split(text);
            let (label, operands) = (statement.label, &statement.operands[..]);
            let first = operands.first().copied().unwrap_or_default();
            let named = || file.with_file_name(first.trim_matches(['"', '\'']));
            let operation = &*statement.operation;
            if matches!(operation, "equ" | "defl" | "=") && first != "$" {
                self.walked.constants.insert(label.to_owned());
                continue;
            } else if !matches!(operation, "macro" | "org") {
                self.check_at(label);
            }
            match operation {
                "" | "equ" | "defl" | "=" | "proc" | "endp" | "local" | "public" | "endif" => {}
                "end" => return,
                "org" => {
                    self.walked.lines.extend(self.unchecked.drain(..));
                    self.address = self.value(first);
                    self.check_at(label);
                }
                "if" => match self.value(first) {
                    Some(0) => drop(self.take_body(&mut lines, &["if"], &["else", "endif"])),
                    Some(_) => {}
                    // Any label inside that has a symbol was assembled, and finds the place again.
                    None => self.address = None,
                },
                "else" if self.address.is_none() => {}
                "else" => drop(self.take_body(&mut lines, &["if"], &["endif"])),
                "macro" | "rept" | "irp" => {
                    let body = self.take_body(&mut lines, &["macro", "rept", "irp"], &["endm"]);
                    self.with_body(&statement, body, file, depth);
                }
                "include" => self.file(&named(), depth + 1),
                "incbin" => self.advance(named().metadata().ok().map(|it| it.len() as u16)),
                "db" | "defb" | "defm" => self.advance(data_length(operands)),
                "dw" | "defw" => self.advance(u16::try_from(2 * operands.len()).ok()),
                "ds" | "defs" => self.advance(self.value(first)),
                _ => match self.expansion(&statement, *number) {
                    Some(body) => self.block(&body, file, depth + 1),
                    None => self.instruction(length(operation, operands), file, *number),
                },
            }
        }
    }

    fn with_body(&mut self, head: &Statement, body: Lines, file: &Arc<Path>, depth: usize) {
        let count = head.operands.first().and_then(|count| self.value(count));
        match (&*head.operation, count) {
            ("macro", _) => {
                // The name is the label, or else the first operand.
                let names = [head.label]
                    .into_iter()
                    .chain(head.operands.iter().copied());
                let mut names = names.filter(|it| !it.is_empty()).map(str::to_owned);
                let name = names.next().unwrap_or_default().to_ascii_lowercase();
                self.macros.insert(name, (names.collect(), body));
            }
            ("rept", Some(count)) => {
                for _ in 0..count {
                    self.block(&body, file, depth + 1);
                    if self.address.is_none() {
                        break;
                    }
                }
            }
            _ => self.address = None,
        }
    }

    /// The body of the macro that a statement uses, with its arguments in place.
    fn expansion(&self, using: &Statement, number: usize) -> Option<Lines> {
        let (parameters, body) = self.macros.get(&using.operation)?;
        let mut room = self.allowance;
        let mut fill = |piece: &str| {
            let word = piece.trim_end_matches(|c| !is_in_name(c));
            let place = parameters.iter().position(|it| it == word);
            let argument = place.and_then(|place| using.operands.get(place));
            let filled = [argument.unwrap_or(&word), &piece[word.len()..]].concat();
            room = room.checked_sub(filled.len())?;
            Some(filled)
        };
        let line = |(_, text): &(usize, String)| {
            let pieces = text.split_inclusive(|c| !is_in_name(c));
            Some((number, pieces.map(&mut fill).collect::<Option<_>>()?))
        };
        body.iter().map(line).collect()
    }

    /// The lines up to the one that ends a block, which may have others inside it.
    fn take_body(&self, lines: &mut &[(usize, String)], starts: &[&str], ends: &[&str]) -> Lines {
        let (mut body, mut inside) = (Lines::new(), 0);
        while let Some(line) = lines.split_off_first() {
            match &*self.split(&line.1).operation {
                operation if inside == 0 && ends.contains(&operation) => break,
                operation if ends.last() == Some(&operation) => inside -= 1,
                operation if starts.contains(&operation) => inside += 1,
                _ => {}
            }
            body.push(line.clone());
        }
        body
    }

    fn instruction(&mut self, length: Option<u16>, file: &Arc<Path>, line: usize) {
        if let (Some(address), Some(reach)) = (self.address, length) {
            let file = file.clone();
            self.unchecked.push((address, Code { file, line, reach }));
        }
        self.advance(length);
    }

    fn advance(&mut self, length: Option<u16>) {
        self.address = (self.address.zip(length)).and_then(|(at, length)| at.checked_add(length));
    }

    fn check_at(&mut self, label: &str) {
        if let Some(&known) = self.symbols.get(label) {
            let lines = self.unchecked.drain(..);
            if self.address.replace(known).is_none_or(|sum| sum == known) {
                self.walked.lines.extend(lines);
            }
        }
    }

    /// A number or a symbol. Expressions are left to the next label.
    fn value(&self, text: &str) -> Option<u16> {
        let number = parse_integer(text).map(|number| number as u16);
        number.or_else(|| self.symbols.get(text).copied())
    }

    /// A label needs no colon: it is a first word that is no operation.
    fn split<'a>(&self, text: &'a str) -> Statement<'a> {
        let word = |text: &'a str| {
            let text = text.trim_start();
            let (word, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
            match rest.strip_prefix('=').filter(|_| word.is_empty()) {
                Some(rest) => ("=", rest),
                None => (word, rest),
            }
        };
        let (first, rest) = word(text);
        let lower = first.to_ascii_lowercase();
        let is_operation = length(&lower, &[]).is_some()
            || DIRECTIVES.split(' ').any(|it| it == lower)
            || self.macros.contains_key(&lower);
        let (label, (operation, rest)) = match rest.strip_prefix(':') {
            None if is_operation => ("", (first, rest)),
            after_colon => (first, word(after_colon.unwrap_or(rest))),
        };
        Statement {
            label,
            operation: operation.to_ascii_lowercase(),
            operands: operands(rest),
        }
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.@?".contains(character)
}

/// Splits at commas, up to any comment. Neither counts within quotes.
fn operands(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut quote, mut previous) = (Vec::new(), 0, None, ' ');
    for (at, character) in text.char_indices().chain([(text.len(), '\n')]) {
        match (character, quote) {
            ('\n', _) | (',' | ';', None) => {
                found.push(text[start..at].trim());
                start = at + 1;
                if character != ',' {
                    break;
                }
            }
            // The mark of AF' opens nothing.
            ('"' | '\'', None) if !previous.is_alphabetic() => quote = Some(character),
            _ if quote == Some(character) && (character, previous) != ('"', '\\') => quote = None,
            _ => {}
        }
        previous = character;
    }
    found.retain(|operand| !operand.is_empty());
    found
}

fn data_length(operands: &[&str]) -> Option<u16> {
    let length = |operand: &&str| match operand.as_bytes() {
        [b'"', text @ .., b'"'] if text.contains(&b'\\') => None,
        [b'"', text @ .., b'"'] | [b'\'', text @ .., b'\''] => Some(text.len()),
        _ => Some(1),
    };
    u16::try_from(operands.iter().map(length).sum::<Option<usize>>()?).ok()
}
