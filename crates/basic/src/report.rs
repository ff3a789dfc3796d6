//! The ZX81's report codes in words.

/// What the code before the stroke in a report such as `2/10` means.
pub fn report_meaning(code: char) -> &'static str {
    match code {
        '0' => "the program finished",
        '1' => "NEXT with a variable that no FOR set up",
        '2' => "a variable that does not exist",
        '3' => "a subscript out of range",
        '4' => "not enough memory",
        '5' => "no more room on the screen",
        '6' => "a number too big",
        '7' => "RETURN without GOSUB",
        '8' => "INPUT outside a program",
        '9' => "a STOP statement",
        'A' => "a function given a value that it cannot take",
        'B' => "a whole number out of range",
        'C' => "VAL of text that is not an expression",
        'D' => "stopped by BREAK, the space bar",
        'F' => "SAVE with an empty name",
        _ => "a report of the program's own",
    }
}
