//! Labels, source lines, routines and coverage.

use tempfile::TempDir;
use zx81_headless::{Routine, Symbols};

use super::*;

const SOURCE: &str = "\
COUNT   equ 16516       ; a constant that lies inside `main`
        org 16514
twice   macro what
        call what
        call what
        endm
main:   twice inner
        ld a,'&'
        rst 16
        ret
        db \"A;B\", 0
inner   proc
        local loop
        ld b,10
loop:   djnz loop
        if 0
        nop
        else
        ret
        endif
        endp
        include \"unused.asm\"
";
const SYMBOLS: &str =
    "00000000 EQU 04092H\nCOUNT EQU 04084H\ninner EQU 04090H\nmain EQU 04082H\nunused EQU 04095H\n";
#[rustfmt::skip]
const BYTES: [u8; 21] = [
    0xCD, 0x90, 0x40, 0xCD, 0x90, 0x40, 0x3E, 0x26, 0xD7, 0xC9, 65, 59, 66, 0,
    0x06, 10, 0x10, 0xFE, 0xC9,
    0xAF, 0xC9,
];

fn project(source: &str) -> (TempDir, Symbols, Zx81) {
    let folder = TempDir::new().unwrap();
    let listing = "#!binary 1 code.bin\nFAST\n\n@go: RAND USR 16514\nSTOP\nPRINT 1\n";
    for (name, bytes) in [
        ("code.asm", source.as_bytes()),
        ("unused.asm", b"unused: xor a\n ret"),
        ("code.sym", SYMBOLS.as_bytes()),
        ("code.bin", &BYTES),
        ("game.bas", listing.as_bytes()),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let zx81 = Zx81::open(folder.path().join("game.bas"), &options()).unwrap();
    (folder, Symbols::beside(&zx81).unwrap(), zx81)
}

fn place(symbols: &Symbols, address: u16) -> String {
    let place = symbols.source_line(address);
    let name = |path: &std::path::Path| path.file_name().unwrap().display().to_string();
    place.map_or("none".into(), |it| {
        format!("{}:{}", name(&it.path), it.line)
    })
}

#[test]
fn pasmos_lines_come_from_its_source() {
    let (_folder, symbols, _) = project(SOURCE);
    assert_eq!(
        [0, 3, 6, 9, 10, 14, 16, 18, 19, 21]
            .map(|offset| place(&symbols, CODE + offset))
            .join(" "),
        "code.asm:7 code.asm:7 code.asm:8 code.asm:10 none code.asm:14 code.asm:15 code.asm:19 unused.asm:1 none"
    );
    assert_eq!([symbols.label(0x4084), symbols.label(0x4092)], [None; 2]);
    assert_eq!(symbols.address("COUNT").unwrap(), 0x4084);
}

#[test]
fn lines_that_do_not_add_up_to_the_next_label_are_left_out() {
    let (_folder, symbols, _) = project(&SOURCE.replace("rst 16", "call 16"));
    assert_eq!(place(&symbols, CODE), "none");
    assert_eq!(place(&symbols, CODE + 14), "code.asm:14");
}

#[test]
fn a_macro_that_never_ends_is_given_up() {
    let endless = "m macro a\n m a a\n rept 60000\n m a\n endm\n endm\n m x\ninner: nop";
    let (_folder, symbols, _) = project(endless);
    assert_eq!(place(&symbols, CODE), "none");
}

#[test]
fn sjasmplus_and_z88dk_give_lines_and_routines() {
    let sld = "|SLD.data.version|1\n||K|KEYWORDS|WPMEM\n\
               s.asm|2||0|-1|16515|L|,SIZE,,+equ\n\
               s.asm|8||0|0|16514|L|game,start,\n\
               s.asm|8:1:16||0|0|16514|T|\n\
               s.asm|10||0|0|16520|L|game,start,loop,+local,+used\n\
               lib\\t.asm|3|m.asm|9|0|16520|T|\n";
    let map = "_main = $4082 ; addr, public, , m_c, code, m.c:3\n\
               __C_LINE_0_m_2ec = $4082 ; addr, local, , m_c, code, m.c:0\n\
               __C_LINE_8_m_2ec = $4082 ; addr, local, , m_c, code, C:/a,b/m.c::main::1::2:8\n\
               __ASM_LINE_3_t = $4088 ; addr, local, , t, code, t.asm:3\n\
               __CDBINFO__S_3aG = $0001 ; const, public, , m_c, code, m.c:1\n\
               i_12 = $4088 ; addr, local, , m_c, code, m.c:9\n";
    for (text, first, routine) in [(sld, "s.asm:8", "game.start"), (map, "m.c:8", "_main")] {
        let symbols = Symbols::parse(text).unwrap();
        assert_eq!(
            [place(&symbols, 16514), place(&symbols, 16520)],
            [first, "t.asm:3"]
        );
        assert_eq!(symbols.routine(16521), Some((16514, routine)));
        assert!(symbols.address("__C_LINE_8_m_2ec").is_err());
    }
    let bare = Symbols::parse("|SLD.data.version|1\n").unwrap_err();
    assert!(bare.to_string().contains("DEVICE"));
}

#[test]
fn a_routine_is_charged_for_the_rom_and_includes_its_callees() {
    let (_folder, symbols, mut zx81) = project(SOURCE);
    zx81.wait(Until::Pc(CODE), LONG).unwrap();
    let whole = zx81.clone().call(CODE, |_| {}, SECOND).unwrap().time;
    let profile = zx81.profile(SECOND, Some(&symbols));
    let routine = |name| profile.routines.iter().find(|it| it.name == name).unwrap();
    let Routine {
        own,
        inclusive,
        count,
        ..
    } = *routine("inner");
    let each = 7 + 9 * 13 + 8 + 10;
    assert_eq!((count, own, inclusive), (2, Time(2 * each), Time(2 * each)));
    assert_eq!(routine("main").own, whole - own);
    assert!(profile.routines.is_sorted_by(|a, b| a.own >= b.own));
    assert_eq!(profile.routines.len(), 3, "{:?}", profile.routines);

    let (.., mut zx81) = project(SOURCE);
    let profile = zx81.profile(SECOND, Some(&symbols));
    let main = profile.routines.iter().find(|it| it.name == "main");
    assert_eq!(main.unwrap().inclusive, whole);
}

#[test]
fn coverage_counts_basic_and_assembly_and_changes_nothing() {
    let (_folder, symbols, mut zx81) = project(SOURCE);
    let mut plain = zx81.clone();
    zx81.start_coverage(&symbols);
    for zx81 in [&mut zx81, &mut plain] {
        zx81.run(SECOND);
        zx81.call(CODE + 19, |_| {}, SECOND).unwrap();
    }
    assert_eq!(zx81.machine().registers(), plain.machine().registers());
    let lcov = zx81.take_coverage(&symbols).lcov();
    let counts = |file: &str| {
        let record = lcov.split("end_of_record").find(|it| it.contains(file));
        let lines = record
            .unwrap()
            .lines()
            .filter_map(|it| it.strip_prefix("DA:"));
        Vec::from_iter(lines).join(" ")
    };
    assert_eq!(counts("game.bas"), "1,1 2,1 4,1 5,1 6,0");
    assert_eq!(counts("code.asm"), "7,1 8,1 9,1 10,1 14,2 15,20 19,2");
    assert_eq!(counts("unused.asm"), "1,1 2,1");
}

#[test]
fn a_listing_is_spoken_of_until_another_program_is_loaded() {
    let (folder, _, mut zx81) = project(SOURCE);
    let line = zx81.line_of_label("@go").unwrap();
    assert_eq!(zx81.source_line(line).unwrap().line, 4);
    finish(&mut zx81);
    let explained = zx81.explain(zx81.report().unwrap());
    let start = format!("{}:5: report 9/", folder.path().join("game.bas").display());
    assert!(explained.starts_with(&start) && explained.ends_with("a STOP statement"));
    zx81.type_text("J\"\"\n").unwrap();
    zx81.run(SECOND);
    assert_eq!(zx81.source_line(line), None);
}

#[test]
fn a_kept_boot_loads_as_a_fresh_one_does() {
    let tape = [program("A", "10 PRINT RND")];
    let mut watched = Zx81::start_loading(&tape, 0, &options()).unwrap();
    watched.run(LONG);
    for _ in 0..2 {
        let mut loaded = Zx81::load(&tape, 0, &options()).unwrap();
        loaded.run(watched.now() - loaded.now());
        assert_eq!(loaded.machine().registers(), watched.machine().registers());
        assert_eq!(
            loaded.image().unwrap().bytes(),
            watched.image().unwrap().bytes()
        );
    }
}
