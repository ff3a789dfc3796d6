//! Loops in programs and scripts meet limits, which say what they left out.

use zx81_headless::{Error, Notice, NoticeLimit, Script, Symbols};

use super::*;

fn saved_names(notices: &[Notice]) -> Vec<String> {
    let name = |notice: &Notice| match notice {
        Notice::Saved { program, .. } => Some(program.name.to_string()),
        _ => None,
    };
    notices.iter().filter_map(name).collect()
}

#[test]
fn of_many_saves_the_first_and_the_last_are_kept_and_the_rest_counted() {
    let listing = "5 FAST\n10 FOR I=1 TO 150\n20 SAVE STR$ I\n30 NEXT I";
    let kept: Vec<_> = (1..=90).chain(142..=150).map(|it| it.to_string()).collect();
    for slice in [LONG, Time::millis(20)] {
        let (mut zx81, mut limit, mut notices) = (start(listing), NoticeLimit::default(), vec![]);
        while zx81.report().is_none() {
            zx81.run(slice);
            notices.extend(
                zx81.take_notices()
                    .into_iter()
                    .filter_map(|it| limit.admit(it)),
            );
        }
        notices.extend(limit.finish());
        assert_eq!(saved_names(&notices), kept);
        assert!(matches!(
            notices[90..92],
            [
                Notice::SaveLimit,
                Notice::LeftOut {
                    saves: 51,
                    others: 0,
                    ..
                }
            ]
        ));
        let on_tape: Vec<_> = zx81.tape().iter().map(|it| it.name.to_string()).collect();
        assert_eq!(
            (on_tape.len(), &*on_tape[0], &*on_tape[1]),
            (101, "PROGRAM", "51")
        );
    }
}

#[test]
fn long_signals_meet_the_limit_early_and_the_last_keeps_its_own() {
    let mut zx81 = start("10 SAVE \"X\"");
    finish(&mut zx81);
    let mut save = zx81.take_notices().remove(0);
    let Notice::Saved { signal, .. } = &mut save else {
        panic!("{save}")
    };
    // 1,000 s make a WAV of 44 MB.
    let length = Time::seconds(1000.0).0 as u32;
    signal.push(zx81_tape::signal::Pulse {
        high: false,
        length,
    });
    let mut limit = NoticeLimit::default();
    let at_once: Vec<_> = (0..10).filter_map(|_| limit.admit(save.clone())).collect();
    assert_eq!(saved_names(&at_once).len(), 3);
    assert!(matches!(
        &limit.finish()[..],
        [Notice::LeftOut { saves: 6, .. }, Notice::Saved { signal, .. }] if signal.len() == 1
    ));
}

#[test]
fn a_flood_of_one_kind_of_notice_hides_no_other() {
    let mut limit = NoticeLimit::default();
    let passed = (0..80).filter_map(|_| limit.admit(Notice::NotOnTape(None)));
    assert_eq!(passed.count(), 50);
    assert!(limit.admit(Notice::VariablesCleared).is_some());
    assert_eq!(
        limit.finish()[0].to_string(),
        "more notes that are not shown: 30"
    );
}

fn refusal(script: &str) -> String {
    let outcome = Script::parse(script, "a.zxtest").and_then(|it| it.run(&options()));
    outcome.unwrap_err().to_string()
}

#[test]
fn a_scripts_mistakes_are_capped_and_counted() {
    let Err(Error::Script(mistakes)) = Script::parse(&"nonsense\n".repeat(50), "a.zxtest") else {
        panic!("no mistakes")
    };
    let last = mistakes.last().unwrap();
    assert_eq!((mistakes.len(), last.line), (21, 21));
    assert_eq!(last.message, "further mistakes from this line on: 30");
}

#[test]
fn a_script_past_a_limit_is_told_which() {
    let moments: String = (0..1100).map(|name| format!("save m{name}\n")).collect();
    for (script, limit) in [
        ("\n".repeat(500_001), "500000 lines"),
        (format!("#{}", " #".repeat(250_000)), "500000 bytes"),
        (format!("mark {}", "m".repeat(201)), "200 bytes"),
        ("repeat 1001\npress A\nend".into(), "1000 key commands"),
        (moments, "200 MB of saved moments"),
    ] {
        assert!(refusal(&script).contains(limit), "{}", refusal(&script));
    }
}

#[test]
fn symbols_have_a_limit() {
    let text: String = (0..=200_000).map(|name| format!("s{name}=1\n")).collect();
    assert!(
        Symbols::parse(&text)
            .unwrap_err()
            .to_string()
            .contains("over 200000 symbols")
    );
}
