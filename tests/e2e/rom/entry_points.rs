//! What machine code finds at the ROM's fixed addresses. display.rs and peripherals.rs have the rest.

use zx81_basic::{Number, charset, sysvar};
use zx81_headless::Key;
use zx81_machine::Registers;

use super::*;

const CARRY: u16 = 0x01;
const ZERO: u16 = 0x40;
const DATA: u16 = 29000;

fn machines() -> impl Iterator<Item = Zx81> {
    roms().map(|options| enter("FAST", &SPIN, &options))
}

fn call(zx81: &mut Zx81, address: u16, set_up: impl FnOnce(&mut Registers)) -> Registers {
    zx81.call(address, set_up, PATIENCE).unwrap().registers
}

fn push(zx81: &mut Zx81, value: f64) {
    let end = word(zx81, sysvar::STKEND);
    poke(zx81, end, &Number::from_f64(value).unwrap().0);
    zx81.machine_mut().poke_word(sysvar::STKEND, end + 5);
}

fn pop_string(zx81: &mut Zx81) -> String {
    let Registers { de, bc, .. } = call(zx81, 0x13F8, |_| ());
    charset::decode(&peek(zx81, de..de + bc))
}

fn point_at(zx81: &mut Zx81, text: &str) {
    poke(
        zx81,
        DATA,
        &[charset::encode(text).unwrap(), vec![charset::NEWLINE]].concat(),
    );
    zx81.machine_mut().poke_word(sysvar::CH_ADD, DATA);
}

#[test]
fn usr_starts_with_the_registers_and_stack_that_programs_expect() {
    for zx81 in machines() {
        let registers = zx81.machine().registers();
        assert_eq!(
            (registers.bc, registers.iy, registers.i, registers.im),
            (CODE, 0x4000, 0x1E, 1)
        );
        assert_eq!(
            (zx81.peek(0x7FFF), word(&zx81, sysvar::ERR_SP)),
            (0x3E, 0x7FFC)
        );
        assert_eq!(word(&zx81, 0x7FFC), 0x0676);
        assert_eq!([registers.hl, word(&zx81, registers.sp)], [0x1520; 2]);
    }
}

#[test]
fn code_returns_stops_or_goes_on_with_the_next_line() {
    let cases: [(&[u8], &str); 5] = [
        (&[0xD9, 0x11, 0, 0, 0xD9, 0xC9], "BACK|0/40"), // EXX / LD DE,0 / EXX / RET
        (&[0xFD, 0xCB, 1, 0xB6, 0xC9], "BACK|0/40"),    // RES 6,(FLAGS), as after a string / RET
        (&[0xCF, 0x0D], "E/30"),                        // RST 8
        (&[0x31, 0xFE, 0x7F, 0xC3, 0x76, 0x06], "BACK|0/40"), // LD SP,7FFE / JP 0676
        (&[0xC7], "K"),                                 // RST 0
    ];
    for options in roms() {
        for (code, expected) in cases {
            let mut zx81 = enter("FAST", code, &options);
            zx81.run(Time::seconds(5.0));
            assert_eq!(shown(&zx81), expected, "{code:02X?}");
        }
    }
}

#[test]
fn starting_afresh_uses_ram_up_to_bc() {
    for options in roms() {
        let mut zx81 = enter("FAST", &[0x01, 0xFF, 0x5F, 0xC3, 0xCB, 0x03], &options);
        zx81.run(Time::seconds(5.0));
        assert_eq!(
            (word(&zx81, sysvar::RAMTOP), zx81.peek(CODE)),
            (0x6000, 0x01)
        );
    }
}

#[test]
fn printing() {
    for mut zx81 in machines() {
        call(&mut zx81, 0x08F5, |r| r.bc = 0x0102);
        let kept = call(&mut zx81, 0x0010, |r| {
            (r.af, r.bc, r.de, r.hl) = (38 << 8, 1, 2, 3)
        });
        assert_eq!((kept.af >> 8, kept.bc, kept.de, kept.hl), (38, 1, 2, 3));
        call(&mut zx81, 0x0010, |r| r.af = 0x7600);
        poke(&mut zx81, DATA, &[39, 66, 40]);
        call(&mut zx81, 0x0B6B, |r| (r.de, r.bc) = (DATA, 2));
        push(&mut zx81, -1.5);
        call(&mut zx81, 0x15DB, |_| ());
        assert_eq!([1, 2].map(|row| zx81.screen().row(row)), ["  A", "BPI-1.5"]);

        assert_eq!(
            call(&mut zx81, 0x094B, |r| (r.af, r.hl) = (227 << 8, 3)).hl,
            3
        );
        assert_eq!(zx81.screen().row(2), "BPI-1.5 STOP");

        call(&mut zx81, 0x0C0E, |_| ());
        assert_eq!(zx81.screen().row(0), "  A");
        call(&mut zx81, 0x0A2A, |_| ());
        assert_eq!(shown(&zx81), "");
    }
}

#[test]
fn plotting_is_chosen_by_t_addr() {
    for mut zx81 in machines() {
        for (t_addr, expected) in [(0x9B, " ▝"), (0xA0, "")] {
            zx81.poke(sysvar::T_ADDR, t_addr);
            call(&mut zx81, 0x0BB2, |r| r.bc = 43 << 8 | 3);
            assert_eq!(zx81.screen().row(0), expected);
        }
    }
}

#[test]
fn every_key_scans_and_decodes_to_its_code() {
    for mut zx81 in machines() {
        let idle = zx81.call(0x02BB, |_| (), PATIENCE).unwrap();
        assert_eq!(
            (idle.registers.hl, idle.time, zx81.peek(sysvar::MARGIN)),
            (0xFFFF, Time(755), 55)
        );

        for character in "ZAQ10P\n .B:\"+£*".chars() {
            zx81.press(Chord::for_char(character).unwrap());
            let scan = call(&mut zx81, 0x02BB, |_| ()).hl;
            zx81.release_all();
            let key = call(&mut zx81, 0x07BD, |r| r.bc = scan);
            let code = charset::code(character).unwrap_or(charset::NEWLINE);
            assert_eq!(
                (key.af & CARRY, zx81.peek(key.hl), key.hl - key.de),
                (CARRY, code, 0x7D)
            );
        }
        assert_eq!(
            call(&mut zx81, 0x07BD, |r| r.bc = 0xF9FD).af & CARRY,
            0,
            "two keys"
        );

        assert_eq!(call(&mut zx81, 0x0F46, |_| ()).af & CARRY, CARRY);
        zx81.press(Key::Space);
        assert_eq!(call(&mut zx81, 0x0F46, |_| ()).af & CARRY, 0);
    }
}

#[test]
fn modes_are_set_and_remembered() {
    for mut zx81 in machines() {
        for (address, flags) in [
            (0x0F2B, 0xC0),
            (0x02E7, 0x40),
            (0x0207, 0xC0),
            (0x0F23, 0),
            (0x0207, 0),
        ] {
            call(&mut zx81, address, |_| ());
            assert_eq!(zx81.peek(sysvar::CDFLAG) & 0xC0, flags, "{address:04X}");
            assert_eq!(zx81.machine().nmi_enabled(), flags == 0xC0);
        }
    }
}

#[test]
fn arguments_are_read_from_the_line() {
    for mut zx81 in machines() {
        point_at(&mut zx81, r#" ; "ABC"    ,?)"#);
        zx81.poke(DATA + 13, 66); // PI
        assert_eq!(call(&mut zx81, 0x0018, |_| ()).af >> 8, 25);
        assert_eq!(call(&mut zx81, 0x0020, |_| ()).hl, DATA + 3);
        assert_eq!(call(&mut zx81, 0x0F55, |_| ()).af >> 8, 26);
        assert_eq!(zx81.peek(sysvar::FLAGS) & 0x40, 0);
        assert_eq!(pop_string(&mut zx81), "ABC");
        call(&mut zx81, 0x0020, |_| ());
        assert_eq!(call(&mut zx81, 0x0D92, |_| ()).af >> 8, 17);
        assert_eq!(call(&mut zx81, 0x0EA7, |_| ()).bc, 3);
    }
}

#[test]
fn numbers_go_on_and_off_the_calculator_stack() {
    for mut zx81 in machines() {
        let mut pop = |address, value| {
            push(&mut zx81, value);
            call(&mut zx81, address, |_| ())
        };
        for (value, size, flags) in [(1234.5, 1235, ZERO), (-2.5, 3, 0), (0.4, 0, ZERO)] {
            let found = pop(0x158A, value);
            assert_eq!(
                (found.bc, found.af & (CARRY | ZERO)),
                (size, flags),
                "{value}"
            );
        }
        assert_eq!(pop(0x158A, 65535.5).af & CARRY, CARRY);
        assert_eq!(pop(0x15CD, 254.5).af & (0xFF00 | CARRY), 0xFF00);
        assert_eq!(pop(0x15CD, 255.5).af & CARRY, CARRY);

        call(&mut zx81, 0x1520, |r| r.bc = 54321);
        call(&mut zx81, 0x151D, |r| r.af = 3 << 8);
        call(&mut zx81, 0x151D, |r| r.af = 7 << 8);
        assert_eq!(call(&mut zx81, 0x0BF5, |_| ()).bc, 0x0703);
        call(&mut zx81, 0x1BD5, |_| ());
        assert_eq!(pop_string(&mut zx81), "54321");
    }
}

#[test]
fn lines_and_keywords_are_found() {
    for mut zx81 in machines() {
        let line = call(&mut zx81, 0x09D8, |r| r.hl = 15);
        assert_eq!(
            (line.hl, line.de, line.af & ZERO),
            (sysvar::PROGRAM + 6, sysvar::PROGRAM, 0)
        );
        assert_eq!(call(&mut zx81, 0x09D8, |r| r.hl = 20).af & ZERO, ZERO);
        let step = call(&mut zx81, 0x09F2, |r| r.hl = line.hl);
        assert_eq!((step.hl, step.de, step.bc), (line.hl, line.hl + 6, 6));

        for code in (64..=66).chain(193..=255).filter(|&code| code != 195) {
            let start = call(&mut zx81, 0x0975, |r| r.af = u16::from(code) << 8).bc;
            let end = (start..)
                .find(|&address| zx81.peek(address) >= 128)
                .unwrap();
            assert!(zx81_rom::is_table(start) && zx81_rom::is_table(end));
            assert_eq!(
                charset::decode(&peek(&zx81, start..end + 1)),
                charset::spelling(code)
            );
        }
    }
}

#[test]
fn pointers_move_and_the_variables_are_cut_short() {
    for mut zx81 in machines() {
        let pointers = |zx81: &Zx81| {
            [sysvar::VARS, sysvar::E_LINE, sysvar::STKEND].map(|pointer| word(zx81, pointer))
        };
        let [variables, line, end] = pointers(&zx81);
        let found = call(&mut zx81, 0x09AD, |r| (r.hl, r.bc) = (variables, 27));
        assert_eq!((found.de, found.bc), (end, end - variables + 1));
        assert_eq!(pointers(&zx81), [variables, line + 27, end + 27]);

        call(&mut zx81, 0x149D, |r| r.hl = variables + 9);
        assert_eq!(pointers(&zx81), [variables, variables + 10, variables + 10]);
        assert_eq!(zx81.peek(variables + 9), 0x80);
        call(&mut zx81, 0x149A, |_| ());
        assert_eq!(pointers(&zx81), [variables, variables + 1, variables + 1]);
    }
}

#[test]
fn whole_numbers_are_multiplied() {
    for mut zx81 in machines() {
        let found = call(&mut zx81, 0x1309, |r| (r.hl, r.de, r.bc) = (255, 257, 9));
        assert_eq!((found.hl, found.de, found.bc), (65535, 257, 9));
    }
}

#[test]
fn some_rows_are_copied_and_the_printers_buffer_is_emptied() {
    for mut zx81 in machines() {
        poke(&mut zx81, DATA, &[38, 0x76, 39, 40, 0x76, 41]);
        call(&mut zx81, 0x0010, |r| r.af = 42 << 8);
        call(&mut zx81, 0x086B, |r| r.de = 2 << 8);
        call(&mut zx81, 0x0876, |r| (r.hl, r.de) = (DATA, 2 << 8));
        assert_eq!(peripherals::printed(&zx81), ["E", "", "A", "BC"]);

        call(&mut zx81, 0x08E9, |r| (r.hl, r.bc) = (DATA + 5, 3 << 8));
        assert_eq!(peek(&zx81, DATA..DATA + 6), [38, 0x76, 0, 0, 0, 41]);
        zx81.poke(0x405B, 1);
        call(&mut zx81, 0x08E2, |_| ());
        assert_eq!(
            [0x4038, 0x405B, 0x405C].map(|at| zx81.peek(at)),
            [0xBC, 0, 0x76]
        );
    }
}

#[test]
fn peek_and_usr_reach_memory_where_the_crate_says() {
    let mut zx81 = start("LET A=PEEK 1234 | RAND USR 3883", &Options::default());
    for (instruction, address) in [(zx81_rom::PEEK_READ, 1234), (zx81_rom::USR_JUMP, 3883)] {
        zx81.wait(Until::Pc(instruction), PATIENCE).unwrap();
        assert_eq!(zx81.machine().registers().bc, address);
    }
}
