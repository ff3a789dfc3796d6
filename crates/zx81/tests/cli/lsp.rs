//! `zx81 lsp`, given a whole conversation on stdin.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use zx81_language::frames;

use crate::folder;

/// The exit status, and every message that came back. Anything else on stdout fails.
fn converse(input: &[u8]) -> (i32, Vec<Value>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
    let piped = command
        .args(["lsp", "--stdio"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut server = piped.spawn().unwrap();
    server.stdin.take().unwrap().write_all(input).unwrap();
    let output = server.wait_with_output().unwrap();
    let stdout = &mut &output.stdout[..];
    let messages = std::iter::from_fn(|| frames::read(stdout).unwrap().map(Result::unwrap));
    (output.status.code().unwrap(), messages.collect())
}

fn framed(messages: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::new();
    messages
        .iter()
        .for_each(|message| frames::write(&mut bytes, message).unwrap());
    bytes
}

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
}

/// Opens a file, and asks things at a place in it. Gives its diagnostics, then each answer.
fn ask(
    folder: &TempDir,
    name: &str,
    text: &str,
    [line, character]: [u32; 2],
    methods: &[&str],
) -> Vec<Value> {
    let path = folder
        .path()
        .join(name)
        .display()
        .to_string()
        .replace('\\', "/");
    let uri = format!(
        "file:///{}",
        path.trim_start_matches('/').replace(' ', "%20")
    );
    let position = json!({"line": line, "character": character});
    let params = json!({
        "textDocument": {"uri": uri, "text": text, "version": 1},
        "position": position,
        "range": {"start": position, "end": position},
    });
    let mut messages = vec![
        request("initialize", json!({})),
        json!({"method": "textDocument/didOpen", "params": params}),
    ];
    messages.extend(
        methods
            .iter()
            .map(|method| request(&format!("textDocument/{method}"), params.clone())),
    );
    let (status, replies) = converse(&framed(&messages));
    assert_eq!(status, 0);
    let answers = replies[2..].iter().map(|reply| reply["result"].clone());
    [replies[1]["params"]["diagnostics"].clone()]
        .into_iter()
        .chain(answers)
        .collect()
}

#[test]
fn a_listing_is_read_with_the_binary_beside_it() {
    let folder = folder(&[("my game/code.bin", "12345")]);
    let text = "#!binary 1 code.bin\r\n@a: PRINT \"🮏\";\\\r\nX";
    let answers = ask(
        &folder,
        "my game/a.bas",
        text,
        [1, 0],
        &["codeLens", "inlayHint", "semanticTokens/full"],
    );
    assert_eq!(answers[0][0]["message"], "X is used, but never set");
    assert_eq!(
        answers[0][0]["range"]["start"],
        json!({"line": 2, "character": 0})
    );
    assert_eq!(
        answers[1][0]["command"]["title"],
        "164 bytes: 851 left in 1K, 15443 left in 16K"
    );
    assert_eq!(answers[2][0]["label"], "10");
    let tokens = [
        [0, 0, 19, 8, 0],
        [1, 0, 3, 7, 0],
        [0, 4, 5, 0, 0],
        [0, 6, 4, 4, 0],
        [0, 4, 1, 6, 0],
        [1, 0, 1, 2, 0],
    ];
    assert_eq!(answers[3]["data"], json!(tokens.as_flattened()));

    let answers = ask(&folder, "a.bas", text, [0, 0], &[]);
    assert_eq!(answers[0][0]["message"], "code.bin: there is no such file");
}

#[test]
fn a_program_past_16k_is_told_so() {
    let answers = ask(
        &folder(&[]),
        "a.bas",
        &format!("1 REM {}", "X".repeat(15_460)),
        [0, 0],
        &[],
    );
    assert_eq!(
        answers[0][0]["message"],
        "16376 bytes: 14593 over 1K, 1 over 16K"
    );
}

#[test]
fn a_script_gets_its_mistakes_and_what_its_parser_would_take() {
    let folder = folder(&[("game.bas", "@top: CLS")]);
    let answers = ask(
        &folder,
        "a.zxtest",
        "boot\n  wiat ready",
        [0, 0],
        &["hover"],
    );
    assert!(answers[0][0]["message"].as_str().unwrap().contains("wait"));
    assert_eq!(
        answers[0][0]["range"]["start"],
        json!({"line": 1, "character": 2})
    );
    assert_eq!(answers[1], Value::Null);

    for (line, offered, withheld) in [
        ("ex", Some("expect"), "text"),
        ("wait re", Some("ready"), "restore"),
        ("wait text \"A\" ", Some("within"), "ready"),
        ("restore ", Some("start"), "expect"),
        ("tap SHIFT+N", Some("NEWLINE"), "for"),
        ("expect word D", Some("D_FILE"), "word"),
        ("load g", Some("game.bas"), "goto"),
        ("ram ", Some("16k"), "pal"),
        ("wait line @", Some("@top"), "within"),
        ("wait # re", None, "ready"),
        ("type \"A e", None, "expect"),
    ] {
        let text = format!("load game.bas\nsave start\n{line}");
        let answers = ask(
            &folder,
            "a.zxtest",
            &text,
            [2, line.len() as u32],
            &["completion"],
        );
        let has = |word| {
            answers[1]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["label"] == word)
        };
        assert!(
            offered.is_none_or(has) && !has(withheld),
            "{line}: {}",
            answers[1]
        );
    }
}

#[test]
fn each_bad_message_is_told_why_and_the_server_goes_on() {
    let hover = |params| request("textDocument/hover", params);
    let gone = json!({"textDocument": {"uri": "file:///gone.bas"}});
    let mut input = b"Content-Length: 3\r\n\r\n{,}".to_vec();
    input.extend(framed(&[
        hover(json!({})),
        request("initialize", json!({})),
        json!([]),
        request("bogus", json!({})),
        hover(json!(7)),
        hover(gone.clone()),
        json!({"method": "textDocument/didOpen", "params": gone}),
        request("shutdown", Value::Null),
        hover(json!({})),
        json!({"method": "exit"}),
    ]));
    let (status, replies) = converse(&input);
    let expected = [
        "-32700,\"message\":\"the message is not JSON",
        "-32002,\"message\":\"initialize must come first",
        "capabilities",
        "-32600,\"message\":\"the message has no method",
        "-32601,\"message\":\"bogus is not a request",
        "-32602,\"message\":\"params.textDocument.uri: it is missing",
        "-32803,\"message\":\"file:///gone.bas is not open",
        "didOpen: params.textDocument.text: it is missing",
        "\"result\":null",
        "-32600,\"message\":\"the server is shut down",
    ];
    assert_eq!((status, replies.len()), (0, expected.len()));
    for (reply, expected) in replies.iter().zip(expected) {
        assert!(reply.to_string().contains(expected), "{reply}");
    }
    assert_eq!(
        converse(&framed(&[json!({"method": "exit"})])),
        (1, Vec::new())
    );
}
