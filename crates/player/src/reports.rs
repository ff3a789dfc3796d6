//! The ZX81's report codes in words.

use zx81_headless::Report;

/// `None` for `0/0`, which only says that a typed command is done.
pub fn explain(report: Report) -> Option<String> {
    let meaning = match report.code {
        '0' if report.line == 0 => return None,
        '0' => "the program finished",
        '1' => "NEXT with a variable that no FOR set up",
        '2' => "a variable that does not exist",
        '3' => "a subscript out of range",
        '4' => "not enough memory",
        '5' => "no more room on the screen (C, CONT, goes on)",
        '6' => "a number too big",
        '7' => "RETURN without GOSUB",
        '8' => "INPUT outside a program",
        '9' => "a STOP statement",
        'A' => "a function given a value that it cannot take",
        'B' => "a whole number out of range",
        'C' => "VAL of text that is not an expression",
        'D' => "stopped by BREAK, the space bar (C, CONT, goes on)",
        'F' => "SAVE with an empty name",
        _ => "a report of the program's own",
    };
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
