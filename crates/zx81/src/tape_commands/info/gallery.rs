//! A catalogue as one web page, with its pictures inside it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::entry::{Entry, Row};
use super::table::summary;
use crate::options::ram_name;
use crate::output::printable;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ZX81 tapes</title>
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif }
body { margin: 1.5rem }
main { display: grid; grid-template-columns: repeat(auto-fill, 274px); gap: 1.5rem }
figure { margin: 0; overflow-wrap: anywhere }
img { padding: 8px; border: 1px solid gray; background: white; image-rendering: pixelated }
small, em { display: block }
</style>
<h1>ZX81 tapes</h1>
"#;

pub fn page(entries: &[Entry]) -> String {
    let figures = entries
        .iter()
        .flat_map(|entry| entry.rows.iter().map(move |row| figure(entry, row)));
    let figures: String = figures.collect();
    format!(
        "{HEAD}<p>{}</p>\n<main>\n{figures}</main>\n</html>\n",
        summary(entries)
    )
}

fn figure(entry: &Entry, row: &Row) -> String {
    let name = escaped(&row.name);
    let picture = match &row.picture {
        Some(png) => format!(
            r#"<img width="256" height="192" alt="The screen of {name}" src="data:image/png;base64,{}">"#,
            BASE64_STANDARD.encode(png)
        ),
        None => "<em>It does not load.</em>".into(),
    };
    let (file, ram) = (escaped(&entry.file), ram_name(row.ram));
    let facts = format!("{file} #{}, {} bytes, {ram}", row.number, row.bytes);
    let remarks: String = row
        .remarks()
        .map(|it| format!("<em>{}</em>", escaped(&it)))
        .collect();
    format!(
        "<figure>{picture}<figcaption><b>{name}</b><small>{facts}{remarks}</small></figcaption></figure>\n"
    )
}

fn escaped(text: &str) -> String {
    let entities = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
    ];
    (entities.into_iter()).fold(printable(text), |text, (mark, entity)| {
        text.replace(mark, entity)
    })
}
