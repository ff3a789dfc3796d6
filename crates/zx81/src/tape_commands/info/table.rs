//! A catalogue as text for a person, or as CSV.

use std::iter;

use super::entry::{Entry, Row};
use super::trial::SECONDS;
use crate::options::ram_name;

const CSV_HEADER: &str = "file,format,number,name,bytes,lines,ram,autorun_line,found_at,damaged,signal_seconds,sha1,\
                          duplicate,duplicate_of_file,duplicate_of_number\n";

pub fn one_file(entry: &Entry) -> String {
    let count = counted(entry.rows.len(), "program");
    let mut text = format!("{}: .{}, {count}\n\n", entry.file, entry.format);
    text.extend(lines(entry.rows.iter()));
    let Some((number, needs)) = &entry.machine else {
        return text;
    };
    text += &format!(
        "\nThe machine for program {number}, from its first {SECONDS} s with no key pressed:\n"
    );
    let mut item = |name: &str, reason: &str| text += &format!("  {name:13} {reason}\n");
    match needs {
        Ok(needs) => {
            item(&format!("{} RAM", ram_name(needs.ram)), &needs.ram_reason);
            for add_on in &needs.add_ons {
                item(add_on.name(), add_on.reason());
            }
            if let Some(reason) = &needs.original_rom {
                item(
                    "original ROM",
                    &format!("{reason}; give it with --rom FILE"),
                );
            }
        }
        Err(error) => item("none", error),
    }
    text
}

pub fn many_files(entries: &[Entry]) -> String {
    let rows = || entries.iter().flat_map(|entry| &entry.rows);
    let files = entries
        .iter()
        .flat_map(|entry| iter::repeat_n(&*entry.file, entry.rows.len()));
    let width = width(entries.iter().map(|entry| &entry.file));
    let files = iter::once("file")
        .chain(files)
        .map(|file| file.replace('\n', "\\n"));
    let table: String = (files.zip(lines(rows())))
        .map(|(file, line)| format!("{file:width$} {line}"))
        .collect();
    format!("{table}\n{}\n", summary(entries))
}

/// Such as "3 programs in 2 files: 1 duplicate, 0 damaged".
pub fn summary(entries: &[Entry]) -> String {
    let rows = || entries.iter().flat_map(|entry| &entry.rows);
    format!(
        "{} in {}: {}, {} damaged",
        counted(rows().count(), "program"),
        counted(entries.len(), "file"),
        counted(
            rows().filter(|row| row.duplicate.is_some()).count(),
            "duplicate"
        ),
        rows().filter(|row| !row.damage.is_empty()).count(),
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Of a column. One very long name does not widen every row.
fn width<'a>(cells: impl Iterator<Item = &'a String>) -> usize {
    cells
        .map(|cell| cell.chars().count())
        .fold(4, usize::max)
        .min(60)
}

/// A heading, and a line for each program.
fn lines<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> impl Iterator<Item = String> {
    let width = width(rows.clone().map(|row| &row.name));
    let heading = ["#", "name", "bytes", "lines", "RAM", "starts", "found at"].map(String::from);
    let cells = |row: &Row| {
        [
            row.number.to_string(),
            row.name.clone(),
            row.bytes.to_string(),
            row.lines.to_string(),
            ram_name(row.ram),
            (row.autorun_line).map_or("by RUN".into(), |line| format!("line {line}")),
            Vec::from_iter(iter::once(row.found_at()).chain(row.remarks())).join(", "),
        ]
    };
    iter::once(heading).chain(rows.map(cells)).map(move |[number, name, bytes, lines, ram, starts, rest]| {
        format!("{number:>3}  {name:width$}  {bytes:>5}  {lines:>5}  {ram:>3}  {starts:10}  {rest}\n")
    })
}

pub fn csv(entries: &[Entry]) -> String {
    let line = |entry: &Entry, row: &Row| {
        let duplicate = row.duplicate.as_ref().map(|it| {
            let kind = if it.is_exact {
                "exact"
            } else {
                "but for system variables"
            };
            [kind.into(), text(&it.file), it.number.to_string()]
        });
        let cells = [
            text(&entry.file),
            entry.format.to_string(),
            row.number.to_string(),
            text(&row.name),
            row.bytes.to_string(),
            row.lines.to_string(),
            ram_name(row.ram),
            row.autorun_line
                .map(|line| line.to_string())
                .unwrap_or_default(),
            text(&row.found_at()),
            (!row.damage.is_empty()).to_string(),
            format!("{:.1}", row.signal.as_seconds()),
            row.sha1.to_string(),
        ];
        [&cells[..], &duplicate.unwrap_or_default()]
            .concat()
            .join(",")
            + "\n"
    };
    let lines = entries
        .iter()
        .flat_map(|entry| entry.rows.iter().map(move |row| line(entry, row)));
    iter::once(CSV_HEADER.into()).chain(lines).collect()
}

/// A cell that stays text: an apostrophe keeps a spreadsheet from taking it for a formula.
fn text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("\"{guard}{}\"", cell.replace('"', "\"\""))
}
