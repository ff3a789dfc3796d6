//! Random BASIC from a small grammar.

use rand::Rng;
use rand::seq::IndexedRandom;

/// Defines every variable that the grammar uses, except Q$.
pub const PRELUDE: &str = "FAST | RAND 7 | LET A=3 | LET I=-2.25 | LET X1=17 | LET A$=\"ABCDEF\" | DIM V(3) \
    | DIM M(3,3) | DIM S$(3,4) | DIM T$(5) | LET S$(2)=\"PQRS\"";

/// Each `{name}` is replaced by one of that rule's choices. The first choice of a rule does not recurse.
const RULES: &[(&str, &str)] = &[
    ("digit", "0|1|2|3|4|5|6|7|8|9"),
    ("digits", "{digit}|{digit}{digits}|{digit}{digit}{digits}"),
    (
        "literal",
        "{digit}|{digit}|{digits}|{digit}.{digits}|.{digits}|{digit}.{digits}E{digit}|{digit}E-2{digit}",
    ),
    ("operator", "+|-|*|/|+|-|*|/|=|<|>|<=|>=|<>| AND | OR "),
    ("comparison", "=|<|>|<=|>=|<>"),
    ("index", "1|2|3|1|2|3|1|2|3|1|2|3|1.5|0|4|-1|A"),
    (
        "number",
        "{literal}|{literal}|A|I|X1|PI|RND|V({index})|M({index},{index})|({number})|-{number}|INT {number}\
        |ABS {number}|SGN {number}|NOT {number}|LEN {text}|CODE {text}|VAL \"{literal}\"|({string}{comparison}{string})\
        |{number}{operator}{number}|{number}{operator}{number}|{number}{operator}{number}",
    ),
    ("function", "SIN|COS|ATN|EXP|LN|SQR"),
    (
        "slice",
        "{index}|{index} TO {index}| TO {index}|{index} TO | TO ",
    ),
    (
        "variable",
        "A$|A$|T$|A$({slice})|T$({slice})|S$({index})|S$({index},{slice})|S$({index})({slice})|Q$",
    ),
    (
        "text",
        r#""HELLO"|""|"A B "|"\{245}"|"X\{217}\"Y"|"TWENTY-SEVEN CHARACTERS...."|{variable}|{variable}|CHR$ {digits}|STR$ ({number})|({string} AND {digit})|({string})({slice})"#,
    ),
    ("string", "{text}|{text}|{text}+{string}"),
    ("place", "{digit}|1{digit}|2{digit}|{digit}|1{digit}|31"),
    (
        "item",
        "{number}|{string}|{string}|AT {place},{place}|TAB {digit}{digit}|",
    ),
    ("items", "{item}|{item};{items}|{item},{items}"),
    ("counter", "I|A|J"),
    (
        "statement",
        "PRINT {items}|PRINT {items}|PRINT {items}|PRINT {number}|LET {counter}={number}|LET LONG NAME={number}\
        |LET V({index})={number}|LET {variable}={string}|LET {variable}={string}|IF {number} THEN {statement}\
        |FOR {counter}={index} TO {index}|FOR {counter}={index} TO 0 STEP -.7|NEXT {counter}|PLOT {place},{place}\
        |UNPLOT {place},{place}|DIM V({index})|DIM A$({index},{index})|CLS|SCROLL|LIST 1{digit}0|RAND {number}\
        |POKE 16507,{number}|LPRINT \"A\",{index};AT 0,{place};{variable}|GOSUB 1{digit}5+100|RETURN",
    ),
    (
        "key",
        "NEWLINE|NEWLINE|NEWLINE|{digit}|{digit}|{digit}|SHIFT+{digit}|SHIFT+{digit}|SHIFT+NEWLINE|.|SPACE\
        |{letter}|{letter}|{letter}|{letter}|SHIFT+{letter}|SHIFT+{letter}",
    ),
    // Not J, S or O, whose LOAD, SAVE and POKE may never come back.
    ("letter", "A|B|C|D|E|F|G|H|I|K|L|N|P|Q|R|T|U|V|W|X|Y|Z"),
];

const DEEPEST: usize = 7;

/// Fills in every rule named in `template`.
pub fn generate(template: &str, rng: &mut impl Rng) -> String {
    expand(template, DEEPEST, rng)
}

fn expand(template: &str, depth: usize, rng: &mut impl Rng) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap();
        match RULES.iter().find(|(rule, _)| *rule == name) {
            Some((_, choices)) => {
                let choices: Vec<_> = choices.split('|').collect();
                let choice = if depth == 0 {
                    choices[0]
                } else {
                    choices.choose(rng).unwrap()
                };
                text += &expand(choice, depth.saturating_sub(1), rng);
            }
            None => text += &format!("{{{name}}}"),
        }
        text += rest;
    }
    text
}
