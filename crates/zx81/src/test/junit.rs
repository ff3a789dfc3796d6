//! Results as JUnit XML.

use super::{Case, Verdict};

pub fn xml(cases: &[Case]) -> String {
    let count =
        |wanted: fn(&Verdict) -> bool| cases.iter().filter(|case| wanted(&case.verdict)).count();
    let totals = format!(
        r#"name="zx81" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3}""#,
        cases.len(),
        count(|verdict| matches!(verdict, Verdict::Failed { .. })),
        count(|verdict| matches!(verdict, Verdict::Broken(_))),
        count(|verdict| matches!(verdict, Verdict::Skipped)),
        cases
            .iter()
            .map(|case| case.took.as_secs_f64())
            .sum::<f64>(),
    );
    let cases: String = cases.iter().map(test_case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn test_case(case: &Case) -> String {
    let problem = |tag, summary, details| {
        format!(
            "<{tag} message=\"{}\">{}</{tag}>",
            escape(summary),
            escape(details)
        )
    };
    let mut body = match &case.verdict {
        Verdict::Passed => String::new(),
        Verdict::Failed { summary, details } => problem("failure", summary, details),
        Verdict::Broken(error) => problem("error", error, error),
        Verdict::Skipped => "<skipped/>".into(),
    };
    if !case.remarks.is_empty() {
        body += &format!(
            "<system-out>{}</system-out>",
            escape(&case.remarks.join("\n"))
        );
    }
    let (name, time) = (escape(&case.name), case.took.as_secs_f64());
    format!(
        "    <testcase name=\"{name}\" classname=\"zxtest\" time=\"{time:.3}\">{body}</testcase>\n"
    )
}

/// XML has no way at all to write most control characters, so they become U+FFFD.
fn escape(text: &str) -> String {
    let escaped = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    escaped.replace(
        |c| matches!(c, '\0'..='\x08' | '\x0B'..='\x1F' | '\u{FFFE}' | '\u{FFFF}'),
        "\u{FFFD}",
    )
}
