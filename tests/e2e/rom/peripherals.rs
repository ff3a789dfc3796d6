//! The cassette port and the ZX Printer.

use zx81_headless::{AddOn, Fit, Key, Notice, Program, TapeSpeed};
use zx81_tape::Name;

use super::*;

fn program(name: &str, listing: &str) -> Program {
    let image = zx81_basic::tokenise(listing, &Default::default())
        .unwrap()
        .image;
    Program::new(Name::from_text(name), image)
}

#[test]
fn save_sends_the_name_and_image_with_the_standard_pulses() {
    for options in roms() {
        let mut zx81 = finish(
            r#"LET A=7 | SAVE "AB" | PRINT A"#,
            &options.tape_speed(TapeSpeed::Real),
        );
        let notices = zx81.take_notices();
        let [
            Notice::Saved {
                program, signal, ..
            },
        ] = &notices[..]
        else {
            panic!("{notices:?}");
        };
        let lengths = signal
            .iter()
            .skip_while(|pulse| !pulse.high)
            .map(|pulse| pulse.length);
        assert_eq!(
            lengths.take(8).collect::<Vec<_>>(),
            [492, 483, 492, 483, 492, 483, 492, 4872]
        );
        assert_eq!(program.name.to_string(), "AB");

        // Saved by a running program, it carries on when loaded, in either ROM.
        for options in roms() {
            let options = options.tape_speed(TapeSpeed::Real);
            let mut loaded = Zx81::load(std::slice::from_ref(program), 0, &options).unwrap();
            loaded.wait(Until::Report, PATIENCE).unwrap();
            assert_eq!(shown(&loaded), "7|0/30");
        }
    }
}

#[test]
fn load_passes_over_other_names() {
    let tape = [
        program("MENU", "10 LOAD \"AB\""),
        program("ABC", "#!autorun\n10 PRINT 1"),
        program("A", "#!autorun\n10 PRINT 2"),
        program("AB", "#!autorun\n10 PRINT 3"),
    ];
    for options in roms() {
        let mut zx81 = Zx81::load(&tape, 0, &options.tape_speed(TapeSpeed::Real)).unwrap();
        zx81.wait(Until::Report, PATIENCE).unwrap();
        assert_eq!(shown(&zx81), "3|0/10");
    }
}

#[test]
fn break_ends_a_wait_for_the_tape() {
    for options in roms() {
        let options = options.tape_speed(TapeSpeed::Real);
        for statement in [r#"LOAD "NONE""#, r#"SAVE "X""#] {
            let mut zx81 = start(statement, &options);
            zx81.run(Time::seconds(0.5));
            zx81.tap(Key::Space, Time::millis(100));
            zx81.wait(Until::Report, PATIENCE).unwrap();
            assert_eq!(shown(&zx81), "D/10");
        }
    }
}

/// The paper, read back through the font.
pub fn printed(zx81: &Zx81) -> Vec<String> {
    let glyphs = zx81.machine().rom()[FONT..].chunks(8);
    let read = |lines: &[[u8; 32]], column: usize| {
        let cell = |mask: u8| lines.iter().map(move |line| line[column] ^ mask);
        let is_cell = |glyph: &[u8]| {
            [0, 0xFF]
                .iter()
                .any(|&mask| cell(mask).eq(glyph.iter().copied()))
        };
        let code = glyphs.clone().position(is_cell);
        code.map_or('¿', |code| zx81_basic::charset::glyph(code as u8))
    };
    let row = |lines| {
        (0..32)
            .map(|column| read(lines, column))
            .collect::<String>()
    };
    let rows = zx81.machine().paper().chunks(8);
    rows.map(|lines| row(lines).trim_end().to_owned()).collect()
}

#[test]
fn the_printer_gets_text_listings_and_the_screen() {
    let long = format!(r#"LPRINT "{}""#, "X".repeat(33));
    let cases = [
        (r#"LPRINT "A",1.5;"#, vec!["A               1.5"]),
        (r#"LPRINT "ABC";AT 0,1;"%X";TAB 1;"D""#, vec!["AXC", " D"]),
        (r#"LPRINT TAB 20;"A","#, vec!["                    A"]),
        (&long, vec!["XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "X"]),
        ("LLIST | PRINT 1", vec!["  10 LLIST", "  20 PRINT 1"]),
        (r#"PRINT "HI" | COPY"#, [vec!["HI"], vec![""; 21]].concat()),
    ];
    for options in roms() {
        for (statements, expected) in &cases {
            assert_eq!(
                printed(&finish(statements, &options)),
                *expected,
                "{statements}"
            );
        }
    }
}

#[test]
fn without_a_printer_the_program_goes_on() {
    for mut options in roms() {
        options.add_ons.push((AddOn::Printer, Fit::Off));
        assert_eq!(
            shown(&finish("LPRINT 1 | COPY | PRINT 2", &options)),
            "2|0/30"
        );
    }
}
