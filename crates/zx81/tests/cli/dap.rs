//! `zx81 dap`, as an editor uses it.

mod client;

use serde_json::json;

use crate::{folder, ok};
use client::Client;

const GAME: &str = "\
10 DIM B(2,2)
20 LET N$=\"BOB\"
30 FOR I=1 TO 5

40 GOSUB 100
50 NEXT I
60 PRINT N$;B(2,1)
70 PRINT 1/(I-6)
100 LET B(2,1)=B(2,1)+I
110 RETURN
";
const CALLER: &str = "#!binary 1 code.bin\n10 PRINT USR 16514\n20 POKE 16507,9\n30 GOTO 10\n";
const CODE: &str = "\
        org 16514
main:   ld bc,3
        call store
        inc bc
        ret
store:  ld (16507),bc
        ret
";
const BYTES: [u8; 13] = [
    1, 3, 0, 0xCD, 0x8A, 0x40, 3, 0xC9, 0xED, 0x43, 0x7B, 0x40, 0xC9,
];

fn basic() -> Client {
    Client::launch(
        folder(&[("game.bas", GAME)]),
        json!({ "program": "game.bas" }),
    )
}

fn machine_code() -> Client {
    let symbols = "main EQU 04082H\nstore EQU 0408AH";
    let folder = folder(&[
        ("game.bas", CALLER),
        ("code.asm", CODE),
        ("code.sym", symbols),
    ]);
    std::fs::write(folder.path().join("code.bin"), BYTES).unwrap();
    let mut client = Client::launch(folder, json!({ "program": "game.bas" }));
    client.break_at("game.bas", json!([{ "line": 2 }]));
    assert_eq!(client.go("configurationDone"), "breakpoint game.bas:2");
    client.break_at("game.bas", json!([]));
    client
}

#[test]
fn basic_steps_in_over_out_and_back() {
    let mut client = basic();
    let bound = client.break_at(
        "game.bas",
        json!([{ "line": 1 }, { "line": 4 }, { "line": 11 }]),
    );
    assert_eq!(
        (&bound[1]["line"], &bound[2]["verified"]),
        (&json!(5), &json!(false))
    );
    assert_eq!(client.go("configurationDone"), "breakpoint game.bas:1");
    assert_eq!(client.go("continue"), "breakpoint game.bas:5");
    client.break_at("game.bas", json!([]));
    for (command, stop) in [
        ("stepIn", "step game.bas:9 game.bas:5"),
        ("stepOut", "step game.bas:6"),
        ("next", "step game.bas:5"),
        ("next", "step game.bas:6"),
        ("stepBack", "step game.bas:5"),
        ("continue", "exception game.bas:8"),
        ("stepBack", "step game.bas:8"),
        ("stepBack", "step game.bas:7"),
    ] {
        assert_eq!(client.go(command), stop, "{command}");
    }
    assert!(
        client
            .output
            .contains("game.bas:8: report 6/70: a number too big")
    );
    assert_eq!(client.evaluate("screen").trim(), "");
    assert_eq!(client.go("reverseContinue"), "entry game.bas:1");
}

#[test]
fn breakpoints_take_conditions_counts_and_messages() {
    let mut client = basic();
    let bound = client.break_at(
        "game.bas",
        json!([
            { "line": 5, "condition": "i == 2 && n$=\"BOB\"" },
            { "line": 6, "hitCondition": "4" },
            { "line": 10, "logMessage": "{N$} has {B(2,1)}" },
            { "line": 2, "hitCondition": "often" },
        ]),
    );
    assert!(bound[3]["message"].as_str().unwrap().contains("hit count"));
    assert_eq!(client.go("configurationDone"), "breakpoint game.bas:5");
    assert_eq!(client.evaluate("I"), "2");
    assert_eq!(client.go("continue"), "breakpoint game.bas:6");
    assert_eq!(
        client.output,
        "BOB has 1\nBOB has 3\nBOB has 6\nBOB has 10\n"
    );
    client.break_at("game.bas", json!([{ "line": 5, "condition": "I=2" }]));
    assert_eq!(client.go("reverseContinue"), "breakpoint game.bas:5");
    assert_eq!(client.evaluate("B(I,1)*10"), "10");
    for (wrong, why) in [
        ("1/0", "too big"),
        ("Z", "does not exist"),
        ("1+", "not an expression"),
    ] {
        assert!(
            client
                .refused("evaluate", json!({ "expression": wrong }))
                .contains(why)
        );
    }
}

#[test]
fn variables_are_read_changed_and_watched() {
    let mut client = basic();
    client.break_at("game.bas", json!([{ "line": 5 }]));
    client.go("configurationDone");
    client.break_at("game.bas", json!([]));
    assert_eq!(client.values(1), "B()=array (2,2) N$=\"BOB\" I=1");
    client.set(1, "N$", "N$+\"BY \"");
    client.set(6, "B(2,1)", "100");
    client.set(8, "TO", "3");
    assert_eq!(client.values(6), "B(1,1)=0 B(1,2)=0 B(2,1)=100 B(2,2)=0");
    client.watch(json!({ "name": "B()", "variablesReference": 1 }));
    assert_eq!(
        client.go("continue"),
        "data breakpoint game.bas:10 game.bas:5"
    );
    assert_eq!(
        client.go("reverseContinue"),
        "data breakpoint game.bas:9 game.bas:5"
    );
    assert_eq!(client.evaluate("B(2,1)"), "100");
    client.ask("setDataBreakpoints", json!({ "breakpoints": [] }));
    client.break_at("game.bas", json!([{ "line": 8 }]));
    client.go("continue");
    assert_eq!(client.evaluate("screen").trim(), "BOBBY 106");
}

#[test]
fn one_stack_shows_machine_code_and_basic() {
    let mut client = machine_code();
    for (command, stop) in [
        ("stepIn", "step code.asm:2 game.bas:2"),
        ("next", "step code.asm:3 game.bas:2"),
        ("stepIn", "step code.asm:6 code.asm:3 game.bas:2"),
        ("stepOut", "step code.asm:4 game.bas:2"),
        ("stepBack", "step code.asm:7 code.asm:3 game.bas:2"),
        ("stepBack", "step code.asm:6 code.asm:3 game.bas:2"),
        ("stepBack", "step code.asm:3 game.bas:2"),
        ("next", "step code.asm:4 game.bas:2"),
    ] {
        assert_eq!(client.go(command), stop, "{command}");
    }
    assert_eq!(
        [client.evaluate("c"), client.evaluate("store+bc")],
        ["3", "16525"]
    );
    client.set(2, "BC", "$0028");
    assert_eq!(
        [client.go("next"), client.go("next")],
        ["step code.asm:5 game.bas:2", "step game.bas:3"]
    );
    assert_eq!(client.evaluate("screen").trim(), "41");
}

#[test]
fn going_back_finds_who_last_wrote() {
    let mut client = machine_code();
    client.ask(
        "setFunctionBreakpoints",
        json!({ "breakpoints": [{ "name": "main", "hitCondition": "3" }] }),
    );
    assert_eq!(client.go("continue"), "breakpoint code.asm:2 game.bas:2");
    client.ask("setFunctionBreakpoints", json!({ "breakpoints": [] }));
    client.watch(json!({ "name": "16507", "asAddress": true, "bytes": 2 }));
    assert_eq!(client.go("reverseContinue"), "data breakpoint game.bas:3");
    assert_eq!(
        client.go("reverseContinue"),
        "data breakpoint code.asm:6 code.asm:3 game.bas:2"
    );
    assert!(client.output.contains("store writes"), "{}", client.output);
    assert_eq!(client.evaluate("PEEK 16507"), "9");
}

#[test]
fn a_crash_stops_at_its_cause() {
    let mut client = machine_code();
    // LD IX,0, in place of the store.
    client.ask(
        "writeMemory",
        json!({ "memoryReference": "0x408A", "data": "3SEAAA==" }),
    );
    assert_eq!(
        client.go("continue"),
        "exception code.asm:6 code.asm:3 game.bas:2"
    );
    assert!(client.output.contains("IX"), "{}", client.output);
}

#[test]
fn memory_is_read_written_and_disassembled() {
    let mut client = machine_code();
    client.ask(
        "writeMemory",
        json!({ "memoryReference": "0x4082", "offset": 1, "data": "Bw==" }),
    );
    let read = client.ask(
        "readMemory",
        json!({ "memoryReference": "0x4082", "count": 3 }),
    );
    assert_eq!(read["data"], "AQcA");
    assert!(
        client
            .refused(
                "writeMemory",
                json!({ "memoryReference": "0", "data": "Bw==" })
            )
            .contains("no RAM")
    );
    let mut disassemble = |at: &str| {
        let arguments =
            json!({ "memoryReference": at, "instructionOffset": -200, "instructionCount": 400 });
        client.ask("disassemble", arguments)["instructions"]
            .as_array()
            .unwrap()
            .clone()
    };
    let around = disassemble("0x4085");
    assert_eq!(
        [&around[199]["instruction"], &around[200]["instruction"]],
        ["LD BC,$0007", "CALL store"]
    );
    assert_eq!(around[200]["line"], 3);
    for edge in [disassemble("0x0"), disassemble("0xFFFF")] {
        assert_eq!(edge.len(), 400);
        assert!(edge.iter().any(|it| it["presentationHint"] == "invalid"));
    }
}

#[test]
fn a_tape_is_shown_as_its_listing_and_takes_keys_from_the_console() {
    let folder = folder(&[("source.bas", "10 INPUT A\n20 PRINT A*2\n30 STOP")]);
    ok(&folder, &["convert", "source.bas", "game.p"]);
    let mut client = Client::launch(
        folder,
        json!({ "program": "game.p", "stopOnEntry": true, "ram": "1k" }),
    );
    assert_eq!(client.go("configurationDone"), "entry game.p.bas:1");
    let listing = client.ask("source", json!({ "sourceReference": 1 }));
    assert_eq!(listing["content"], "10 INPUT A\n20 PRINT A*2\n30 STOP\n");
    assert_eq!(client.evaluate("PEEK (RAMTOP+1)"), "68");
    client.ask("continue", json!({}));
    assert_eq!(client.go("pause"), "pause game.p.bas:1");
    client.evaluate("type 21\\n");
    assert_eq!(client.go("next"), "step game.p.bas:2");
    assert_eq!(client.evaluate("A"), "21");
    client.ask("continue", json!({}));
    client.event("terminated");
}

#[test]
fn bad_messages_are_answered_and_the_server_goes_on() {
    let mut client = Client::start(folder(&[("game.bas", GAME), ("bad.bas", "10 PRNT")]));
    client.write(b"Content-Length: 3\r\n\r\n{,}");
    assert_eq!(client.read()["success"], false);
    for (command, arguments, why) in [
        ("stackTrace", json!(null), "no program"),
        ("launch", json!({}), "`program`"),
        (
            "launch",
            json!({ "program": "none.p" }),
            "none.p: no such file",
        ),
        ("launch", json!({ "program": "bad.bas" }), "bad.bas:1:4"),
        (
            "launch",
            json!({ "program": "game.bas", "ram": "3k" }),
            "16k",
        ),
    ] {
        let message = client.refused(command, arguments);
        assert!(message.contains(why), "{message}");
    }
    client.ask("launch", json!({ "program": "game.bas", "window": false }));
    assert!(client.refused("dance", json!(7)).contains("dance"));
    let other = client.break_at("bad.bas", json!([{ "line": 1 }]));
    assert!(other[0]["message"].as_str().unwrap().contains("no lines"));
    assert_eq!(client.leave(), Some(0));
}

/// Time, registers and all memory, after much stepping, looking and going back.
#[test]
fn a_debugged_run_equals_a_plain_one() {
    use zx81_debug::{Breakpoint, Group, Motion, Names, Session, Stride, Trigger};
    use zx81_headless::{Key, Time, Zx81};

    let listing = "10 LET A=RND\n20 PRINT AT A*20,0;INKEY$;A\n30 GOSUB 50\n40 GOTO 10\n50 RETURN";
    let mut plain = Zx81::from_basic(listing, &Default::default()).unwrap();
    plain.tap_later(Key::Q, Time::millis(300), Time::millis(700));
    let mut debugged = plain.clone();
    let mut session = Session::new(&mut debugged, Default::default());
    let triggers = [
        Trigger::Line(30),
        Trigger::Variable("A".into()),
        Trigger::Instruction(0x10),
    ];
    session.set_breakpoints(&debugged, triggers.map(|it| Breakpoint::new(1, it)).into());
    let motions = [
        Motion::In,
        Motion::Over,
        Motion::Continue,
        Motion::Out,
        Motion::Continue,
    ];
    for (turn, motion) in motions.into_iter().cycle().take(90).enumerate() {
        let stride = if turn % 3 == 0 {
            Stride::Instruction
        } else {
            Stride::Line
        };
        session.resume(&debugged, motion, stride);
        session.run(&mut debugged, Time::seconds(2.0)).unwrap();
        session
            .evaluate(&debugged, "RND", Names::Variables)
            .unwrap();
        session.entries(&debugged, Group::Variables).unwrap();
        if turn % 7 == 0 {
            session.go_back(&mut debugged, Some(stride).filter(|_| turn % 2 == 0));
        }
    }
    let end = debugged.now() + Time::seconds(1.0);
    assert!(end > plain.now() + Time::seconds(1.5));
    let state = |mut zx81: Zx81| {
        zx81.run(end - zx81.now());
        let memory: Vec<u8> = (0x4000..0x8000).map(|address| zx81.peek(address)).collect();
        (
            zx81.machine().now(),
            zx81.machine().registers(),
            zx81.machine().picture().clone(),
            memory,
        )
    };
    assert!(state(debugged) == state(plain));
}
