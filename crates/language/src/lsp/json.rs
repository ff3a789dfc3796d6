//! The protocol's shapes for our own types.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{CompletionKind, Completions, Edit, Position, Range};

/// Why a request is refused.
pub enum Code {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    Failed = -32803,
}

pub type Answer<T = Value> = Result<T, (Code, String)>;

pub enum Level {
    Error = 1,
    Warning = 2,
    Information = 3,
}

/// A parameter, by its JSON pointer.
pub fn field<'a, T: Deserialize<'a>>(params: &'a Value, pointer: &str) -> Answer<T> {
    let invalid = |why: String| {
        (
            Code::InvalidParams,
            format!("params{}: {why:.200}", pointer.replace('/', ".")),
        )
    };
    let value = params
        .pointer(pointer)
        .ok_or_else(|| invalid("it is missing".into()))?;
    T::deserialize(value).map_err(|error| invalid(error.to_string()))
}

pub fn position(params: &Value, pointer: &str) -> Answer<Position> {
    Ok(Position {
        line: field(params, &format!("{pointer}/line"))?,
        column: field(params, &format!("{pointer}/character"))?,
    })
}

pub fn place(position: Position) -> Value {
    json!({"line": position.line, "character": position.column})
}

pub fn range(range: Range) -> Value {
    json!({"start": place(range.start), "end": place(range.end)})
}

pub fn diagnostic(at: Range, level: Level, message: &str) -> Value {
    json!({"range": range(at), "severity": level as u8, "source": "zx81", "message": message})
}

pub fn workspace_edit(uri: &str, edits: &[Edit]) -> Value {
    let edits = edits.iter().map(|edit| text_edit(edit.range, &edit.text));
    json!({"changes": {uri: Value::from_iter(edits)}})
}

fn text_edit(at: Range, text: &str) -> Value {
    json!({"range": range(at), "newText": text})
}

pub fn completions(completions: &Completions) -> Value {
    let items = completions.items.iter().map(|item| {
        // The protocol's CompletionItemKind.
        let kind = match item.kind {
            CompletionKind::Function => 3,
            CompletionKind::Variable => 6,
            CompletionKind::Graphic => 12,
            CompletionKind::Keyword | CompletionKind::Directive => 14,
            CompletionKind::Label | CompletionKind::Line => 18,
            CompletionKind::SystemVariable => 21,
        };
        let edit = text_edit(completions.range, &item.insert);
        json!({"label": item.label, "kind": kind, "detail": item.detail, "textEdit": edit})
    });
    items.collect()
}
