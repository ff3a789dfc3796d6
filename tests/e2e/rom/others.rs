//! The ROMs of other editions and makers.

use zx81_headless::{Error, Notice};

use super::*;

fn assert_tape_is_instant(options: &Options) {
    let mut zx81 = start(r#"LET A=7 | SAVE "A" | PRINT A"#, options);
    zx81.wait(Until::Report, Time::seconds(1.0)).unwrap();
    assert!(matches!(zx81.take_notices()[..], [Notice::Saved { .. }]));
    press(&mut zx81, "A NEWLINE J SHIFT+P A SHIFT+P");
    let began = zx81.now();
    press(&mut zx81, "NEWLINE");
    assert_eq!(shown(&zx81), "7|0/30");
    assert!(zx81.now() - began < Time::seconds(2.0));
}

#[test]
fn a_10k_rom_runs_whole_and_stays_out_of_snapshots() {
    let with_result = |result: u8| {
        let mut bytes = [&zx81_rom::IMAGE[..], &[0xFF; 2048]].concat();
        bytes[10_000..][..4].copy_from_slice(&[0x01, result, 0, 0xC9]); // LD BC,result / RET
        Options::default().rom(Rom::from_bytes(&bytes).unwrap())
    };
    let options = with_result(42);
    assert_tape_is_instant(&options);

    let snapshot = start("POKE 10001,0 | PRINT USR 10000", &options).snapshot();
    let mut zx81 = Zx81::restore(&snapshot, &options).unwrap();
    zx81.wait(Until::Report, PATIENCE).unwrap();
    assert_eq!(shown(&zx81), "42|0/20");
    assert!(zx81.take_notices().is_empty());
    assert!(matches!(
        Zx81::restore(&snapshot, &with_result(43)),
        Err(Error::NeedsRom(_))
    ));
    assert_eq!(
        shown(&finish("PRINT USR 10000", &with_result(43))),
        "43|0/10"
    );
}

#[test]
#[ignore = "needs ZX81_OTHER_ROMS"]
fn each_known_rom_loads_and_saves_instantly() {
    let folder = std::env::var_os("ZX81_OTHER_ROMS").expect("set ZX81_OTHER_ROMS");
    for name in ["zx81.edition1", "zx81.edition2", "ts1500", "tk85"] {
        println!("{name}");
        let path = std::path::Path::new(&folder).join(format!("{name}.rom"));
        assert_tape_is_instant(&Options::default().rom(Rom::open(path).unwrap()));
    }
}
