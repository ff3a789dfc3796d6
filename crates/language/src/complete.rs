//! What could be typed next.

use std::collections::BTreeSet;

use serde::Serialize;
use zx81_basic::analysis::Kind;
use zx81_basic::keyword::{self, *};
use zx81_basic::sysvar::SYSTEM_VARIABLES;

use crate::document::{Document, Token};
use crate::help::{self, DIRECTIVES};
use crate::keys::palette;
use crate::mention::{JUMPS, Subject};
use crate::text::{self, Position, Range};

/// All that could stand at a place. The editor picks out those that match what has been typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completions {
    /// What has been typed, which a choice replaces.
    pub range: Range,
    /// The choices.
    pub items: Vec<Completion>,
}

/// One choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    /// What is shown, and matched.
    pub label: String,
    /// What goes into the text.
    pub insert: String,
    /// A line about it, as plain text.
    pub detail: String,
    /// What it is.
    pub kind: CompletionKind,
}

/// What a choice is, for its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs)]
pub enum CompletionKind {
    Keyword,
    Function,
    Variable,
    Label,
    Line,
    SystemVariable,
    Graphic,
    Directive,
}

impl Completion {
    pub(crate) fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        kind: CompletionKind,
    ) -> Self {
        let label = label.into();
        Self {
            insert: label.clone(),
            label,
            detail: detail.into(),
            kind,
        }
    }

    fn inserting(self, insert: impl ToString) -> Self {
        let insert = insert.to_string();
        Self { insert, ..self }
    }
}

impl Document {
    /// What the grammar allows at a position.
    pub fn complete(&self, position: Position) -> Completions {
        let before = self.text.before(position);
        let from = |start: usize, items| Completions {
            range: text::part(
                Position {
                    column: 0,
                    ..position
                },
                &before,
                start..before.len(),
            ),
            items,
        };
        let is_part = |c: char| c.is_ascii_alphanumeric() || "$_".contains(c);
        let stem = before.trim_end_matches(is_part);

        if let Some(name) = before.trim_start().strip_prefix('#') {
            return match name.strip_prefix('!').filter(|name| !name.contains(' ')) {
                Some(name) => from(before.len() - name.len(), directives()),
                None => from(before.len(), Vec::new()),
            };
        } else if self.is_in_text(position) {
            return match stem.strip_suffix('\\') {
                Some(start) => from(start.len(), graphics()),
                None => from(before.len(), Vec::new()),
            };
        } else if let Some(at) = before
            .rfind('@')
            .filter(|&at| !before[at..].contains([' ', ':']))
        {
            return from(at, self.labels());
        }

        // In `10PRI` and `1TO`, the word starts after the digits.
        let word = &before[stem.len()..];
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_number = letters.is_empty() && !word.is_empty();
        let typed = from(
            before.len() - if is_number { word.len() } else { letters.len() },
            Vec::new(),
        )
        .range;
        let mut items = self.choices(typed);
        items.retain(|item| !is_number || item.kind == CompletionKind::Line);
        Completions {
            range: typed,
            items,
        }
    }

    fn choices(&self, typed: Range) -> Vec<Completion> {
        let started = (self.tokens).partition_point(|token| token.range.start < typed.start);
        let previous =
            (self.tokens[..started].last()).filter(|it| it.range.end.line >= typed.start.line);
        let operands = || [self.variables(typed), keywords((RND..=PI).chain(FUNCTIONS))].concat();
        let Some(&Token { kind, range }) = previous else {
            return keywords(STATEMENTS);
        };
        match (kind, self.text.slice(range).chars().last()) {
            (Kind::LineNumber | Kind::Comment | Kind::Keyword(THEN), _)
            | (Kind::Label(_), Some(':')) => keywords(STATEMENTS),
            (Kind::Keyword(LET | INPUT | FOR | NEXT | DIM), _) => self.variables(typed),
            (Kind::Keyword(PEEK | POKE), _) => [system_variables(), operands()].concat(),
            (Kind::Keyword(code), _) if JUMPS.contains(&code) => {
                [self.labels(), self.line_numbers(), operands()].concat()
            }
            (Kind::Keyword(PRINT | LPRINT), _) | (Kind::Symbol, Some(';' | ',')) => {
                [keywords([AT, TAB]), operands()].concat()
            }
            (Kind::Keyword(RND..=PI), _) | (Kind::Symbol, Some(')')) => keywords(INFIX),
            (Kind::Keyword(_) | Kind::Symbol, _) => operands(),
            _ => keywords(INFIX),
        }
    }

    /// Whether a position is in a string or a REM. A faulty escape ends its line's tokens, so they may stop short of it.
    fn is_in_text(&self, position: Position) -> bool {
        let started = (self.tokens).partition_point(|token| token.range.start < position);
        let last = (self.tokens[..started].last()).filter(|it| it.range.end.line >= position.line);
        last.is_some_and(|token| match token.kind {
            Kind::Keyword(REM) => token.range.end < position,
            Kind::Remark => true,
            Kind::Text => {
                let so_far = self.text.slice(Range {
                    end: position,
                    ..token.range
                });
                so_far.replace("\\\"", "").matches(['"', '“', '”']).count() % 2 == 1
            }
            _ => false,
        })
    }

    /// Those that the program sets, somewhere other than in the word being typed.
    fn variables(&self, typed: Range) -> Vec<Completion> {
        let mentions = self.mentions().into_iter();
        let set = mentions.filter(|it| it.defines && !it.range.touches(typed.end));
        let subjects: BTreeSet<Subject> = set.map(|it| it.subject).collect();
        let item = |subject| match subject {
            Subject::Variable { name, is_array } => {
                let (bracket, detail) = if is_array {
                    ("(", "array")
                } else {
                    ("", "variable")
                };
                Some(Completion::new(
                    name + bracket,
                    detail,
                    CompletionKind::Variable,
                ))
            }
            _ => None,
        };
        subjects.into_iter().filter_map(item).collect()
    }

    fn labels(&self) -> Vec<Completion> {
        let defined = self.mentions().into_iter().filter(|it| it.defines);
        let items = defined.filter_map(|mention| match mention.subject {
            Subject::Label(name, line) => Some(Completion::new(
                format!("@{name}"),
                format!("line {line}"),
                CompletionKind::Label,
            )),
            _ => None,
        });
        items.collect()
    }

    fn line_numbers(&self) -> Vec<Completion> {
        let items = (self.lines().iter()).map(|line| {
            Completion::new(
                line.number.to_string(),
                self.excerpt(line.range),
                CompletionKind::Line,
            )
        });
        items.collect()
    }
}

fn keywords(codes: impl IntoIterator<Item = u8>) -> Vec<Completion> {
    let item = |code| {
        let word = keyword::word(code)?;
        let kind = match code {
            RND..=PI | CODE..=NOT => CompletionKind::Function,
            _ => CompletionKind::Keyword,
        };
        Some(Completion::new(word, help::keyword(word)?.usage, kind))
    };
    codes.into_iter().filter_map(item).collect()
}

fn system_variables() -> Vec<Completion> {
    let items = SYSTEM_VARIABLES.iter().map(|it| {
        let detail = format!("{}: {}", it.address, it.help);
        Completion::new(it.name, detail, CompletionKind::SystemVariable).inserting(it.address)
    });
    items.collect()
}

fn graphics() -> Vec<Completion> {
    let items = palette().into_iter().map(|it| {
        let (label, detail) = (
            format!("\\{} {}", it.code, it.text),
            format!("CHR$ {}", it.code),
        );
        Completion::new(label, detail, CompletionKind::Graphic).inserting(it.text)
    });
    items.collect()
}

fn directives() -> Vec<Completion> {
    (DIRECTIVES.map(|(name, _, text)| Completion::new(name, text, CompletionKind::Directive)))
        .into()
}

#[cfg(test)]
mod tests {
    use crate::testing::with_cursor;

    #[test]
    fn choices_suit_the_place() {
        for (text, typed, offered, withheld) in [
            ("‸", "", "PRINT", "SIN"),
            ("10pri‸", "pri", "PRINT", "THEN"),
            ("10 to‸", "to", "STOP", "TO"),
            ("1 IF 1 THEN G‸", "G", "GOTO", "AND"),
            ("1 LET SCORE=1\n2 PRINT \"A\";SC‸", "SC", "SCORE", "SC"),
            ("1 DIM A(1)\n2 LET B‸", "B", "A(", "B"),
            ("1 PRINT IN‸", "IN", "INKEY$", "INPUT"),
            ("1 LET A=‸", "", "RND", "TAB"),
            ("1 INPUT A\n2 IF A TH‸", "TH", "THEN", "A"),
            ("1 FOR I=1T‸", "T", "TO", "TAN"),
            ("1 GOTO 2‸\n25 CLS", "2", "25", "SIN"),
            (
                "@main-loop: CLS\nGOTO @main-‸",
                "@main-",
                "@main-loop",
                "10",
            ),
            ("1 PRINT PEEK D_‸", "D_", "16396", "PRINT"),
            ("1 PRINT \"🮏\\‸\"", "\\", "▛", "AT"),
            ("#!au‸", "au", "autorun", "PRINT"),
        ] {
            let (document, cursor) = with_cursor(text);
            let completions = document.complete(cursor);
            let has = |insert| completions.items.iter().any(|it| it.insert == insert);
            assert_eq!(document.text.slice(completions.range), typed, "{text}");
            assert!(has(offered) && !has(withheld), "{text}");
        }
    }

    #[test]
    fn nothing_is_offered_in_text_or_a_number() {
        for text in [
            "1 PRINT \"A PR‸",
            "1 PRINT \"P‸\"",
            "1 REM P‸",
            "1 REM ‸",
            "# P‸",
            "10‸",
            "1 PRINT 1‸",
        ] {
            let (document, cursor) = with_cursor(text);
            assert_eq!(document.complete(cursor).items, [], "{text}");
        }
    }
}
