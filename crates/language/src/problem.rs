//! Errors, warnings and findings, with the edits that would mend them.

use serde::Serialize;
use zx81_basic::Diagnostic;
use zx81_basic::analysis::{Analysis, Remedy};

use crate::document::Document;
use crate::text::{Edit, Range, Text};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// The listing cannot be run.
    Error,
    /// The text may not be read as it was meant.
    Warning,
    /// `zx81 check` takes it for a slip.
    Finding,
}

/// Something wrong with a stretch of the text, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs)]
pub struct Problem {
    pub range: Range,
    pub severity: Severity,
    pub message: String,
    pub fix: Option<Fix>,
}

/// A change to offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// In order, and apart.
    pub edits: Vec<Edit>,
}

impl Document {
    /// Errors, then warnings, then findings: up to 200 of each. A text with nothing in it yet has none.
    pub fn problems(&self) -> &[Problem] {
        let is_blank = self.text.edited(&[]).trim().is_empty();
        if is_blank { &[] } else { &self.problems }
    }
}

pub(crate) fn all(analysis: &Analysis, text: &Text) -> Vec<Problem> {
    let kinds = [
        (Severity::Error, &analysis.errors),
        (Severity::Warning, &analysis.warnings),
        (Severity::Finding, &analysis.findings),
    ];
    let problems = kinds.into_iter().flat_map(|(severity, diagnostics)| {
        diagnostics.iter().map(move |diagnostic| {
            let range = text.range(&diagnostic.range());
            Problem {
                range,
                severity,
                message: without_line(diagnostic).into(),
                fix: diagnostic.remedy.as_ref().map(|remedy| fix(remedy, range)),
            }
        })
    });
    problems.collect()
}

/// An editor shows the line beside the message.
fn without_line(diagnostic: &Diagnostic) -> &str {
    let rest = (diagnostic.message.strip_prefix("line ")).and_then(|rest| rest.split_once(": "));
    rest.map_or(&diagnostic.message, |(_, rest)| rest)
}

fn fix(remedy: &Remedy, fault: Range) -> Fix {
    let (verb, range, text) = match remedy {
        Remedy::Before(text) => ("Insert", Range::at(fault.start), *text),
        Remedy::After(text) => ("Insert", Range::at(fault.end), *text),
        Remedy::Instead(text) => ("Change to", fault, text.as_str()),
    };
    Fix {
        title: format!("{verb} {}", text.trim()),
        edits: vec![Edit {
            range,
            text: text.into(),
        }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fix_leaves_a_listing_with_no_problem() {
        for (faulty, title, mended) in [
            ("1 a=1", "Insert LET", "1 LET a=1"),
            (
                "1 DIM A(1)\n2 A(1)=1",
                "Insert LET",
                "1 DIM A(1)\n2 LET A(1)=1",
            ),
            ("1 IF RND THEN 1", "Insert GOTO", "1 IF RND THEN GOTO 1"),
            ("1 IF RND>1 STOP", "Insert THEN", "1 IF RND>1 THEN STOP"),
            ("1 PRINT \"🮏A", "Insert \"", "1 PRINT \"🮏A\""),
            ("1 PRINT (1", "Insert )", "1 PRINT (1)"),
            ("1 PRINT \"A\" 1", "Insert ;", "1 PRINT \"A\" ;1"),
            ("1 pirnt 1", "Change to PRINT", "1 PRINT 1"),
            ("1 END", "Change to STOP", "1 STOP"),
            ("1 GOTO 5\n9 CLS", "Change to GOTO 9", "1 GOTO 9\n9 CLS"),
        ] {
            let document = Document::new(faulty);
            let fix = document.problems()[0].fix.clone().expect(faulty);
            assert_eq!(
                (&*fix.title, &*document.text.edited(&fix.edits)),
                (title, mended)
            );
            assert_eq!(Document::new(mended).problems(), []);
        }
    }

    #[test]
    fn problems_mark_the_text_at_fault() {
        for (text, severity, marked, message) in [
            (
                "1 LET A=\"B\"",
                Severity::Error,
                "\"B\"",
                "expected a number",
            ),
            ("1 PRINT \"A!\"", Severity::Warning, "!", "the ZX81 has no"),
            ("1 PRINT 1;B", Severity::Finding, "B", "B is used"),
            ("1 PRINT AT 20+2,0;", Severity::Finding, "20+2", "AT's row"),
        ] {
            let document = Document::new(text);
            let problem = &document.problems()[0];
            assert_eq!(
                (problem.severity, &*document.text.slice(problem.range)),
                (severity, marked)
            );
            assert!(problem.message.starts_with(message), "{}", problem.message);
        }
    }

    #[test]
    fn a_new_file_is_not_scolded() {
        assert_eq!(Document::new(" \n").problems(), []);
    }
}
