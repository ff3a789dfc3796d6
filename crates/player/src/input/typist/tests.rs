use super::*;
use crate::testing::{boot, running};

struct Desk {
    zx81: Zx81,
    typist: Typist,
}

impl Desk {
    fn new(zx81: Zx81) -> Self {
        Self {
            zx81,
            typist: Typist::default(),
        }
    }

    fn run(&mut self, millis: u64) {
        for _ in 0..millis / 10 {
            self.typist.work(&mut self.zx81);
            self.zx81.run(Time::millis(10));
        }
    }

    /// Each key comes up as soon as it has gone down.
    fn type_every(&mut self, millis: u64, text: &str) {
        for character in text.chars() {
            self.typist
                .press(Chord::for_char(character).unwrap(), Intent::Character, None);
            self.run(millis);
        }
    }

    fn hold(&mut self, chord: &str, key: HostKey) {
        self.typist.press(
            chord.parse().unwrap(),
            Intent::Character,
            Some(Finger::Host(key)),
        );
        self.run(10);
    }

    fn down(&self) -> Vec<Key> {
        Key::ALL
            .into_iter()
            .filter(|&key| self.zx81.machine().is_key_down(key))
            .collect()
    }
}

#[test]
fn fast_typing_reaches_the_editor_whole() {
    for millis in [0, 60] {
        let mut desk = Desk::new(boot());
        desk.type_every(millis, "10P\"AA$$,  \";11+22\n20P(3*3)\nR\n");
        desk.run(15_000);
        assert!(
            desk.zx81.screen().contains("AA$$,  33\n9\n"),
            "{:?}",
            desk.zx81
        );
    }
}

#[test]
fn keys_typed_ahead_of_input_arrive_once_whenever_they_come() {
    let start = running("10 FOR I=1 TO 20\n20 NEXT I\n30 INPUT A$\n40 INPUT B$");
    for delay in (0..900).step_by(20) {
        let mut desk = Desk::new(start.clone());
        desk.run(delay);
        desk.type_every(70, "AAB\nCC\n");
        desk.run(3500);
        let read = ["A$", "B$"].map(|name| desk.zx81.string(name).unwrap_or_default());
        assert_eq!(read, ["AAB", "CC"], "after {delay} ms");
    }
}

#[test]
fn the_key_that_ends_a_pause_is_not_typed_again() {
    let mut desk = Desk::new(running("10 PAUSE 40000\n20 INPUT A$"));
    desk.run(500);
    desk.type_every(1000, "XY\n");
    assert_eq!(desk.zx81.string("A$").unwrap(), "Y");
}

#[test]
fn a_slow_loop_sees_each_tap_once() {
    let mut desk = Desk::new(running(
        "10 LET X=0\n20 LET X=X+(INKEY$=\"P\")-(INKEY$=\"Q\")\n30 FOR I=1 TO 12\n40 NEXT I\n50 GOTO 20",
    ));
    desk.run(500);
    desk.type_every(230, "QQQPQQ");
    desk.run(2000);
    assert_eq!(desk.zx81.number("X").unwrap(), -4.0);
}

#[test]
fn held_keys_go_down_at_once_and_together() {
    let mut desk = Desk::new(running("10 LET A$=INKEY$\n20 GOTO 10"));
    desk.run(200);
    desk.hold("SHIFT", HostKey::LeftShift);
    desk.hold("SHIFT+Q", HostKey::Char('q'));
    desk.hold("M", HostKey::Char('m'));
    assert_eq!(desk.down(), [Key::Shift, Key::Q, Key::M]);
    desk.run(5000);
    desk.typist
        .release(|finger| finger == Finger::Host(HostKey::LeftShift));
    desk.run(10);
    assert_eq!(desk.down(), [Key::Q, Key::M]);
    desk.typist.release(|_| true);
    desk.run(10);
    assert_eq!(desk.down(), []);
}

#[test]
fn a_tap_breaks_a_program_that_reads_no_keys() {
    let mut desk = Desk::new(boot());
    desk.type_every(0, "1G1\nR\n");
    desk.run(5000);
    desk.type_every(2000, " ");
    assert_eq!(desk.zx81.report().unwrap().to_string(), "D/1");
}

#[test]
fn pasted_input_waits_for_its_prompt() {
    let mut desk = Desk::new(running("10 FOR I=1 TO 200\n20 NEXT I\n30 INPUT A$"));
    desk.typist.paste(
        "A B\n".chars().filter_map(Chord::for_char).collect(),
        Intent::Character,
    );
    desk.run(8000);
    assert_eq!(desk.zx81.string("A$").unwrap(), "A B");
}

#[test]
fn rolling_from_key_to_key_loses_none_in_an_inkey_loop() {
    let mut desk = Desk::new(running(
        "10 LET A$=\"\"\n20 LET K$=INKEY$\n30 IF K$=\"\" THEN GOTO 20\n40 IF INKEY$=K$ THEN GOTO 40\n50 LET A$=A$+K$+STR$ 1\n60 GOTO 20",
    ));
    desk.run(500);
    desk.hold("A", HostKey::Char('a'));
    desk.run(70);
    desk.hold("B", HostKey::Char('b'));
    desk.run(30);
    desk.typist
        .release(|finger| finger == Finger::Host(HostKey::Char('a')));
    desk.run(40);
    desk.typist.release(|_| true);
    desk.type_every(70, "CC");
    desk.run(4000);
    assert_eq!(desk.zx81.string("A$").unwrap(), "A1B1C1C1");
}
