//! Bugs planted in bricks/, and healthy programs that only look crashed.

use zx81_headless::{Fault, Key, Notice, Ram, Script, Symbols, TapeSpeed};

use super::*;

const GAME: &str = "e2e/headless/bricks/bricks";

fn symbols() -> Symbols {
    Symbols::open(format!("{GAME}.sym")).unwrap()
}

fn address(label: &str) -> u16 {
    symbols().address(label).unwrap()
}

/// The game, with these bytes in place of those at the label.
fn planted(label: &str, bytes: &[u8]) -> Zx81 {
    let mut zx81 = Zx81::open(format!("{GAME}.bas"), &options()).unwrap();
    for (at, &byte) in (address(label)..).zip(bytes) {
        zx81.poke(at, byte);
    }
    zx81
}

/// The crash must be told once, and nothing else.
fn told_after(zx81: &mut Zx81, seconds: f64) -> Fault {
    zx81.run(Time::seconds(seconds));
    let notices = zx81.take_notices();
    let [Notice::Crashed(fault)] = &notices[..] else {
        panic!("{notices:?}\n{zx81:?}");
    };
    zx81.run(SECOND);
    assert!(zx81.take_notices().is_empty());
    (**fault).clone()
}

fn assert_says(fault: &Fault, words: &str) {
    let account = fault.describe(&symbols());
    assert!(account.contains(words), "no `{words}` in {account}");
}

#[test]
fn each_planted_bug_is_named_with_its_instruction() {
    let bugs: [(&str, &[u8], u16, &str); 10] = [
        ("screen", &[0xDD, 0x2A], 0, "IX was changed"), // LD IX,(D_FILE)
        (
            "screen",
            &[0xFD, 0x2A, 0x0C, 0x40, 0x00, 0x18, 0x0A],
            0,
            "IY was changed",
        ), // LD IY,(D_FILE) / JR tidy
        ("digit", &[0xED, 0x47], 0, "I was changed to 01"), // LD I,A
        ("wait", &[0x79, 0x08, 0x79], 1, "AF' was changed"), // LD A,C / EX AF,AF' / LD A,C
        ("digit", &[0x3E, 0xAB], 7, "199, which is no character"), // a score of 171, with no limit
        ("tidy", &[0x00], 4, "where no CALL came from"), // the POP is forgotten
        (
            "digit",
            &[0xD3, 0xFD, 0x76],
            2,
            "a HALT had nothing to end it",
        ), // OUT (FD),A / HALT
        (
            "digit",
            &[0xC3, 0x20, 0x1E],
            0,
            "a jump went to 1E20, in the ROM's tables",
        ),
        ("digit", &[0xFB, 0x00], 0, "interrupts were enabled"),
        (
            "digit",
            &[0xD3, 0xFD],
            0,
            "the NMI generator was switched off",
        ),
    ];
    for (label, bytes, offset, words) in bugs {
        let fault = told_after(&mut planted(label, bytes), 2.0);
        assert_says(&fault, words);
        assert_eq!(
            (fault.address, fault.line),
            (address(label) + offset, Some(10)),
            "{fault}"
        );
    }
}

#[test]
fn a_stack_that_leaks_is_blamed_where_it_meets_the_variables() {
    let mut zx81 = planted("again", &[0xCD]); // CALL turn, for JP
    // As if there were 13K of variables.
    zx81.wait(Until::Pc(address("turn")), SECOND).unwrap();
    zx81.machine_mut()
        .poke_word(zx81_basic::sysvar::STKEND, 0x7F00);
    let fault = told_after(&mut zx81, 170.0);
    assert_says(&fault, "the stack grew down into the variables");
    assert!(fault.registers.sp.abs_diff(0x7F00) < 32, "{fault}");
    assert_eq!(fault.callers.last(), Some(&address("again")));
}

#[test]
fn the_account_has_labels_source_lines_callers_and_registers() {
    let mut zx81 = planted("screen", &[0xDD, 0x2A]);
    let fault = told_after(&mut zx81, 2.0);
    let source = std::fs::read_to_string(format!("{GAME}.asm")).unwrap();
    let line = 1 + source
        .lines()
        .position(|it| it.starts_with("screen:"))
        .unwrap();
    assert_says(
        &fault,
        &format!(" screen ({GAME}.asm:{line}): LD IX,($400C)"),
    );
    assert_says(&fault, &format!("line 10 ({GAME}.bas:2)"));
    assert_eq!(fault.callers, [address("hit") - 8, address("again") - 3]);
    assert_eq!(fault.registers.iy, 0x4000);

    let mut again = planted("screen", &[0xDD, 0x2A]);
    again.wait(Until::Pc(address("screen")), LONG).unwrap();
    assert_eq!(fault.at, again.now());
}

#[test]
fn other_kinds_are_named() {
    let poke = "POKE PEEK 16396+256*PEEK 16397+33";
    for (code, rest, words) in [
        (&[0xE5, 0x18, 0xFD][..], "10 RAND USR 16514", ": PUSH HL"),
        (
            &[0x21, 0x18, 0xFE, 0xE5, 0x21, 0, 0, 0x39, 0xE9],
            "10 RAND USR 16514",
            "in the stack",
        ),
        (
            &[0xC9],
            "10 POKE PEEK 16396+256*PEEK 16397,0\n20 GOTO 20",
            "0 was written over a NEWLINE",
        ),
        (
            &[0x21, 0, 0, 0xE5, 0xC9],
            "10 RAND USR 16514",
            "a RET went to 0000",
        ),
        (
            &[0x21, 0x34, 0x12, 0xE5, 0x00, 0xC9],
            "10 RAND USR 16514",
            "a RET went to 1234",
        ),
        (
            &[0x21, 0, 0, 0xE9],
            "10 RAND USR 16514",
            "a jump went to 0000",
        ),
        (
            &[0x3C],
            "5 FAST\n10 RAND USR 16514",
            "past the end of line 1",
        ),
        (&[0xC9], "10 RAND USR 20000", "4E20, in empty RAM"),
        (
            &[0xC9],
            "10 RAND USR (PEEK 16396+256*PEEK 16397+1)",
            "in the display file",
        ),
        (
            &[0xCD, 0x82, 0x40],
            "10 RAND USR 16514",
            "the stack grew down",
        ),
        (
            &[0xC9],
            &format!("10 FAST\n20 {poke},199\n30 FOR I=1 TO 500\n40 NEXT I\n50 SLOW"),
            "BASIC: line 20",
        ),
        (
            &[0x21, 0x8A, 0x40, 0x22, 0x0C, 0x40, 0x18, 0xFE, 0xC7],
            "10 RAND USR 16514",
            "D_FILE was changed to 408A",
        ),
        // D_FILE, VARS and CDFLAG are wiped, and the display goes on steadily with no file.
        (
            &[
                0x21, 0, 0, 0x22, 0x0C, 0x40, 0x22, 0x10, 0x40, 0x22, 0x3B, 0x40, 0x18, 0xFE,
            ],
            "10 RAND USR 16514",
            "D_FILE was changed",
        ),
    ] {
        assert_says(&told_after(&mut start(&with_code(code, rest)), 6.0), words);
    }
}

#[test]
fn a_copy_with_no_count_is_named_as_it_begins() {
    for mode in ["FAST", "SLOW"] {
        for (from, to, count, opcode, words) in [
            (0x6000, 0x5000, 0, 0xB0, "0000 in BC, which asks for 65536"),
            (0x0000, 0x5000, 0, 0xB0, "0000 in BC"),
            (0x6000, 0x7000, 0xFFFE, 0xB8, "which asks for 65534 bytes"),
        ] {
            let [from, to, count] = [from, to, count].map(u16::to_le_bytes);
            // LD HL,from / LD DE,to / LD BC,count / LDIR or LDDR / RET
            let code = [
                &[0x21][..],
                &from,
                &[0x11],
                &to,
                &[0x01],
                &count,
                &[0xED, opcode, 0xC9],
            ];
            let listing = with_code(&code.concat(), &format!("5 {mode}\n10 RAND USR 16514"));
            let fault = told_after(&mut start(&listing), 0.5);
            assert_says(&fault, words);
            assert_eq!(fault.address, CODE + 9);
        }
    }
}

#[test]
fn a_crash_is_told_once_however_often_it_is_asked_after() {
    // LD HL,6000 / LD DE,5000 / LD BC,0 / LDIR / RET, and a lost D_FILE.
    let copy = [0x21, 0, 0x60, 0x11, 0, 0x50, 0x01, 0, 0, 0xED, 0xB0, 0xC9];
    let lose = [0x21, 0x8A, 0x40, 0x22, 0x0C, 0x40, 0x18, 0xFE, 0xC7];
    for code in [&copy[..], &lose] {
        let mut zx81 = start(&with_code(code, "10 RAND USR 16514"));
        let told = Vec::from_iter((0..400).flat_map(|_| {
            zx81.run(Time::millis(20));
            zx81.take_notices()
        }));
        assert!(matches!(told[..], [Notice::Crashed(_)]), "{told:?}");
    }
}

#[test]
fn what_programs_intend_is_no_crash() {
    let usr = "10 RAND USR 16514";
    for (code, rest) in [
        (&[0xC9][..], "10 FAST\n20 GOTO 20"),
        (&[0xC9], "10 NEW"),
        (&[0xC9], "10 RAND USR 0"),
        (&[0xC9], "10 SAVE \"A\""),
        (&[0xC9], "10 LOAD \"NONE\""),
        (&[0xC9], "10 COPY\n20 PAUSE 50\n30 GOTO 10"),
        (&[0xC7], usr),       // RST 0
        (&[0xC3, 0, 0], usr), // JP 0
        // An LDIR of all memory onto itself, as a delay.
        (
            &[0x54, 0x5D, 0x01, 0, 0, 0xED, 0xB0, 0xC9],
            "5 FAST\n10 RAND USR 16514",
        ),
        // A tone, with the NMI generator off.
        (
            &[
                0xD3, 0xFD, 0xDB, 0xFE, 0x10, 0xFE, 0xD3, 0xFF, 0x10, 0xFE, 0x18, 0xF6,
            ],
            usr,
        ),
        // Four seconds of work with it off.
        (
            &[
                0xD3, 0xFD, 0x06, 16, 0x10, 0xFE, 0x2B, 0x7C, 0xB5, 0x20, 0xF7, 0xD3, 0xFE, 0xC9,
            ],
            usr,
        ),
        // IX and IY are borrowed in FAST mode, and PUSH and RET make a jump.
        (
            &[
                0xDD, 0x23, 0xFD, 0x23, 0xFD, 0x2B, 0x21, 0x8D, 0x40, 0xE5, 0xC9, 0xC9,
            ],
            "5 FAST\n10 RAND USR 16514\n20 SLOW",
        ),
    ] {
        let mut zx81 = start(&with_code(code, rest));
        for _ in 0..12 {
            zx81.run(Time::millis(500));
            assert!(
                zx81.fault().is_none(),
                "{code:02X?} {rest}: {}",
                zx81.fault().unwrap()
            );
        }
    }
}

#[test]
fn a_driver_that_takes_over_the_line_interrupt_is_healthy() {
    // LD A,50 / LD I,A / IM 2 / RET, in FAST mode. The vector at 50FF leads to the ROM's own routine.
    let code = [0x3E, 0x50, 0xED, 0x47, 0xED, 0x5E, 0xC9];
    let rest = "5 POKE 20735,56\n10 FAST\n20 RAND USR 16514\n30 SLOW\n40 GOTO 40";
    let mut zx81 = start(&with_code(&code, rest));
    zx81.run(Time::seconds(2.0));
    assert_eq!(zx81.machine().registers().im, 2);
    assert!(zx81.fault().is_none(), "{}", zx81.fault().unwrap());
}

#[test]
fn the_game_itself_and_a_display_of_ones_own_are_healthy() {
    assert!(planted("start", &[]).monkey(1, LONG).is_none());
    let mut hi_res = Zx81::open("../tapes/examples/hi-res.bas", &options()).unwrap();
    hi_res.run(Time::seconds(5.0));
    assert!(hi_res.fault().is_none());

    let real = options().ram(Ram::K1).tape_speed(TapeSpeed::Real);
    let mut saving = Zx81::from_basic("10 SAVE \"A\"", &real).unwrap();
    while saving.report().is_none() {
        saving.run(SECOND);
        assert!(saving.fault().is_none());
    }
}

fn failure(script: &str) -> Option<String> {
    let script = Script::parse(script, format!("{GAME}.zxtest")).unwrap();
    script
        .run(&options())
        .unwrap()
        .failure
        .map(|it| it.to_string())
}

#[test]
fn a_script_fails_at_a_crash_unless_it_allows_one() {
    let planted = "symbols bricks.sym\nload bricks.bas\npoke screen, 0xDD, 0x2A\n";
    let failed = failure(&format!("{planted}run 2s\nexpect peek 0 >= 0")).unwrap();
    assert!(
        failed.contains(".zxtest:4: run 2s") && failed.contains("IX was"),
        "{failed}"
    );
    assert!(failure(&format!("{planted}wait pc screen")).is_none());
    assert!(failure(&format!("{planted}wait pc digit")).is_some());
    assert!(failure(&format!("{planted}run 2s\nallow crash")).is_none());
}

#[test]
fn the_monkeys_script_fails_until_the_bug_is_mended() {
    let bug = [0xE5, 0x00]; // PUSH HL when the bat goes right
    let mut unplayed = planted("right", &bug);
    let crash = (0..20)
        .find_map(|seed| unplayed.monkey(seed, LONG))
        .unwrap();
    assert_says(&crash.fault.unwrap(), "where no CALL came from");
    let script = |poke| {
        format!(
            "symbols bricks.sym\nload bricks.bas\n{poke}\n{}",
            crash.commands
        )
    };
    assert!(failure(&script("poke right, 0xE5, 0")).is_some());
    assert_eq!(failure(&script("")), None);
    unplayed.tap(Key::O, SECOND);
    assert!(unplayed.fault().is_none());
}

#[test]
fn a_call_tells_of_an_uneven_stack() {
    // POP HL / PUSH HL / PUSH HL / RET
    let mut zx81 = start(&with_code(&[0xE1, 0xE5, 0xE5, 0xC9], "10 GOTO 10"));
    zx81.call(CODE + 3, |_| (), SECOND).unwrap();
    assert!(zx81.take_notices().is_empty());
    zx81.call(CODE, |_| (), SECOND).unwrap();
    let notices = zx81.take_notices();
    assert!(
        matches!(
            notices[..],
            [Notice::UnevenStack {
                address: CODE,
                bytes: 2,
                ..
            }]
        ),
        "{notices:?}"
    );
}

/// Each is played with these keys, one every two seconds.
const KEYS: &str = "\n1\nY\n5808PQ\n";
/// The tapes that do crash, with these keys.
const CRASHING: [&str; 9] = [
    // Later parts of a game, without the earlier.
    "61eee8c913",
    "d3bdc82a0a",
    "f0e43310aa",
    "f4eeb3e5af",
    // Without a ZXpand's files it leaves BASIC a broken display file.
    "b8310b7da6",
    // Bugs of their own. The last uses IX in SLOW mode, which Sinclair's ROM survives by luck, and only at 50 Hz.
    "c058b57373",
    "dc6996d0b8",
    "e33b40e04d",
    "d92a576c45",
];

#[test]
#[ignore = "needs ZX81_CORPUS"]
fn no_healthy_real_tape_raises_an_alarm_on_our_rom() {
    play_corpus(Rom::default());
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM and ZX81_CORPUS"]
fn no_healthy_real_tape_raises_an_alarm_on_the_original() {
    play_corpus(Rom::open(named("ZX81_ORIGINAL_ROM")).unwrap());
}

fn named(variable: &str) -> std::ffi::OsString {
    std::env::var_os(variable).expect(variable)
}

fn play_corpus(rom: Rom) {
    let options = Options::default().rom(rom);
    let (mut played, mut alarms) = (0, Vec::new());
    for entry in std::fs::read_dir(named("ZX81_CORPUS")).unwrap() {
        let path = entry.unwrap().path();
        // The recordings hold programs that are there as files too.
        let is_recording = path.extension().is_some_and(|it| it == "wav");
        let Some(Ok(mut zx81)) = (!is_recording).then(|| Zx81::open(&path, &options)) else {
            continue;
        };
        played += 1;
        let fault = KEYS.chars().find_map(|key| {
            zx81.run(Time::millis(1800));
            zx81.tap(zx81_headless::Chord::for_char(key)?, Time::millis(200));
            zx81.fault()
        });
        if let Some(fault) = fault {
            let id = path.file_stem().unwrap().to_string_lossy().into_owned();
            println!("{id} {}: {}", fault.at, fault.summary());
            alarms.push(id);
        }
    }
    println!("{} alarms in {played} tapes", alarms.len());
    assert!(played > 250);
    alarms.retain(|id| !CRASHING.contains(&id.as_str()));
    assert_eq!(alarms, [""; 0]);
}
