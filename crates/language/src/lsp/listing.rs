//! The requests about a listing.

use serde_json::{Value, json};

use super::json::{self, Answer, Code, Level, field};
use crate::{Colour, Document, Fix, Position, Problem, Range, Severity};

/// The protocol's names for colours. A token gives the index of one.
const TOKEN_TYPES: [&str; 9] = [
    "keyword", "function", "variable", "number", "string", "comment", "operator", "label", "macro",
];
/// The first numbers and steps on offer.
const NUMBERINGS: [(u16, u16); 2] = [(10, 10), (1, 1)];
const QUICK_FIX: &str = "quickfix";
const RENUMBER: &str = "source.renumber";
const TOP: Position = Position { line: 0, column: 0 };

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "codeActionProvider": {"codeActionKinds": [QUICK_FIX, RENUMBER]},
        "codeLensProvider": {},
        "completionProvider": {"triggerCharacters": ["@", "\\", "!"]},
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "semanticTokensProvider": {"legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []}, "full": true},
    })
}

pub fn handler(method: &str) -> Option<fn(&Document, &Value) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => actions,
        "codeLens" => |document, _| Ok(size_lens(document)),
        "completion" => {
            |document, params| Ok(json::completions(&document.complete(cursor(params)?)))
        }
        "definition" => |document, params| locations(params, document.definitions(cursor(params)?)),
        "documentHighlight" => highlights,
        "hover" => hover,
        "inlayHint" => implied_numbers,
        "prepareRename" => |document, params| {
            document
                .name_at(cursor(params)?)
                .map(json::range)
                .map_err(failed)
        },
        "references" => references,
        "rename" => rename,
        "semanticTokens/full" => |document, _| Ok(tokens(document)),
        _ => return None,
    })
}

pub fn diagnostics(document: &Document) -> Vec<Value> {
    let oversize = document.size().filter(|size| size.left_in_16k < 0);
    let oversize = oversize
        .map(|size| json::diagnostic(Range::at(TOP), Level::Information, &size.to_string()));
    document
        .problems()
        .iter()
        .map(diagnostic)
        .chain(oversize)
        .collect()
}

fn diagnostic(problem: &Problem) -> Value {
    let level = match problem.severity {
        Severity::Error => Level::Error,
        Severity::Warning | Severity::Finding => Level::Warning,
    };
    json::diagnostic(problem.range, level, &problem.message)
}

fn cursor(params: &Value) -> Answer<Position> {
    json::position(params, "/position")
}

fn uri(params: &Value) -> Answer<&str> {
    field(params, "/textDocument/uri")
}

/// Whether a stretch shares a line of text with the request's range.
fn asked_lines(params: &Value) -> Answer<impl Fn(Range) -> bool> {
    let (first, last): (u32, u32) = (
        field(params, "/range/start/line")?,
        field(params, "/range/end/line")?,
    );
    Ok(move |range: Range| range.start.line <= last && first <= range.end.line)
}

fn failed(why: String) -> (Code, String) {
    (Code::Failed, why)
}

fn locations(params: &Value, ranges: Vec<Range>) -> Answer {
    let uri = uri(params)?;
    Ok((ranges
        .into_iter()
        .map(|range| json!({"uri": uri, "range": json::range(range)})))
    .collect())
}

fn references(document: &Document, params: &Value) -> Answer {
    let with_definitions = params["context"]["includeDeclaration"] == true;
    locations(
        params,
        document.references(cursor(params)?, with_definitions),
    )
}

fn highlights(document: &Document, params: &Value) -> Answer {
    let ranges = document.references(cursor(params)?, true).into_iter();
    Ok(ranges
        .map(|range| json!({"range": json::range(range)}))
        .collect())
}

fn rename(document: &Document, params: &Value) -> Answer {
    let edits = document.rename(cursor(params)?, field(params, "/newName")?);
    Ok(json::workspace_edit(uri(params)?, &edits.map_err(failed)?))
}

/// It is plain text, since it quotes the user's.
fn hover(document: &Document, params: &Value) -> Answer {
    Ok(document.hover(cursor(params)?).map_or(Value::Null, |hover| {
        let value = format!("{}\n\n{}", hover.title, hover.text);
        json!({"contents": {"kind": "plaintext", "value": value}, "range": json::range(hover.range)})
    }))
}

fn actions(document: &Document, params: &Value) -> Answer {
    let (uri, is_asked) = (uri(params)?, asked_lines(params)?);
    let action = |kind, fix: &Fix| json!({"title": fix.title, "kind": kind, "edit": json::workspace_edit(uri, &fix.edits)});
    let only: Option<Vec<&str>> = field(params, "/context/only").ok();
    let wants = |kind: &str| {
        only.as_ref()
            .is_none_or(|only| only.iter().any(|it| kind.starts_with(it)))
    };

    let mut actions = Vec::new();
    for problem in document
        .problems()
        .iter()
        .filter(|it| wants(QUICK_FIX) && is_asked(it.range))
    {
        actions.extend(problem.fix.iter().map(|fix| {
            let mut action = action(QUICK_FIX, fix);
            action["diagnostics"] = json!([diagnostic(problem)]);
            action
        }));
    }
    // An editor asks by itself at each move of the cursor, for a light bulb.
    let is_automatic = params["context"]["triggerKind"] == 2;
    for (first, step) in NUMBERINGS
        .into_iter()
        .filter(|_| wants(RENUMBER) && !is_automatic)
    {
        match document.renumber(first, step) {
            Ok(fix) if !fix.edits.is_empty() => actions.push(action(RENUMBER, &fix)),
            Err(why) if only.is_some() => {
                let title = format!("Renumber from {first} in steps of {step}");
                actions
                    .push(json!({"title": title, "kind": RENUMBER, "disabled": {"reason": why}}));
            }
            _ => {}
        }
    }
    Ok(actions.into())
}

/// A lens with no command is only text.
fn size_lens(document: &Document) -> Value {
    let lens = |title: String| json!({"range": json::range(Range::at(TOP)), "command": {"title": title, "command": ""}});
    document
        .size()
        .iter()
        .map(ToString::to_string)
        .map(lens)
        .collect()
}

fn implied_numbers(document: &Document, params: &Value) -> Answer {
    let is_asked = asked_lines(params)?;
    let lines = document
        .unnumbered_lines()
        .filter(|line| is_asked(line.range));
    let hints = lines.map(|line| json!({"position": json::place(line.range.start), "label": line.number.to_string(), "paddingRight": true}));
    Ok(hints.collect())
}

/// Five numbers for each: its line and column from the last one's, its length, its type, and no modifiers.
fn tokens(document: &Document) -> Value {
    let (mut data, mut last) = (Vec::new(), TOP);
    for coloured in document.colours() {
        let name = match coloured.colour {
            Colour::Keyword => "keyword",
            Colour::Function => "function",
            Colour::Name => "variable",
            Colour::Number => "number",
            Colour::String => "string",
            Colour::Comment => "comment",
            Colour::Operator => "operator",
            Colour::LineNumber | Colour::Label => "label",
            Colour::Directive => "macro",
        };
        let kind = TOKEN_TYPES
            .iter()
            .take_while(|&&other| other != name)
            .count() as u32;
        // Not every editor takes a token of several lines.
        let (text, first) = (document.text.slice(coloured.range), coloured.range.start);
        for (line, part) in (first.line..)
            .zip(text.split('\n'))
            .filter(|(_, part)| !part.is_empty())
        {
            let column = if line == first.line { first.column } else { 0 };
            let from = if line == last.line { last.column } else { 0 };
            data.extend([
                line - last.line,
                column - from,
                part.encode_utf16().count() as u32,
                kind,
                0,
            ]);
            last = Position { line, column };
        }
    }
    json!({"data": data})
}
