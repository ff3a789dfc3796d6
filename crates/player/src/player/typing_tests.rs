//! Typing and pasting, from the host's keys to the program in memory.

use super::*;
use crate::testing::{FakeHost, typed};
use crate::{HostKey, Press};

struct Desk {
    host: FakeHost,
    player: Player,
}

impl Desk {
    fn new() -> Self {
        let host = FakeHost::default();
        let mut player = host.player(None);
        player.jump_to(crate::testing::boot());
        Self { host, player }
    }

    /// `⌫`, `←` and `→` are those keys, and `⇧` is Alt with the next.
    fn type_every(&mut self, millis: u32, text: &str) -> &mut Self {
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            let press = match character {
                '⌫' => HostKey::Backspace.into(),
                '←' => HostKey::Left.into(),
                '→' => HostKey::Right.into(),
                '⇧' => Press {
                    alt: true,
                    ..match characters.next().unwrap() {
                        '\n' => HostKey::Enter.into(),
                        key => HostKey::Char(key).into(),
                    }
                },
                _ => typed(character),
            };
            self.player.press(press);
            self.player.release_all();
            self.host.pass(millis, || self.player.tick());
        }
        self.settle()
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.player.perform(Command::Paste(text.into()));
        self.settle()
    }

    fn settle(&mut self) -> &mut Self {
        for _ in 0..6000 {
            self.host.pass(10, || self.player.tick());
            if self.player.input.is_idle() && self.player.zx81.is_ready() {
                return self;
            }
        }
        panic!("still busy: {:?}", self.player.zx81);
    }

    fn program(&self) -> Vec<u8> {
        self.player.zx81.image().unwrap().program().into()
    }

    fn row(&self, row: usize) -> String {
        self.player.zx81.screen().row(row)
    }

    fn said(&self) -> String {
        let messages = self.player.messages().into_iter();
        messages.map(|message| message.text).collect()
    }
}

fn listed(listing: &str) -> String {
    let image = zx81_basic::tokenise(listing, &Default::default())
        .unwrap()
        .image;
    crate::input::listing(image.lines())
}

#[test]
fn spelt_and_keyed_lines_are_the_same_at_any_pace_and_run() {
    let mut programs = Vec::new();
    for text in [
        "10 if inkey$<>\"a\" then print \"hello\";int 2.5\nrun\n",
        "10 u⇧\nb⇧t\"a\"⇧3p\"hello\";⇧\nr2.5\nr\n",
    ] {
        for millis in [0, 90, 700] {
            let mut desk = Desk::new();
            assert_eq!(
                desk.type_every(millis, text).row(0),
                "HELLO2",
                "{text} at {millis}"
            );
            programs.push(desk.program());
        }
    }
    programs.dedup();
    assert_eq!(programs.len(), 1);
}

#[test]
fn a_line_can_be_mended_as_it_is_typed_and_afterwards() {
    for (text, meant) in [
        ("10 prinr⌫t 1\n", "10 PRINT 1"),
        ("10 return⌫print rnd⌫total\n", "10 PRINT TOTAL"),
        ("10 print 12←←sqr \n", "10 PRINT SQR 12"),
        ("10 print in←→t 1\n", "10 PRINT INT 1"),
        ("10 print 1\n⇧1→→ or 2\n", "10 PRINT 1 OR 2"),
        ("10 pa⇧2b\n", "10 PRINT A AND B"),
        ("10 print \"⇧9to⇧9 to\"\n", "10 PRINT \"%T%O TO\""),
        (
            "10 if \"a\" then stop\n←←←←←code \n",
            "10 IF CODE \"A\" THEN STOP",
        ),
    ] {
        let mut desk = Desk::new();
        let image = desk.type_every(300, text).player.zx81.image().unwrap();
        assert_eq!(
            zx81_basic::list(&image).replace("#!display full\n", ""),
            listed(meant),
            "{text}"
        );
    }
}

#[test]
fn input_gets_letters_even_when_they_are_typed_ahead() {
    let mut desk = Desk::new();
    desk.type_every(0, "10 input a$\n20 input b\nrun\nprint to\n");
    assert_eq!(desk.player.zx81.string("A$").unwrap(), "PRINT TO");
    assert!(
        desk.type_every(0, "1+\n")
            .said()
            .starts_with("INPUT cannot read this")
    );
}

#[test]
fn a_refused_line_is_explained_until_the_next_key() {
    for (text, why) in [
        ("10 print \"a", "this string has no closing quote"),
        ("10 if a then 20", "expected GOTO before the line number"),
        ("10 let a=\"b\"", "expected a number, found a string"),
        ("10 x=1", "Did you mean LET X=1?"),
        ("pirnt \"a\"", "Did you mean PRINT \"A\"?"),
        ("10000 cls", "from 1 to 9999"),
        ("poke 1", "expected ,"),
    ] {
        let mut desk = Desk::new();
        assert_eq!(desk.type_every(0, text).said(), "");
        assert!(
            desk.type_every(0, "\n").said().contains(why),
            "{text}: {}",
            desk.said()
        );
        assert_eq!(desk.type_every(0, "⌫").said(), "");
    }
}

#[test]
fn by_position_nothing_is_spelt_and_a_keyword_in_letters_is_explained() {
    let mut desk = Desk::new();
    desk.player.input.layout = Layout::Position;
    assert!(
        desk.type_every(0, "fi=1to2\n")
            .said()
            .ends_with("its keys are SHIFT+4"),
        "{}",
        desk.said()
    );
}

#[test]
fn what_is_in_doubt_or_cannot_be_typed_is_said() {
    let mut desk = Desk::new();
    assert_eq!(
        desk.type_every(0, "pa").said(),
        "PA: go on to spell PAUSE, or it is PRINT A"
    );
    assert_eq!(desk.type_every(0, "$!").said(), "the ZX81 has no !");
}

#[test]
fn a_pasted_command_keeps_its_quotes_and_graphics() {
    assert_eq!(Desk::new().paste("PRINT \"AA\"\"BB\"\n").row(0), "AA\"BB");
    assert_eq!(
        Desk::new().paste("print \"▛█\";code \"%A\"\n").row(0),
        "▛█166"
    );
    assert_eq!(Desk::new().paste("let a=2\nprint sqr (a*8)\n").row(0), "4");
}

#[test]
fn a_small_pasted_program_starts_as_soon_as_a_typed_one() {
    let seconds_to_run = |desk: &mut Desk| {
        let start = desk.player.zx81.now();
        assert_eq!(desk.type_every(0, "r\n").row(0), "1");
        (desk.player.zx81.now() - start).as_seconds()
    };
    let typed = seconds_to_run(Desk::new().type_every(0, "10 print 1\n"));
    let pasted = seconds_to_run(Desk::new().paste("10 PRINT 1\n"));
    assert!(pasted < typed + 0.2, "{pasted} against {typed}");
}
