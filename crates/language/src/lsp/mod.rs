//! The Language Server Protocol, for listings and test scripts.

mod json;
mod listing;
mod script;
mod uri;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};
use zx81_headless::Files;

use crate::{Document, frames};
use json::{Answer, Code, field};

/// More than a `#!binary` file can be, so that one too large is seen to be.
const LARGEST_BINARY: usize = 0x1_0000;
const LARGEST_TEXT: usize = 16 << 20;

/// Answers a client until it says `exit` or goes. Gives false for an `exit` with no `shutdown` before it.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    files: &dyn Files,
) -> io::Result<bool> {
    let mut server = Server {
        files,
        stage: Stage::New,
        open: BTreeMap::new(),
        outbox: Vec::new(),
    };
    while let Some(message) = frames::read(&mut input)? {
        match message {
            Ok(message) if message["method"] == "exit" => {
                return Ok(server.stage == Stage::ShutDown);
            }
            Ok(message) => server.receive(&message),
            Err(why) => server.answer(&Value::Null, Err((Code::Parse, why))),
        }
        for message in server.outbox.drain(..) {
            match frames::write(&mut output, &message) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(true),
                written => written?,
            }
        }
    }
    Ok(true)
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    New,
    Serving,
    ShutDown,
}

/// A file as the editor has it.
struct Buffer {
    text: String,
    version: Value,
    content: Content,
}

enum Content {
    Listing(Box<Document>),
    Script(PathBuf),
}

struct Server<'a> {
    files: &'a dyn Files,
    stage: Stage,
    /// By URI.
    open: BTreeMap<String, Rc<Buffer>>,
    outbox: Vec<Value>,
}

impl Server<'_> {
    fn receive(&mut self, message: &Value) {
        let params = &message["params"];
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(id)) => {
                let answer = self.request(method, params);
                self.answer(id, answer);
            }
            (Some(method), None) if self.stage == Stage::Serving => {
                if let Err((_, why)) = self.notification(method, params) {
                    self.notify(
                        "window/logMessage",
                        json!({"type": 1, "message": format!("{method}: {why}")}),
                    );
                }
            }
            (Some(_), None) => {}
            (None, _) if message.get("result").or(message.get("error")).is_some() => {}
            (None, _) => self.answer(
                &message["id"],
                Err((Code::InvalidRequest, "the message has no method".into())),
            ),
        }
    }

    fn request(&mut self, method: &str, params: &Value) -> Answer {
        match (self.stage, method) {
            (Stage::New, "initialize") => {
                self.stage = Stage::Serving;
                let info = json!({"name": "zx81", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": listing::capabilities(), "serverInfo": info}))
            }
            (Stage::New, _) => Err((Code::NotInitialized, "initialize must come first".into())),
            (Stage::ShutDown, _) => Err((Code::InvalidRequest, "the server is shut down".into())),
            (_, "initialize") => Err((Code::InvalidRequest, "initialize has come already".into())),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                let unknown = || {
                    (
                        Code::MethodNotFound,
                        format!("{method:.100} is not a request that this server knows"),
                    )
                };
                let handler = listing::handler(method).ok_or_else(unknown)?;
                let buffer = self.buffer(field(params, "/textDocument/uri")?)?;
                match &buffer.content {
                    Content::Listing(document) => handler(document, params),
                    Content::Script(path) if method == "textDocument/completion" => {
                        Ok(script::completions(
                            &buffer.text,
                            path,
                            json::position(params, "/position")?,
                        ))
                    }
                    Content::Script(_) => Ok(Value::Null),
                }
            }
        }
    }

    fn notification(&mut self, method: &str, params: &Value) -> Answer<()> {
        let uri = || field::<&str>(params, "/textDocument/uri");
        let version = params["textDocument"]["version"].clone();
        match method {
            "textDocument/didOpen" => {
                self.update(uri()?, field(params, "/textDocument/text")?, version)
            }
            "textDocument/didChange" => {
                // Each change is the whole text.
                let last = params["contentChanges"]
                    .as_array()
                    .map_or(0, |all| all.len().saturating_sub(1));
                self.update(
                    uri()?,
                    field(params, &format!("/contentChanges/{last}/text"))?,
                    version,
                );
            }
            // The saved file may be one that the others name.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                for (uri, buffer) in self.open.clone() {
                    self.update(&uri, buffer.text.clone(), buffer.version.clone());
                }
            }
            "textDocument/didClose" => {
                self.open.remove(uri()?);
                self.publish(uri()?, &Value::Null, Vec::new());
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, uri: &str, text: String, version: Value) {
        let buffer = self.read(uri, text, version);
        let diagnostics = match &buffer.content {
            Content::Listing(document) => listing::diagnostics(document),
            Content::Script(path) => script::diagnostics(&buffer.text, path),
        };
        self.publish(uri, &buffer.version, diagnostics);
        self.open.insert(uri.into(), buffer.into());
    }

    /// A file that is not open in the editor is read from the disk.
    fn buffer(&self, uri: &str) -> Answer<Rc<Buffer>> {
        if let Some(buffer) = self.open.get(uri) {
            return Ok(buffer.clone());
        }
        let bytes = self.file(&uri::path(uri), LARGEST_TEXT);
        let bytes =
            bytes.map_err(|error| (Code::Failed, format!("{uri:.500} is not open: {error}")))?;
        Ok(self
            .read(uri, zx81_basic::decode_text(&bytes), Value::Null)
            .into())
    }

    /// Editors disagree on what to call the languages, so the name decides.
    fn read(&self, uri: &str, text: String, version: Value) -> Buffer {
        let path = uri::path(uri);
        let content = if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zxtest"))
        {
            Content::Script(path)
        } else {
            let beside =
                |name: &str| self.file(&path.parent().unwrap_or(&path).join(name), LARGEST_BINARY);
            Content::Listing(Document::with_files(&text, beside).into())
        };
        Buffer {
            text,
            version,
            content,
        }
    }

    /// Reading a pipe or a device could wait for ever, or eat the protocol.
    fn file(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.files.is_file(path) {
            true => self.files.read(path, most),
            false => Err(io::Error::other("there is no such file")),
        }
    }

    fn publish(&mut self, uri: &str, version: &Value, diagnostics: Vec<Value>) {
        let mut params = json!({"uri": uri, "diagnostics": diagnostics});
        if version.is_number() {
            params["version"] = version.clone();
        }
        self.notify("textDocument/publishDiagnostics", params);
    }

    fn notify(&mut self, method: &str, params: Value) {
        (self.outbox).push(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    fn answer(&mut self, id: &Value, answer: Answer) {
        let mut message = json!({"jsonrpc": "2.0", "id": id});
        match answer {
            Ok(result) => message["result"] = result,
            Err((code, why)) => message["error"] = json!({"code": code as i32, "message": why}),
        }
        self.outbox.push(message);
    }
}
