//! Lines, comments, labels and pages around the BASIC.

use crate::{codes, errors, listed, warnings};

#[test]
fn a_number_may_set_the_step_and_stand_before_a_label() {
    assert_eq!(
        listed("GOSUB @a\n100+5 CLS\nCLS\n200 @a:\nCLS\n300+0 @b: CLS\nGOTO @b"),
        "10 GOSUB 200\n100 CLS\n105 CLS\n200 CLS\n300 CLS\n301 GOTO 300\n"
    );
}

#[test]
fn the_longest_label_is_meant() {
    assert_eq!(
        listed("1 @a: CLS\n2 @a-1: CLS\n3 @A: CLS\n4 @x.y!: PRINT @a-1;@a-12;@A;@X.Y!"),
        "1 CLS\n2 CLS\n3 CLS\n4 PRINT 2;1-12;3;4\n"
    );
    assert!(errors("@a: CLS\n@a: CLS").starts_with("2:1: the label @a is defined twice"));
}

#[test]
fn a_label_in_text_becomes_its_number() {
    assert_eq!(listed("@a: GOTO VAL \"@a\""), "10 GOTO VAL \"10\"\n");
    assert_eq!(warnings("@a: GOTO VAL \"@a\""), [""; 0]);
    assert_eq!(listed("@a: REM SEE @a"), "10 REM SEE 10\n");
    assert_eq!(warnings("@a: REM SEE @a").len(), 1);
}

#[test]
fn a_sum_on_a_label_is_warned_of_unless_the_step_is_given() {
    for sum in ["@t+2*RND", "2*RND+@t"] {
        assert!(warnings(&format!("@t: GOTO {sum}\nCLS"))[0].contains("2 apart"));
        assert_eq!(warnings(&format!("10+2 @t: GOTO {sum}\nCLS")), [""; 0]);
    }
}

#[test]
fn spaces_at_the_end_of_a_rem_are_kept_unless_every_line_has_them() {
    assert_eq!(codes("1 REM A  \n2 CLS"), [234, 38, 0, 0]);
    assert_eq!(codes("1 REM \n2 CLS"), [234]);
    assert_eq!(codes("1 REM A  \n2 CLS  \n"), [234, 38]);
    assert_eq!(warnings("1 REM A  \n2 CLS  \n").len(), 1);
}

#[test]
fn a_blank_graphic_does_not_continue_a_rem() {
    assert_eq!(listed("1 REM A\\  \n2 CLS"), "1 REM A\\{0}\n2 CLS\n");
    assert_eq!(listed("1 REM A\\  \nB"), "1 REM AB\n");
    assert_eq!(listed("1 IF 1 THEN \\  \nCLS"), "1 IF 1 THEN CLS\n");
    assert!(warnings("1 REM A\\\n2 CLS")[0].contains("part of the REM"));
}

#[test]
fn a_comment_goes_on_unless_basic_follows() {
    assert_eq!(
        listed("1 CLS\n# one \\\ntwo \\\nthree\n2 CLS"),
        "1 CLS\n2 CLS\n"
    );
    assert_eq!(listed("# in C:\\\n2 CLS"), "2 CLS\n");
    assert!(warnings("# in C:\\\n2 CLS")[0].contains("EightyOne"));
    assert_eq!(listed("#!!!\n#!\n#!/bin/zx81\n#! Note\n1 CLS"), "1 CLS\n");
}

#[test]
fn a_page_of_markdown_gives_its_blocks_of_basic() {
    for page in [
        "# A\n\nPrint it.\n```basic\n10 CLS\n```\n20 people did.",
        "Run:\n```sh\nzx81 a.md\n```\n1. Type\n   ~~~\n   10 CLS\n   ~~~\n```basic\nRUN\n```",
        "Then:\n````\nCLS\n````",
        "~~~\nPRINT SHOP\n~~~\n10 CLS",
    ] {
        assert_eq!(listed(page), "10 CLS\n", "{page}");
    }
    let parts = "```\n10 CLS\n```\nand\n```\n20 CLS\n```";
    assert_eq!(listed(parts), "10 CLS\n20 CLS\n");
    assert!(warnings(parts)[0].starts_with("6:1: the page has 2 blocks"));
    assert!(errors("Text\n```\n10 CLS\n20 PRNT\n```").starts_with("4:4: "));
}
