//! The tokeniser and the tape signal, against the ROM.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::{Image, sysvar};
use zx81_headless::{Chord, Options, Rom, Start, Time, Zx81};

fn tokenise(text: &str) -> Option<Image> {
    Some(zx81_basic::tokenise(text, &Default::default()).ok()?.image)
}

/// A statement of keywords and characters that is often right and often nearly so.
fn random_words(random: &mut Xoshiro256PlusPlus) -> Vec<&'static str> {
    const STATEMENTS: [&str; 16] = [
        "PRINT e ; e",
        "PRINT AT e , e ; TAB e",
        "PRINT e",
        "LET A = e",
        "LET A$ = e",
        "LET A$ ( e ) = e",
        "IF e THEN STOP",
        "FOR A = e TO e STEP e",
        "DIM A$ ( e , e )",
        "INPUT A ( e )",
        "NEXT A",
        "POKE e , e",
        "RUN e",
        "RAND e",
        "PAUSE e",
        "LPRINT , e ,",
    ];
    const EXPRESSIONS: [&str; 24] = [
        "1",
        "2.5",
        "A",
        "AB",
        "A$",
        "\"B\"",
        "PI",
        "INKEY$",
        "A",
        "1",
        "( e )",
        "- e",
        "e + e",
        "e * e",
        "e <= e",
        "e AND e",
        "e OR e",
        "NOT e",
        "LEN e",
        "STR$ e",
        "A ( e )",
        "A$ ( e , e TO )",
        "e ( TO e )",
        "e ( )",
    ];
    const SLIPS: [&str; 10] = ["(", ")", ",", ";", "=", "+", "TO", "THEN", "AT", "$"];
    let mut words: Vec<&str> = STATEMENTS[random.random_range(0..STATEMENTS.len())]
        .split(' ')
        .collect();
    while let Some(at) = words.iter().position(|&word| word == "e") {
        let choices = if words.len() > 14 {
            10
        } else {
            EXPRESSIONS.len()
        };
        words.splice(
            at..=at,
            EXPRESSIONS[random.random_range(0..choices)].split(' '),
        );
    }
    let at = random.random_range(1..words.len());
    match random.random_range(0..6) {
        0 => drop(words.remove(at)),
        1 => words.insert(at, SLIPS[random.random_range(0..SLIPS.len())]),
        _ => {}
    }
    words
}

/// The words as the text of a raw line.
fn raw(words: &[&str]) -> String {
    let is_keyword = |word: &str| word.len() > 1 && !["2.5", "AB", "A$", "\"B\""].contains(&word);
    words
        .iter()
        .map(|&word| {
            if is_keyword(word) {
                format!("\\{{{word}}}")
            } else {
                word.into()
            }
        })
        .collect()
}

fn program(image: &Option<Image>) -> Option<&[u8]> {
    image.as_ref().map(Image::program)
}

/// Enters a line by way of EDIT, and gives it as the editor stores it, if the editor takes it.
fn edited(raw: &str, options: &Options) -> Option<Image> {
    let mut zx81 = Zx81::from_basic(
        &format!("#!display full\n#!fast\n1 \\{{raw}}{raw}"),
        options,
    )
    .unwrap();
    zx81.poke(sysvar::E_PPC, 1);
    zx81.queue("SHIFT+1".parse::<Chord>().unwrap());
    zx81.queue(Chord::for_char('\n').unwrap());
    zx81.run(Time::seconds(1.5));
    assert!(!zx81.is_typing());
    let is_taken = zx81.screen().to_string().lines().last().map(str::trim) == Some("K");
    is_taken.then(|| zx81.image().unwrap())
}

fn assert_the_editor_agrees(rom: Rom, cases: u64) {
    let options = Options::default().rom(rom).start(Start::Stopped);
    assert_the_editor_agrees_on_numbers(&options);
    let mut taken = 0;
    for seed in 0..cases {
        let words = random_words(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let text = format!("1 {}", words.join(" "));
        // Without the space between them, the editor would see one word.
        let is_operand = |word: &str| ["1", "2.5", "\"B\""].contains(&word);
        if words
            .windows(2)
            .any(|pair| is_operand(pair[0]) && is_operand(pair[1]))
        {
            continue;
        }
        let (ours, theirs) = (tokenise(&text), edited(&raw(&words), &options));
        assert_eq!(program(&ours), program(&theirs), "{text}");
        taken += u64::from(theirs.is_some());
    }
    assert!((cases / 5..cases * 4 / 5).contains(&taken), "{taken}");
}

/// Spaces may stand anywhere in a number, and its parts may lack digits.
fn assert_the_editor_agrees_on_numbers(options: &Options) {
    for number in [
        "1 000", "2 . 5", "1 E + 1 ", ".", ".E1", "3.", "3E", "3E-", "1.2.3", "1E1.5",
    ] {
        let stored = number.replace(' ', "\\{0}");
        let ours = tokenise(&format!("1 PRINT {stored}"));
        assert_eq!(
            program(&ours),
            program(&edited(&format!("\\{{PRINT}}{stored}"), options)),
            "{number}"
        );
    }
}

#[test]
fn the_tokeniser_takes_and_refuses_what_the_editor_does() {
    assert_the_editor_agrees(Rom::default(), 150);
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn the_tokeniser_takes_and_refuses_what_the_original_editor_does() {
    assert_the_editor_agrees(
        Rom::open(std::env::var("ZX81_ORIGINAL_ROM").unwrap()).unwrap(),
        600,
    );
}
