//! Where the text names a variable, a label or a line.

use std::collections::HashMap;

use zx81_basic::analysis::Kind;
use zx81_basic::keyword::{self, DIM, FOR, GOSUB, GOTO, INPUT, LET, LIST, LLIST, RUN, VAL};

use crate::document::{Document, Token};
use crate::text::{self, Position, Range};

pub(crate) const JUMPS: [u8; 5] = [GOTO, GOSUB, RUN, LIST, LLIST];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    /// In capitals, with its `$`. An array of numbers is apart from the number with the same letter.
    Variable { name: String, is_array: bool },
    /// Without its `@`, and with the number of its line.
    Label(String, u16),
    /// The number as written, whether or not there is such a line.
    Line(u16),
}

pub(crate) struct Mention {
    pub subject: Subject,
    /// The name or the digits alone.
    pub range: Range,
    /// Whether it makes the variable, or heads the line.
    pub defines: bool,
}

impl Document {
    /// Where what is named at a position is made: a line, a label, or each statement that sets a variable.
    pub fn definitions(&self, position: Position) -> Vec<Range> {
        let mentions = self.mentions_like(position);
        let mut found = Vec::from_iter(mentions.iter().filter(|it| it.defines).map(|it| it.range));
        // A line whose number is implied has no mention of its own.
        if let (true, Some(&Subject::Line(target))) =
            (found.is_empty(), mentions.first().map(|it| &it.subject))
        {
            found.extend(self.landing(target).map(|line| Range::at(line.range.start)));
        }
        found
    }

    /// Every use of what is named at a position, with its definitions if they are wanted.
    pub fn references(&self, position: Position, with_definitions: bool) -> Vec<Range> {
        let mentions = self.mentions_like(position).into_iter();
        let wanted = mentions.filter(|it| with_definitions || !it.defines);
        wanted.map(|it| it.range).collect()
    }

    /// The mentions of what is named at a position. Jumps that land on one line are alike.
    pub(crate) fn mentions_like(&self, position: Position) -> Vec<Mention> {
        let mut mentions = self.mentions();
        let mut numbers = self.numbers();
        numbers.sort();
        let landing = |target| numbers.get(numbers.partition_point(|&line| line < target));
        let reached = |subject: &Subject| match *subject {
            Subject::Line(target) => Subject::Line(*landing(target).unwrap_or(&target)),
            ref other => other.clone(),
        };
        let wanted = mention_at(&mentions, position).map(|it| reached(&it.subject));
        mentions.retain(|it| Some(reached(&it.subject)) == wanted);
        mentions
    }

    /// In the order of the text.
    pub(crate) fn mentions(&self) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for (index, &token) in self.tokens.iter().enumerate() {
            match token.kind {
                Kind::Name => mentions.push(self.variable(index)),
                Kind::Label(line) => mentions.push(self.label(token.range, line)),
                Kind::LineNumber => mentions.extend(self.line_number(token.range, 0, true)),
                Kind::Directive => mentions.extend(self.directive_target(token.range)),
                Kind::Keyword(code) if JUMPS.contains(&code) => mentions.extend(self.target(index)),
                Kind::Text if self.is_evaluated(index) => {
                    mentions.extend(self.quoted_variables(token))
                }
                _ => {}
            }
        }
        let in_text = self.labels_in_text.iter();
        mentions.extend(in_text.map(|&(range, line)| self.label(range, line)));
        mentions.sort_by_key(|mention| mention.range.start);
        spell_labels_as_defined(&mut mentions);
        mentions
    }

    fn variable(&self, index: usize) -> Mention {
        let range = self.tokens[index].range;
        let name = plain(&self.text.slice(range));
        let is_subscripted = self.next(index).is_some_and(|next| self.is_bracket(next));
        let defines = match self.previous(index).map(|token| token.kind) {
            Some(Kind::Keyword(DIM)) => true,
            Some(Kind::Keyword(LET | FOR | INPUT)) => !is_subscripted,
            _ => false,
        };
        let is_array = is_subscripted && !name.ends_with('$');
        Mention {
            subject: Subject::Variable { name, is_array },
            range,
            defines,
        }
    }

    fn is_bracket(&self, token: Token) -> bool {
        token.kind == Kind::Symbol && self.text.slice(token.range).ends_with('(')
    }

    /// From `@name` or `@name:`.
    fn label(&self, range: Range, line: u16) -> Mention {
        let written = self.text.slice(range);
        let name = written[1..].trim_end_matches(':').trim_end();
        Mention {
            subject: Subject::Label(name.into(), line),
            range: text::part(range.start, &written, 1..1 + name.len()),
            defines: written.ends_with(':'),
        }
    }

    /// From the digits that start at an offset in a range.
    fn line_number(&self, range: Range, offset: usize, defines: bool) -> Option<Mention> {
        let written = self.text.slice(range);
        let mut runs = written[offset..].split(|c: char| !c.is_ascii_digit() && c != ' ');
        let digits = runs.next()?.trim_end();
        Some(Mention {
            subject: Subject::Line(plain(digits).parse().ok()?),
            range: text::part(range.start, &written, offset..offset + digits.len()),
            defines,
        })
    }

    fn directive_target(&self, range: Range) -> Option<Mention> {
        let written = self.text.slice(range);
        let rest = written.trim_start_matches(['#', '!', ' ', '\t']);
        let (name, argument) = rest.split_once([' ', '\t', '=', ':'])?;
        let argument = argument.trim_start_matches([' ', '\t', '=', ':']);
        let offset = written.len() - argument.len();
        match name.to_lowercase().as_str() {
            "binary" => self.line_number(range, offset, true),
            "autorun" | "basic-start" if argument.starts_with('@') => {
                Some(self.label(text::part(range.start, &written, offset..written.len()), 0))
            }
            "autorun" | "basic-start" => self.line_number(range, offset, false),
            _ => None,
        }
    }

    /// The line that a jump names, in `GOTO 100` or `GOTO VAL "100"`.
    pub(crate) fn target(&self, jump: usize) -> Option<Mention> {
        let is_quoted = self.next(jump)?.kind == Kind::Keyword(VAL);
        let before = jump + usize::from(is_quoted);
        let token = self
            .next(before)
            .filter(|_| self.next(before + 1).is_none())?;
        let written = self.text.slice(token.range);
        let digits = written.trim_matches(['"', '“', '”', ' ']);
        let value: f64 = plain(digits).parse().ok()?;
        let start = written.find(digits)?;
        let is_line = matches!(token.kind, Kind::Number | Kind::Text) && value <= u16::MAX.into();
        is_line.then(|| Mention {
            subject: Subject::Line(value.round() as u16),
            range: text::part(token.range.start, &written, start..start + digits.len()),
            defines: false,
        })
    }

    /// Whether a string is given straight to VAL.
    fn is_evaluated(&self, index: usize) -> bool {
        let mut before = self.tokens[..index].iter().rev();
        let function = before.find(|&&token| !self.is_bracket(token));
        function.is_some_and(|token| token.kind == Kind::Keyword(VAL))
    }

    /// The variables in `VAL "A+B"`.
    fn quoted_variables(&self, token: Token) -> Vec<Mention> {
        let written = self.text.slice(token.range);
        let is_part = |c: char| c.is_alphanumeric() || "$.@_".contains(c);
        let mut mentions = Vec::new();
        let mut start = token.range.start;
        for piece in written.split_inclusive(|c| !is_part(c)) {
            let name = piece.trim_end_matches(|c| !is_part(c)).to_ascii_uppercase();
            let range = text::part(start, piece, 0..name.len());
            let is_label = |&(label, _): &(Range, u16)| label.touches(range.start);
            if name.starts_with(|c: char| c.is_ascii_alphabetic())
                && keyword::code(&name).is_none()
                && !self.labels_in_text.iter().any(is_label)
            {
                let is_array = piece.ends_with('(') && !name.ends_with('$');
                mentions.push(Mention {
                    subject: Subject::Variable { name, is_array },
                    range,
                    defines: false,
                });
            }
            start = piece.chars().fold(start, text::step);
        }
        mentions
    }
}

/// The one that a position is in, or at an end of. A label's `@` counts as part of it.
pub(crate) fn mention_at(mentions: &[Mention], position: Position) -> Option<&Mention> {
    mentions.iter().rev().find(|mention| {
        let mut range = mention.range;
        if let Subject::Label(..) = mention.subject {
            range.start.column = range.start.column.saturating_sub(1);
        }
        range.touches(position)
    })
}

/// A label's case matters only where two differ in nothing else.
fn spell_labels_as_defined(mentions: &mut [Mention]) {
    let mut defined = HashMap::new();
    for mention in mentions.iter().filter(|mention| mention.defines) {
        if let Subject::Label(name, _) = &mention.subject {
            defined.insert((true, name.clone()), mention.subject.clone());
            (defined.entry((false, name.to_lowercase()))).or_insert(mention.subject.clone());
        }
    }
    for mention in mentions {
        if let Subject::Label(name, _) = &mention.subject
            && let Some(label) = (defined.get(&(true, name.clone())))
                .or_else(|| defined.get(&(false, name.to_lowercase())))
        {
            mention.subject = label.clone();
        }
    }
}

/// A name or a number as the ZX81 holds it.
pub(crate) fn plain(written: &str) -> String {
    let joined = written.replace("\\{0}", "").replace("\\\n", "");
    String::from_iter(joined.split_whitespace()).to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use crate::testing::{marked, with_cursor};

    #[test]
    fn definitions_are_found() {
        for (text, expected) in [
            ("1 GOTO ‸9\n9 CLS", "1 GOTO 9\n‹9› CLS"),
            ("1 GOSUB VAL \"5‸\"\n9 CLS", "1 GOSUB VAL \"5\"\n‹9› CLS"),
            ("GOTO ‸20\nCLS", "GOTO 20\n‹›CLS"),
            ("GOTO ‸@End\n@end: CLS", "GOTO @End\n@‹end›: CLS"),
            ("#!autorun @‸a\n@a: CLS", "#!autorun @a\n@‹a›: CLS"),
            ("1 FOR I=1 TO 2\n2 NEXT ‸i", "1 FOR ‹I›=1 TO 2\n2 NEXT i"),
            (
                "1 DIM A(1)\n2 LET A=1\n3 LET ‸A(1)=A",
                "1 DIM ‹A›(1)\n2 LET A=1\n3 LET A(1)=A",
            ),
            ("1 GOTO ‸9*2\n9 CLS", "1 GOTO 9*2\n9 CLS"),
        ] {
            let (document, cursor) = with_cursor(text);
            assert_eq!(marked(&document, &document.definitions(cursor)), expected);
        }
    }

    #[test]
    fn references_are_found() {
        for (text, expected) in [
            (
                "#!autorun 5\n1 RUN 4\n‸5 GOTO 5\n6 GOTO 6",
                "#!autorun ‹5›\n1 RUN ‹4›\n5 GOTO ‹5›\n6 GOTO 6",
            ),
            (
                "1 INPUT ‸A$\n2 PRINT A;a$(1);\"A$\";VAL \"LEN A$\"",
                "1 INPUT A$\n2 PRINT A;‹a$›(1);\"A$\";VAL \"LEN ‹A$›\"",
            ),
            (
                "@‸a: GOTO VAL \"@a\"\nREM @a",
                "@a: GOTO VAL \"@‹a›\"\nREM @‹a›",
            ),
        ] {
            let (document, cursor) = with_cursor(text);
            assert_eq!(
                marked(&document, &document.references(cursor, false)),
                expected
            );
        }
    }
}
