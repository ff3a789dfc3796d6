//! Takes one line of a script apart.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::command::Relation;
use crate::error::suggestion;

/// The error is a message for the script's author.
pub type Parsed<T> = Result<T, String>;

/// Word processors curl quotes.
const QUOTES: [char; 3] = ['"', '“', '”'];
const SIGNS: [char; 3] = ['=', '<', '>'];

/// The words that would have been taken where a line ended.
pub type Offers = RefCell<BTreeSet<String>>;

/// What is left of a line, and where to note the offers if an editor wants them.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a str, Option<&'a Offers>);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut words = Self(line, None);
        words.skip(0);
        words
    }

    pub fn listening(line: &'a str, offers: &'a Offers) -> Self {
        let mut words = Self(line, Some(offers));
        words.skip(0);
        words
    }

    /// Says what could come next. It is only worked out for an editor, at the end of the line.
    pub fn offer<I: IntoIterator<Item: ToString>>(self, words: impl FnOnce() -> I) {
        if let Some(offers) = self.1.filter(|_| self.is_empty()) {
            (offers.borrow_mut()).extend(words().into_iter().map(|word| word.to_string()));
        }
    }

    /// Drops `length` bytes, and any space or comment after them.
    fn skip(&mut self, length: usize) {
        self.0 = self.0[length..].trim_start();
        if self.0.starts_with('#') {
            *self = Self("", None);
        }
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn is_quoted(self) -> bool {
        self.0.starts_with(QUOTES)
    }

    /// The message for when `what` should come next and does not.
    pub fn wanted(self, what: &str) -> String {
        match self.0.split_whitespace().next() {
            Some(found) => format!("expected {what}, found `{found:.40}`"),
            None => format!("expected {what} at the end of the line"),
        }
    }

    /// The longest run of characters that `belongs` accepts.
    pub fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let length = self
            .0
            .find(|c| c == '#' || !belongs(c))
            .unwrap_or(self.0.len());
        let taken = &self.0[..length];
        self.skip(length);
        taken
    }

    /// The next word, which a space, comma, quote or sign ends.
    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let before = *self;
        match self.take_while(|c| {
            !c.is_whitespace() && c != ',' && !QUOTES.contains(&c) && !SIGNS.contains(&c)
        }) {
            "" => Err(before.wanted(what)),
            word => Ok(word),
        }
    }

    /// The next word, as `read` understands it.
    pub fn value<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        let before = *self;
        read(self.word(what)?).ok_or_else(|| before.wanted(what))
    }

    /// Everything up to a sign.
    pub fn left_side(&mut self) -> &'a str {
        self.take_while(|c| !SIGNS.contains(&c)).trim_end()
    }

    /// Whichever of `choices` comes next, in either case.
    pub fn choice(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        self.offer(|| choices);
        let list = || format!("{what} ({})", choices.join(", "));
        let word = self.word(&list())?;
        let found = choices
            .iter()
            .find(|choice| choice.eq_ignore_ascii_case(word));
        found
            .copied()
            .ok_or_else(|| match suggestion(word, choices.iter().copied()) {
                hint if hint.is_empty() => format!("expected {}, found `{word:.40}`", list()),
                hint => format!("`{word}` is not {what}{hint}"),
            })
    }

    pub fn keyword(&mut self, keyword: &'static str) -> Parsed<()> {
        let before = *self;
        self.accept(keyword)
            .then_some(())
            .ok_or_else(|| before.wanted(&format!("`{keyword}`")))
    }

    /// Takes this word if it comes next.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.offer(|| [keyword]);
        let mut after = *self;
        let found = after
            .word("")
            .is_ok_and(|word| word.eq_ignore_ascii_case(keyword));
        if found {
            *self = after;
        }
        found
    }

    /// Takes this punctuation if it comes next.
    pub fn accept_sign(&mut self, sign: &str) -> bool {
        let found = self.0.starts_with(sign);
        if found {
            self.skip(sign.len());
        }
        found
    }

    pub fn relation(&mut self) -> Parsed<Relation> {
        let found = Relation::ALL
            .into_iter()
            .find(|relation| self.accept_sign(relation.0));
        found.ok_or_else(|| self.wanted("one of = <> < <= > >="))
    }

    /// Text in quotes, in which `\n`, `\"` and `\\` are escapes.
    pub fn string(&mut self) -> Parsed<String> {
        let body = self
            .0
            .strip_prefix(QUOTES)
            .ok_or_else(|| self.wanted("text in double quotes"))?;
        let (mut text, mut characters) = (String::new(), body.chars());
        while let Some(character) = characters.next() {
            if QUOTES.contains(&character) {
                self.skip(self.0.len() - characters.as_str().len());
                return Ok(text);
            }
            text.push(match (character == '\\').then(|| characters.next()) {
                None => character,
                Some(Some('n')) => '\n',
                Some(Some(escaped @ ('"' | '\\'))) => escaped,
                Some(_) => return Err(r#"a backslash must begin \n, \" or \\"#.into()),
            });
        }
        Err("the text has no closing quote".into())
    }

    /// A file name: in quotes, or else the words up to the first of `enders`.
    pub fn file_name(&mut self, enders: &[&str]) -> Parsed<String> {
        if self.is_quoted() {
            return self.string();
        } else if self.is_empty() {
            return Err(self.wanted("a file name"));
        }
        let (start, mut length) = (self.0, 0);
        while !self.is_empty()
            && (length == 0 || !enders.iter().any(|ender| self.clone().accept(ender)))
        {
            length = start.len() - self.0.len() + self.take_while(|c| !c.is_whitespace()).len();
        }
        Ok(start[..length].replace('\\', "/"))
    }

    pub fn end(self) -> Parsed<()> {
        let hint = suggestion(
            self.0.split_whitespace().next().unwrap_or(""),
            ["within", "for", "with"],
        );
        self.is_empty()
            .then_some(())
            .ok_or_else(|| self.wanted("the end of the line") + &hint)
    }
}
