use zx81_headless::{Key, Symbols};

use super::*;

#[test]
fn lines_are_counted_and_share_out_the_time() {
    let mut zx81 = start("10 FOR I=1 TO 10\n20 LET K$=INKEY$\n30 NEXT I\n40 GOTO 40");
    zx81.log_keys(true);
    zx81.tap_later(Key::Q, SECOND, Time::millis(100));
    let profile = zx81.profile(Time::seconds(2.0), None);

    assert_eq!(
        [10, 20, 30].map(|line| profile.lines[&line].count),
        [1, 10, 10]
    );
    assert_eq!(
        profile.lines.values().map(|cost| cost.time.0).sum::<u64>(),
        profile.time.0
    );
    assert_eq!(
        profile
            .lines
            .values()
            .map(|cost| cost.display.0)
            .sum::<u64>(),
        profile.display.0
    );
    assert!((70..80).contains(&(100 * profile.display.0 / profile.time.0)));
    assert_eq!(
        (profile.polls, profile.presses),
        (10, vec![(SECOND, Key::Q)])
    );
}

#[test]
fn poll_intervals_are_those_of_the_code() {
    // LD A,FB / IN A,(FE) / JR back: 7 + 11 + 12 T-states.
    let mut zx81 = start(&with_code(
        &[0x3E, 0xFB, 0xDB, 0xFE, 0x18, 0xFA],
        "10 FAST\n20 RAND USR 16514",
    ));
    let intervals = zx81
        .profile(Time::millis(100), None)
        .poll_intervals
        .unwrap();
    assert_eq!(
        [intervals.least, intervals.mean, intervals.greatest],
        [Time(30); 3]
    );
}

#[test]
fn time_at_a_report_belongs_to_no_line() {
    let profile = start("10 STOP").profile(Time::seconds(2.0), None);
    assert!(profile.lines[&10].time < Time::millis(500));
}

#[test]
fn labels_get_their_instructions_time() {
    let listing = with_code(
        &machine_code::ADD,
        "10 FAST\n20 FOR I=1 TO 3\n30 RAND USR 16514\n40 NEXT I\n50 GOTO 50",
    );
    let symbols = Symbols::parse("add EQU 4082H\nstore EQU 4083H\nWIDTH EQU 32").unwrap();
    let profile = start(&listing).profile(Time::millis(200), Some(&symbols));
    let labels: Vec<_> = profile
        .labels
        .iter()
        .map(|(label, cost)| (label.as_str(), cost.count, cost.time.0))
        .collect();
    assert_eq!(labels[1..], [("add", 3, 33), ("store", 3, 78)]);
    assert_eq!(labels[0].0, "(ROM)");
}
