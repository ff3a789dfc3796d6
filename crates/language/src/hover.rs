//! Help on what is under the pointer.

use serde::Serialize;
use zx81_basic::analysis::Kind;
use zx81_basic::keyword::{self, PEEK, POKE};
use zx81_basic::sysvar::SYSTEM_VARIABLES;

use crate::document::Document;
use crate::help::{self, DIRECTIVES};
use crate::keys::{keys_of, palette};
use crate::mention::{Subject, mention_at, plain};
use crate::text::{Position, Range};

/// Help, as plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hover {
    /// What it is about.
    pub range: Range,
    /// One line, to be shown as code.
    pub title: String,
    /// Sentences, in lines.
    pub text: String,
}

impl Document {
    /// Help on a keyword, a directive, a variable, a line, a system variable's address or a graphic.
    pub fn hover(&self, position: Position) -> Option<Hover> {
        let index = self.token_at(position)?;
        let range = self.tokens[index].range;
        let (title, text) = match self.tokens[index].kind {
            Kind::Keyword(code) => about_keyword(code),
            Kind::Directive => about_directive(&self.text.slice(range)),
            Kind::Text | Kind::Remark => self.about_graphic(position),
            _ => None,
        }
        .or_else(|| self.about_address(index))
        .or_else(|| self.about_mention(position))?;
        Some(Hover { range, title, text })
    }

    fn about_graphic(&self, start: Position) -> Option<(String, String)> {
        let column = start.column.saturating_add(2);
        let end = Position { column, ..start };
        let character = self.text.slice(Range { start, end }).chars().next()?;
        let graphic = palette().into_iter().find(|it| it.text == character)?;
        let keys = format!("Keys: {}, at the G cursor (SHIFT+9)", graphic.keys);
        Some((format!("CHR$ {}", graphic.code), keys))
    }

    /// From `PEEK 16396`, `POKE (16396` or `PEEK VAL "16396"`.
    fn about_address(&self, index: usize) -> Option<(String, String)> {
        let address: u16 = (plain(&self.text.slice(self.tokens[index].range)).trim_matches('"'))
            .parse()
            .ok()?;
        let mut before = self.tokens[..index].iter().rev().take(2);
        before.find(|token| matches!(token.kind, Kind::Keyword(PEEK | POKE)))?;
        let variable = (SYSTEM_VARIABLES.iter())
            .find(|it| (it.address..it.address + u16::from(it.size)).contains(&address))?;
        let (name, offset) = (variable.name, address - variable.address);
        let title = match (variable.size, offset) {
            (1, _) => name.into(),
            (2, 0) => format!("{name}, low byte"),
            (2, _) => format!("{name}, high byte"),
            _ => format!("{name}+{offset}"),
        };
        Some((title, variable.help.into()))
    }

    fn about_mention(&self, position: Position) -> Option<(String, String)> {
        let mentions = self.mentions();
        let subject = &mention_at(&mentions, position)?.subject;
        match *subject {
            Subject::Line(target) | Subject::Label(_, target) => {
                let line = self.landing(target)?;
                let size = format!(
                    "Line {} takes {} of the program's {}.",
                    line.number,
                    line.bytes,
                    self.size()?
                );
                Some((self.excerpt(line.range), size))
            }
            Subject::Variable { ref name, is_array } => {
                let kind = match (is_array, name.ends_with('$')) {
                    (true, _) => "An array",
                    (_, true) => "A string",
                    _ => "A number",
                };
                let first = mentions
                    .iter()
                    .find(|it| it.defines && it.subject == *subject);
                let line = first.and_then(|it| self.line_at(it.range.start.line));
                let origin = line.map_or("that no line sets".into(), |line| {
                    format!("first set in line {line}")
                });
                Some((name.clone(), format!("{kind} {origin}.")))
            }
        }
    }
}

fn about_keyword(code: u8) -> Option<(String, String)> {
    let word = keyword::word(code)?;
    let (help, keys) = (help::keyword(word)?, keys_of(word)?);
    Some((help.usage.into(), format!("{}\nKeys: {keys}", help.text)))
}

fn about_directive(written: &str) -> Option<(String, String)> {
    let written = written
        .trim_start_matches(['#', '!', ' ', '\t'])
        .to_lowercase();
    let (name, argument, text) = DIRECTIVES.iter().find(|it| written.starts_with(it.0))?;
    Some((
        format!("#!{name} {argument}").trim_end().into(),
        text.to_string(),
    ))
}

#[cfg(test)]
mod tests {
    use crate::testing::with_cursor;

    #[test]
    fn each_kind_of_thing_is_explained() {
        for (text, title, ending) in [
            ("1 go‸ to 1", "GOTO line", "\nKeys: G, at the K cursor"),
            ("1 IF 1 ‸THEN CLS", "THEN statement", "\nKeys: SHIFT+3"),
            ("1 PRINT INKEY$‸", "INKEY$", "\nKeys: SHIFT+NEWLINE, then B"),
            (
                "1 PRINT PEEK ‸16397",
                "D_FILE, high byte",
                "the display file.",
            ),
            ("1 POKE VAL \"‸16418\",0", "DF_SZ", "the lower screen."),
            (
                "1 GOTO ‸5\n7 CLS",
                "7 CLS",
                "Line 7 takes 6 of the program's 161 bytes: 854 left in 1K, 15446 left in 16K.",
            ),
            ("GOTO ‸@a\n@a: CLS", "@a: CLS", "left in 16K."),
            (
                "3 DIM A(1)\n4 PRINT ‸a(1)",
                "A",
                "An array first set in line 3.",
            ),
            (
                "1 PRINT \"🮏‸🮎\"",
                "CHR$ 10",
                "SHIFT+S, at the G cursor (SHIFT+9)",
            ),
            ("#!‸fast\n1 CLS", "#!fast", "FAST mode."),
        ] {
            let (document, cursor) = with_cursor(text);
            let hover = document.hover(cursor).expect(text);
            assert!(
                hover.title == title && hover.text.ends_with(ending),
                "{hover:?}"
            );
        }
        let (document, cursor) = with_cursor("1 PRINT ‸16397");
        assert_eq!(document.hover(cursor), None);
    }
}
