//! What `zx81 test` says at the end.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Case, Verdict};

const MOST_BROKEN_SHOWN: usize = 10;

/// Bad input is an error, where a failed expectation is only a result.
pub fn refuse_broken(cases: &[Case]) -> Result<()> {
    let mut errors = cases.iter().filter_map(|case| match &case.verdict {
        Verdict::Broken(error) => Some(error.clone()),
        _ => None,
    });
    let mut shown: Vec<String> = errors.by_ref().take(MOST_BROKEN_SHOWN).collect();
    if let rest @ 1.. = errors.count() {
        shown.push(format!("and {rest} more scripts cannot be run"));
    }
    ensure!(shown.is_empty(), "{}", shown.join("\n"));
    Ok(())
}

pub fn summary(cases: &[Case], took: Duration) -> String {
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|case| Some((&case.name, case.details()?)))
        .collect();
    let mut text = String::new();
    if !failures.is_empty() {
        text += "\nfailures:\n";
        text.extend(
            failures
                .iter()
                .map(|(name, details)| format!("\n---- {name} ----\n{}\n", details.trim_end())),
        );
        text += "\nfailures:\n";
        text.extend(failures.iter().map(|(name, _)| format!("    {name}\n")));
    }
    let (failed, word) = (
        failures.len(),
        if failures.is_empty() { "ok" } else { "FAILED" },
    );
    let passed = cases.len() - failed;
    text + &format!(
        "\ntest result: {word}. {passed} passed; {failed} failed; finished in {:.2}s\n\n",
        took.as_secs_f64()
    )
}
