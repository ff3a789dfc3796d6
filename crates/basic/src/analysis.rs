//! A listing as an editor sees it. This serves `zx81-language`, and may change in any release.

use std::io;
use std::ops::Range;

use crate::check;
use crate::diagnostic::{Diagnostic, Report};
pub use crate::diagnostic::{Place, Remedy};
use crate::image::Image;
use crate::token::{self, tokens};
use crate::tokenise::{self, Encoded, Options, Statement};

/// What a stretch of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The number before a statement.
    LineNumber,
    /// A keyword, with its code.
    Keyword(u8),
    /// A variable.
    Name,
    /// A number.
    Number,
    /// A string, with its quotes.
    Text,
    /// What follows REM.
    Remark,
    /// An operator, a bracket or a separator.
    Symbol,
    /// `@name`, where it is defined or used, with the number of its line.
    Label(u16),
    /// A line that starts with `#`, or a title.
    Comment,
    /// A line that starts with `#!`.
    Directive,
}

/// A stretch of text of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// What it is.
    pub kind: Kind,
    /// Where it is.
    pub range: Range<Place>,
}

/// A BASIC line, and the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenLine {
    /// Its number, written or implied.
    pub number: u16,
    /// Its text, with any lines that continue it.
    pub range: Range<Place>,
}

/// All that could be read of a listing, whatever its errors.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The program, where a faulty line stops at its fault. `None` if it has no lines, or is too large.
    pub image: Option<Image>,
    /// The lines of the program, in its order. A line that another replaced is not here.
    pub lines: Vec<WrittenLine>,
    /// The tokens, in the order of the text.
    pub spans: Vec<Span>,
    /// Where labels stand inside strings and REMs, with the numbers of their lines.
    pub labels_in_text: Vec<(Range<Place>, u16)>,
    /// Why the listing cannot be run.
    pub errors: Vec<Diagnostic>,
    /// Places where the result may not be what was meant.
    pub warnings: Vec<Diagnostic>,
    /// What [`check`](crate::check()) finds. A faulty line would mislead it, so there are none beside errors.
    pub findings: Vec<Diagnostic>,
}

/// Reads a listing as [`tokenise_with`](crate::tokenise_with) does.
pub fn analyse(
    text: &str,
    options: &Options,
    mut files: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Analysis {
    let read = tokenise::read(text, options, &mut files);
    let written = |index: usize| (&read.source.statements[index], read.encoded[index].as_ref());

    let mut spans = read.source.spans.clone();
    for (statement, encoded) in (0..read.encoded.len()).map(written) {
        spans.extend(encoded.into_iter().flat_map(|it| spans_of(statement, it)));
    }
    spans.sort_by_key(|span| span.range.start);

    let mut findings = Report::default();
    let sound = read.image.as_ref().filter(|_| read.errors.is_empty());
    for slip in sound.map(check::slips).unwrap_or_default() {
        // A binary, or a line among the bytes of #!after-lines, has no text.
        if let Some(&Some(index)) = read.origins.get(slip.index)
            && let (statement, Some(encoded)) = written(index)
        {
            let range = statement.line.range(encoded.text_of(statement, slip.codes));
            findings.push(Diagnostic::new(range, slip.message).with(slip.remedy));
        }
    }

    let lines = read.statements().map(|statement| WrittenLine {
        number: statement.number,
        range: statement.line.whole(),
    });
    let labels_in_text = (read.encoded.iter().flatten()).flat_map(|it| it.labels_in_text.clone());
    Analysis {
        lines: lines.collect(),
        labels_in_text: labels_in_text.collect(),
        image: read.image,
        spans,
        errors: read.errors.full(),
        warnings: read.warnings.full(),
        findings: findings.full(),
    }
}

fn spans_of(statement: &Statement, encoded: &Encoded) -> impl Iterator<Item = Span> {
    tokens(&encoded.codes).map(|token| {
        let text = encoded.text_of(statement, token.range);
        let kind = match token.kind {
            token::Kind::Number(Some(line)) if statement.line.characters[text.start] == '@' => {
                Kind::Label(line.to_f64() as u16)
            }
            token::Kind::Keyword(code) => Kind::Keyword(code),
            token::Kind::Name => Kind::Name,
            token::Kind::Number(_) => Kind::Number,
            token::Kind::Text => Kind::Text,
            token::Kind::Remark => Kind::Remark,
            token::Kind::Space | token::Kind::Symbol => Kind::Symbol,
        };
        let range = statement.line.range(text);
        Span { kind, range }
    })
}
