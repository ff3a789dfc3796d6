//! What a listing can cost.

use crate::{errors, warnings};

#[test]
fn excess_is_refused() {
    assert!(errors(&"1 CLS\n".repeat(60_000)).contains("longer than any"));
    assert!(errors(&format!("10 PRINT {}", "(".repeat(100_000))).contains("nested"));
    assert!(errors(&format!("10 REM {}", "X".repeat(70_000))).contains("longer than"));
    assert!(
        errors(
            &(1..9)
                .map(|n| format!("{n} REM {}\n", "X".repeat(7000)))
                .collect::<String>()
        )
        .contains("more than any ZX81")
    );
    assert_eq!(errors(&"10 WHAT\n".repeat(1000)).lines().count(), 20);
}

#[test]
fn warnings_and_errors_stop_at_twenty_and_count_the_rest() {
    let text: String = (1..=500).map(|n| format!("{n} REM IT'S\n")).collect();
    let given = warnings(&text);
    assert_eq!(given.len(), 20);
    assert!(given[19].starts_with("20:") && given[19].ends_with("(and 480 more after this)"));
    assert!(errors(&"#!x\n10 WHAT\n".repeat(500)).ends_with("(and 980 more after this)"));
}

#[test]
fn a_short_text_cannot_ask_for_much() {
    assert!(errors(&"#!x\n".repeat(60_000)).contains("longer than any"));
    assert!(errors(&format!("1 REM {}", "[!block=65535]".repeat(30_000))).contains("does not fit"));
}
