//! What zx81-bastop, p2txt and ZxToken each add to the text of zxtext2p.

use super::Dialect;
use super::cursor::Cursor;
use super::escape::{GREY_CODES, ZXTEXT2P_GREYS};
use super::files::Content;
use crate::charset::{self, INVERSE, QUOTE, QUOTE_IMAGE};
use crate::keyword;

const INVERSE_GREY: u8 = 136;
/// ZxToken's characters, in Windows-1252, for the codes from 1 and from 128.
const ZXTOKEN_GRAPHICS: &str = "¶·¸¹º»¼½¾¿";
const ZXTOKEN_INVERSES: &str = "«¬ª®¯°±²³´µ†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ\u{A0}";

pub enum Markup {
    Codes(Vec<u8>),
    Insert(Content),
}

/// Takes a piece of the dialect's own markup, or nothing.
pub fn read(cursor: &mut Cursor, dialect: Dialect) -> Option<Markup> {
    let one = |code: u8| Markup::Codes(vec![code]);
    cursor.attempt(|cursor| match (dialect, cursor.take()?) {
        (Dialect::Bastop, '[') => bastop(&cursor.enclosed('[', ']')?),
        (Dialect::Bastop, '@') => cursor.take_if(|c| c == '@').map(|_| one(INVERSE_GREY)),
        (Dialect::P2txt, '[') => p2txt(&cursor.enclosed('[', ']')?).map(one),
        (Dialect::ZxToken, '[') => numeric_block(&cursor.enclosed('[', ']')?).map(Markup::Codes),
        (Dialect::ZxToken, '@') => {
            let digits = String::from_iter([cursor.take()?, cursor.take()?]);
            hex::decode(digits).ok().map(Markup::Codes)
        }
        (Dialect::ZxToken, other) if !other.is_ascii() => zxtoken(other).map(one),
        _ => None,
    })
}

/// The inside of `[65]`, `[INKEY$]`, `[#a comment]`, `[!block=100]` or `[!include FILE]`.
fn bastop(inside: &str) -> Option<Markup> {
    if inside.starts_with('#') {
        Some(Markup::Codes(Vec::new()))
    } else if let Some(rest) = inside.strip_prefix("!block") {
        let length = rest.trim().strip_prefix('=')?.trim().parse().ok()?;
        Some(Markup::Insert(Content::Zeros(length)))
    } else if let Some(name) = inside.strip_prefix("!include ") {
        Some(Markup::Insert(Content::File(name.trim().into())))
    } else {
        let number = inside.parse().ok().filter(|_| !inside.starts_with('+'));
        Some(Markup::Codes(vec![
            number.or_else(|| keyword::code(inside))?,
        ]))
    }
}

/// The inside of `[A]`, `[▒]` or `[,,]`, as its inverse.
fn p2txt(inside: &str) -> Option<u8> {
    let code = match ZXTEXT2P_GREYS.iter().position(|&grey| grey == inside) {
        Some(index) => GREY_CODES[index],
        None => charset::code(inside.parse().ok()?)?,
    };
    // It writes the other inverse graphics as blocks, and never a small letter.
    let is_written = (QUOTE..INVERSE).contains(&code) || GREY_CODES[..3].contains(&code);
    (is_written && !inside.contains(char::is_lowercase)).then_some(code | INVERSE)
}

/// The inside of `[HEX:41,C9]`, `[DEC:65 201]` or `[BIN:1000001]`.
fn numeric_block(inside: &str) -> Option<Vec<u8>> {
    let (base, values) = inside.split_once(':')?;
    let (_, radix) = [("HEX", 16), ("DEC", 10), ("BIN", 2)]
        .into_iter()
        .find(|&(name, _)| name == base)?;
    values
        .split([' ', ',', ';', '-', ':', '/'])
        .filter(|value| !value.is_empty())
        .map(|value| u8::from_str_radix(value, radix).ok())
        .collect()
}

pub fn zxtoken(character: char) -> Option<u8> {
    let graphics = ZXTOKEN_GRAPHICS.chars().zip(1..);
    let inverses = ZXTOKEN_INVERSES.chars().zip(INVERSE..);
    let mut all = graphics.chain(inverses).chain([('À', QUOTE_IMAGE)]);
    all.find(|&(known, _)| known == character)
        .map(|(_, code)| code)
}
