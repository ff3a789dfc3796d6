//! Turns letters, as anyone would type them, into the ZX81's codes.
//!
//! Unlike the tokeniser, this must make sense of half a line, and of a faulty one that is yet to be
//! mended, so it goes by words and not by grammar.

use zx81_basic::charset::{self, QUOTE, QUOTE_IMAGE, SPACE};
use zx81_basic::keyword::{self, *};

use super::legends::keyword_on;

/// What follows the text.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// More text, perhaps.
    Open,
    /// A key that is not text.
    Key,
    Enter,
}

pub struct Spelt {
    /// The whole line so far.
    pub codes: Vec<u8>,
    /// The letters that the last code only guesses at, if it does.
    pub guessed_from: Option<String>,
}

/// Reads `text`, which is in capitals, after the codes of `before`. A name that `program` sets is no keyword.
pub fn spell(before: &[u8], text: &str, ending: Ending, program: &[u8]) -> Spelt {
    let mut speller = Speller {
        codes: before.to_vec(),
        fixed: before.len(),
        rest: text,
        spellings: keyword::spellings(),
        ending,
        program,
        guessed_from: None,
    };
    while let Some(next) = speller.rest.chars().next() {
        match Place::after(&speller.codes) {
            Place::Statement if next.is_ascii_alphabetic() => speller.statement(next),
            Place::Text if speller.skip("\"\"") => speller.codes.push(QUOTE_IMAGE),
            Place::Text | Place::Remark => speller.copy(next.len_utf8()),
            Place::Expression if next.is_ascii_alphabetic() => speller.word(),
            _ => speller.symbol(next),
        }
    }
    if ending != Ending::Open && Place::after(&speller.codes) == Place::Expression {
        speller.drop_space();
    }
    Spelt {
        codes: speller.codes,
        guessed_from: speller.guessed_from,
    }
}

#[derive(PartialEq)]
enum Place {
    Statement,
    Expression,
    Text,
    Remark,
}

impl Place {
    fn after(codes: &[u8]) -> Self {
        // The cursor is K until there is a letter or a keyword, and again after THEN.
        let last_word = codes
            .iter()
            .rfind(|&&code| Some(code) >= charset::code('A'));
        if last_word.is_none_or(|&code| code == THEN) {
            return Self::Statement;
        }
        (codes.iter()).fold(Self::Expression, |place, &code| match (place, code) {
            (Self::Expression, REM) => Self::Remark,
            (Self::Expression, QUOTE) => Self::Text,
            (Self::Text, QUOTE) => Self::Expression,
            (place, _) => place,
        })
    }
}

struct Speller<'a> {
    codes: Vec<u8>,
    /// How many of the codes were there already.
    fixed: usize,
    rest: &'a str,
    spellings: Vec<(&'static str, u8)>,
    ending: Ending,
    program: &'a [u8],
    guessed_from: Option<String>,
}

impl Speller<'_> {
    /// A keyword that is spelt out, or begun, or else the one that is on the first letter's key.
    fn statement(&mut self, letter: char) {
        let rest = self.rest;
        let on_key = keyword_on(letter);
        let statements = || (self.spellings.iter()).filter(|(_, code)| STATEMENTS.contains(code));
        let whole = statements().find(|(word, _)| rest.starts_with(word));
        let begun = statements()
            .filter(|(word, _)| {
                self.ending == Ending::Open && rest.len() > 1 && word.starts_with(rest)
            })
            .min_by_key(|&&(word, code)| (Some(code) != on_key, word.len()));
        match (
            whole.filter(|_| !self.is_input_f()).copied(),
            begun.copied(),
        ) {
            (Some((word, code)), _) => {
                self.keyword(code, word.len());
                self.skip(" ");
            }
            (None, Some((_, code))) => {
                self.guessed_from = Some(rest.into());
                self.keyword(code, rest.len());
            }
            (None, None) => self.keyword(on_key.unwrap_or(SPACE), 1),
        }
    }

    /// `IF$` is I for INPUT and then F$, once it is plain that no THEN will come.
    fn is_input_f(&self) -> bool {
        let is_condition = self.rest.contains([' ', '=', '<', '>']) || self.rest.contains("THEN");
        self.ending == Ending::Enter && self.rest.starts_with("IF") && !is_condition
    }

    /// A keyword, or else a name.
    fn word(&mut self) {
        let after = self
            .rest
            .trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let word = &self.rest[..self.rest.len() - after.strip_prefix('$').unwrap_or(after).len()];
        let found = (self.spellings.iter()).find(|&&(spelling, code)| {
            (word.strip_prefix(spelling)).is_some_and(|tail| self.may_stand(code, tail))
        });
        match found.copied().filter(|_| !self.is_variable(word)) {
            Some((spelling, code)) => self.keyword(code, spelling.len()),
            None => self.copy(word.len()),
        }
    }

    /// Whether a keyword can come next, with `tail` joined on to it.
    fn may_stand(&self, code: u8, tail: &str) -> bool {
        let previous = self.codes.iter().copied().rfind(|&code| code != SPACE);
        let glyph = previous.map_or(' ', charset::glyph);
        // A name may go on after a space, as MY TOTAL does, but not after a number or a bracket.
        let follows_value =
            matches!(glyph, '0'..='9' | ')' | '"' | '$') || matches!(previous, Some(RND..=PI));
        let is_argument =
            tail.chars().all(|c| c.is_ascii_digit()) || tail.len() == 2 && tail.ends_with('$');
        match code {
            _ if matches!(previous, Some(LET | INPUT | FOR | NEXT | DIM)) => false,
            _ if STATEMENTS.contains(&code) => false,
            THEN if glyph.is_ascii_alphabetic() => true,
            RND..=PI => tail.is_empty(),
            _ => is_argument || INFIX.contains(&code) && follows_value,
        }
    }

    /// Whether the program or this line sets a variable of that name.
    fn is_variable(&self, word: &str) -> bool {
        let name = charset::encode(word).unwrap_or_default();
        let is_set = |codes: &[u8]| {
            codes
                .split(|code| matches!(*code, LET | INPUT))
                .skip(1)
                .any(|target| {
                    let after = target.strip_prefix(&name[..]).and_then(<[u8]>::first);
                    after.is_some_and(|&code| !is_alphanumeric(code))
                })
        };
        is_set(self.program) || is_set(&self.codes)
    }

    fn symbol(&mut self, next: char) {
        let is_pair = |word: &str| word.len() == 2 && self.rest.starts_with(word);
        if let Some(&(word, code)) = self.spellings.iter().find(|(word, _)| is_pair(word)) {
            self.keyword(code, word.len());
        } else if next == ' ' && !self.is_in_name() {
            self.skip(" ");
        } else {
            if !next.is_ascii_digit() {
                self.drop_space();
            }
            self.copy(next.len_utf8());
        }
    }

    /// Only there is a space stored: the ZX81 spaces keywords itself, and has no memory to spare.
    fn is_in_name(&self) -> bool {
        let mut word = self
            .codes
            .iter()
            .rev()
            .take_while(|&&code| is_alphanumeric(code));
        word.any(|&code| charset::glyph(code).is_ascii_alphabetic())
    }

    fn drop_space(&mut self) {
        if self.codes[self.fixed..].ends_with(&[SPACE]) {
            self.codes.pop();
        }
    }

    fn keyword(&mut self, code: u8, length: usize) {
        self.drop_space();
        self.codes.push(code);
        self.rest = &self.rest[length..];
    }

    fn copy(&mut self, length: usize) {
        let (text, rest) = self.rest.split_at(length);
        self.codes.extend(text.chars().filter_map(charset::code));
        self.rest = rest;
    }

    fn skip(&mut self, text: &str) -> bool {
        let rest = self.rest.strip_prefix(text);
        rest.inspect(|&rest| self.rest = rest).is_some()
    }
}

/// Whether a code is a plain letter or digit.
pub fn is_alphanumeric(code: u8) -> bool {
    let glyph = charset::glyph(code);
    glyph.is_ascii_alphanumeric() && charset::code(glyph) == Some(code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::edit_line::without_hidden_numbers;

    /// What the tokeniser makes of a statement.
    fn codes(statement: &str) -> Vec<u8> {
        let listing = format!("1 {statement}\n2 LET LN=0");
        let image = zx81_basic::tokenise(&listing, &Default::default())
            .unwrap()
            .image;
        without_hidden_numbers(image.lines().next().unwrap().text)
    }

    fn entered(text: &str) -> Vec<u8> {
        spell(&[], &text.to_uppercase(), Ending::Enter, &codes("LET LN=1")).codes
    }

    #[test]
    fn every_keyword_can_be_spelt() {
        let statements = [
            "if inkey$<>\"\" and not rnd>=pi or 1<=2**3 then go to 10",
            "for i = 1 to 9 step 2",
            "print at 1,2;tab 3;chr$ code str$ len a$( to 2);val \"1\";peek usr 0",
            "lprint sin cos tan asn acs atn ln1+exp int sqr sgn abs 1e5",
            "rem  print \"it\" ",
            "print \"say \"\"to\"\"\";\"\";\"\"\"\"",
            "let total=score+interest*note-pin/order+ln",
            "if a then if b then input at",
            "fori=1to9step2",
            "print at1,2;lena$;chr$38",
            "dim a$(2)",
            "next i",
            "gosub 1",
            "load \"\"",
            "save \"a\"",
            "pause 1",
            "poke 1,1",
            "plot 1,1",
            "unplot 1,1",
            "llist",
            "list",
            "stop",
            "slow",
            "fast",
            "new",
            "scroll",
            "cont",
            "run",
            "rand",
            "cls",
            "clear",
            "return",
            "copy",
        ];
        let mut unseen: Vec<u8> = (0..=255).filter(|&code| word(code).is_some()).collect();
        for statement in statements {
            assert_eq!(entered(statement), codes(statement), "{statement}");
            unseen.retain(|code| !codes(statement).contains(code));
        }
        assert_eq!(charset::decode(&unseen), "");
    }

    #[test]
    fn the_zx81s_own_keys_give_the_same_line() {
        for (typed, meant) in [
            ("p\"hello\"", "print \"hello\""),
            ("r", "run"),
            ("pa", "print a"),
            ("pr", "print r"),
            ("ne", "next e"),
            ("llives=3", "let lives=3"),
            ("if$", "input f$"),
            ("if", "input f"),
            ("un>3 theng10", "if n>3 then goto 10"),
            ("ua thenpinkey$", "if a then print inkey$"),
            ("fi=1 to 9", "for i=1 to 9"),
            ("eto be", "rem to be"),
        ] {
            assert_eq!(entered(typed), codes(meant), "{typed}");
        }
    }

    #[test]
    fn a_half_typed_keyword_shows_whole_and_never_as_print_rint() {
        let shown = |text: &str| {
            let parts =
                (1..=text.len()).map(|end| spell(&[], &text[..end], Ending::Open, &[]).codes);
            Vec::from_iter(parts.map(|codes| charset::decode(&codes))).join("|")
        };
        assert_eq!(shown("PRINT"), "PRINT|PRINT|PRINT|PRINT|PRINT");
        assert_eq!(shown("POKE"), "PRINT|POKE|POKE|POKE");
        assert_eq!(shown("PA$"), "PRINT|PAUSE|PRINTA$");
        assert_eq!(shown("UA OR"), "IF|IFA|IFA |IFA O|IFAOR");
    }
}
