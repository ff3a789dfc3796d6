//! What `check` says must fail, held against the machine.

use zx81_headless::{Time, Zx81};

/// Each statement has a `?`, then the last value that works there and the first that fails.
const EDGES: [(&str, &str, &str); 41] = [
    ("PRINT AT ?,0;", "21.4", "21.5"),
    ("PRINT AT ?,0;", "-21", "-22"),
    ("PRINT 1;AT 0,?;1", "31", "4*8"),
    ("POKE 16418,0\nPRINT AT ?,0;", "23", "24"),
    ("PRINT TAB ?;", "255", "256"),
    ("PRINT TAB ?;", "NOT PI", "-SGN PI"),
    ("PLOT ?,0", "63", "VAL \"64\""),
    ("PLOT ?,0", "-63", "-64"),
    ("IF 1 THEN UNPLOT 0,?", "43", "(40+INT PI)+1"),
    ("POKE 16507,?", "255", "256"),
    ("POKE 16507,?", "-255", "-256"),
    ("POKE ?,0", "0", "-1"),
    ("PRINT PEEK ?", "65535", "65536"),
    ("PRINT LEN CHR$ ?", "255", "256"),
    ("PRINT LEN CHR$ ?", "0", "-1"),
    ("RAND ?", "65535", "65536"),
    ("GOTO ?", "9999", "-1"),
    ("GOSUB ?", "9999", "65536"),
    ("PRINT \"ABC\"(?)", "3", "4"),
    ("PRINT \"A C\"(?)", "2 TO 1", "0"),
    ("PAUSE ?", "1", "-1"),
    ("PRINT SQR ?", "0", "-1"),
    ("PRINT LN ?", "1E-9", "0"),
    ("PRINT ASN ?", "1", "1.01"),
    ("PRINT ACS ?", "-1", "-2"),
    ("PRINT EXP ?", "88", "89"),
    ("PRINT 1E38*?", "1", "2"),
    ("PRINT RND/?", "1", "0"),
    ("PRINT 1/?", "2-2", "(2-2)"),
    ("PRINT ?**2", "-2", "(-2)"),
    ("DIM A(?)", "1", "0"),
    ("DIM A(5)\nLET A(?)=1", "5", "6"),
    ("DIM A(5)\nPRINT A(?)", "1", "0"),
    ("DIM A(5)\nDIM A(7)\nPRINT A(?)", "7", "8"),
    ("DIM A(2,3)\nPRINT A(?)", "2,3", "2,4"),
    ("DIM A(2,3)\nPRINT A(?)", "1,1", "1"),
    ("DIM A(2)\nPRINT AT A(?),0", "2", "3"),
    ("DIM A$(2,3)\nPRINT A$(?)", "2", "3"),
    ("DIM A$(2,3)\nPRINT A$(?)", "1,9 TO 8", "1,4"),
    ("LET A$=\"ABC\"\nPRINT A$(?)\nDIM A$(1)", "3", "0"),
    ("LET N=9\nDIM A(1)\nDIM A(N)\nPRINT A(?)", "9", "-1"),
];

#[test]
fn constants_are_found_exactly_where_the_rom_refuses_them() {
    for (statements, works, fails) in EDGES {
        for (value, should_fail) in [(works, false), (fails, true)] {
            let text = statements.replace('?', value);
            let listing = zx81_basic::tokenise(&text, &Default::default()).unwrap();
            let findings = zx81_basic::check(&listing.image);
            let is_found = findings.iter().any(|it| it.message.ends_with("must fail"));
            let mut zx81 = Zx81::from_basic(&text, &crate::options()).unwrap();
            zx81.run(Time::seconds(2.0));
            let has_failed = zx81.report().unwrap().code != '0';
            assert_eq!((is_found, has_failed), (should_fail, should_fail), "{text}");
        }
    }
}
