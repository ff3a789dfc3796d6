//! A sentence or two on each keyword and directive.

/// How a word is used, and what it does.
pub(crate) struct Help {
    pub usage: &'static str,
    pub text: &'static str,
}

pub(crate) fn keyword(word: &str) -> Option<Help> {
    let &(usage, text) = (KEYWORDS.iter()).find(|(usage, _)| {
        // An infix word comes second, after a name in lower case.
        usage
            .split(' ')
            .find(|part| !part.starts_with(char::is_lowercase))
            == Some(word)
    })?;
    Some(Help { usage, text })
}

#[rustfmt::skip]
const KEYWORDS: [(&str, &str); 65] = [
    ("ABS x", "The size of x, without its sign."),
    ("ACS x", "The angle in radians whose cosine is x, which must be from -1 to 1."),
    ("a AND b", "Gives a if b is not 0. Otherwise it gives 0, or \"\" if a is a string."),
    ("ASN x", "The angle in radians whose sine is x, which must be from -1 to 1."),
    ("AT row,column", "In PRINT, moves to a row from 0 to 21 and a column from 0 to 31, counted from the top left."),
    ("ATN x", "The angle in radians whose tangent is x."),
    ("CHR$ code", "The character with a code from 0 to 255. The codes are not ASCII: A is 38, and 128 more is its inverse."),
    ("CLEAR", "Deletes all variables."),
    ("CLS", "Clears the screen."),
    ("CODE text$", "The code of the first character, or 0 for an empty string."),
    ("CONT", "Goes on from where the program last stopped."),
    ("COPY", "Copies the screen to the printer."),
    ("COS x", "The cosine of x radians."),
    ("DIM A(size,...)", "Makes an array of zeros, with a name of one letter. Subscripts start at 1. In DIM A$(count,length), every string has that length."),
    ("EXP x", "e to the power x."),
    ("FAST", "Runs about four times as fast, with a picture only during PAUSE and INPUT."),
    ("FOR I=first TO last STEP step", "Repeats the lines up to NEXT I. The counter has a name of one letter, and STEP may be left out."),
    ("GOSUB line", "Goes to a line, and comes back at the next RETURN. The line may be any expression."),
    ("GOTO line", "Goes to a line, or to the next one if it is missing. The line may be any expression."),
    ("IF condition THEN statement", "Does the statement unless the condition is 0. There is no ELSE, and a jump needs its GOTO."),
    ("INKEY$", "The key that is down now, or \"\" if there is none. It does not wait."),
    ("INPUT variable", "Waits for a value to be typed. It takes no prompt: PRINT one first."),
    ("INT x", "x rounded down, so INT -1.5 is -2."),
    ("LEN text$", "The number of characters."),
    ("LET variable=value", "Sets a variable. A number may have a long name; a string has one letter and $."),
    ("LIST line", "Shows the program from a line, or from the start."),
    ("LLIST line", "Lists the program on the printer, from a line or from the start."),
    ("LN x", "The natural logarithm of x, which must be more than 0."),
    ("LOAD name$", "Loads a program and its variables from tape. \"\" takes the next one."),
    ("LPRINT items", "As PRINT, on the printer."),
    ("NEW", "Deletes the program and its variables."),
    ("NEXT I", "Adds the step to the counter, and goes round the loop again unless that passes the limit."),
    ("NOT x", "1 if x is 0, and otherwise 0."),
    ("a OR b", "Gives 1 if b is not 0, and otherwise a."),
    ("PAUSE frames", "Waits for that many frames, 50 to a second, or for a key. Over 32767 it waits for a key alone."),
    ("PEEK address", "The byte at an address from 0 to 65535."),
    ("PI", "3.1415927. It takes one byte, where a number in digits takes seven or more."),
    ("PLOT x,y", "Blacks a quarter of a character. x is 0 to 63 and y is 0 to 43, from the bottom left."),
    ("POKE address,byte", "Writes a byte to memory."),
    ("PRINT items", "Shows numbers and strings. ; joins items, a comma goes to the next half of the screen, and AT and TAB move. A full screen stops the program."),
    ("RAND seed", "Sets where RND's sequence starts. With no seed, or 0, it uses the count of frames."),
    ("REM text", "Does nothing. It holds a note, or machine code."),
    ("RETURN", "Goes back to the line after the last GOSUB."),
    ("RND", "A random number from 0 up to, but not including, 1. INT (RND*6)+1 throws a die."),
    ("RUN line", "Deletes all variables, and starts at a line or at the first."),
    ("SAVE name$", "Saves the program and its variables. Saved from a line, it starts itself at the next when loaded."),
    ("SCROLL", "Moves the screen up a row, and puts the PRINT position on the last."),
    ("SGN x", "-1, 0 or 1, as x is negative, zero or positive."),
    ("SIN x", "The sine of x radians."),
    ("SLOW", "Keeps the picture on while the program runs."),
    ("SQR x", "The square root of x, which must be 0 or more."),
    ("STEP step", "In FOR, what NEXT adds to the counter. Without it, that is 1."),
    ("STOP", "Stops with report 9. CONT goes on from the next line."),
    ("STR$ x", "A number as the text that PRINT would show."),
    ("TAB column", "In PRINT, moves to a column, on the next row if it is already past it."),
    ("TAN x", "The tangent of x radians."),
    ("THEN statement", "What IF does when its condition is not 0."),
    ("first TO last", "The limits of a FOR loop, or of a slice such as A$(2 TO 4). A slice may leave out either."),
    ("UNPLOT x,y", "Whitens a quarter of a character. x is 0 to 63 and y is 0 to 43, from the bottom left."),
    ("USR address", "Calls machine code, and gives what it leaves in BC. A REM in the first line starts at 16514."),
    ("VAL text$", "Works out a string as an expression. VAL \"100\" takes three bytes less than 100."),
    ("a ** b", "a to the power b. a must not be negative."),
    ("a <= b", "1 if a is at most b, and otherwise 0."),
    ("a >= b", "1 if a is at least b, and otherwise 0."),
    ("a <> b", "1 if a differs from b, and otherwise 0."),
];

/// Each name, what follows it, and what it does.
#[rustfmt::skip]
pub(crate) const DIRECTIVES: [(&str, &str, &str); 8] = [
    ("after-lines", "HEX", "Bytes after the last line that are not lines."),
    ("as-written", "", "Lines stay in the order written, repeats included."),
    ("autorun", "[LINE]", "The program starts itself, at the first line or at this line or @label."),
    ("binary", "LINE FILE", "That line is a REM of the file's bytes. In the first line they start at 16514."),
    ("dialect", "NAME", "How strings write inverse and graphics: zxtext2p, eightyone, zmakebas, bastop, p2txt or zxtoken."),
    ("display", "collapsed|full", "The display file. By default it is collapsed only if the program then loads in 1K."),
    ("fast", "", "The program loads in FAST mode."),
    ("variables", "HEX", "Saved variables."),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::keys_of;

    #[test]
    fn every_keyword_has_help_and_keys() {
        for word in (0..=255).filter_map(zx81_basic::keyword::word) {
            assert!(keyword(word).is_some() && keys_of(word).is_some(), "{word}");
        }
    }
}
