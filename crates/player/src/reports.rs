//! The ZX81's report codes in words.

use zx81_headless::Report;

/// `None` for `0/0`, which only says that a typed command is done.
pub fn explain(report: Report) -> Option<String> {
    let advice = match report.code {
        '0' if report.line == 0 => return None,
        '5' | 'D' => " (C, CONT, goes on)",
        _ => "",
    };
    let meaning = format!("{}{advice}", report.meaning());
    Some(match report.line {
        0 => format!("{report}: {meaning}"),
        line => format!("{report}: {meaning}, at line {line}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running;
    use zx81_headless::Time;

    #[test]
    fn a_report_is_put_in_words() {
        let mut zx81 = running("1020 PRINT X");
        zx81.run(Time::seconds(1.0));
        assert_eq!(
            zx81.report().and_then(explain).unwrap(),
            "2/1020: a variable that does not exist, at line 1020"
        );
    }
}
