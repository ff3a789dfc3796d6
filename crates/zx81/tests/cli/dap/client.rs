//! A client of the Debug Adapter Protocol that speaks in short strings.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Client {
    server: Child,
    answers: BufReader<ChildStdout>,
    folder: TempDir,
    /// The debug console.
    pub output: String,
}

impl Client {
    pub fn start(folder: TempDir) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
        command
            .arg("dap")
            .current_dir(&folder)
            .stdin(Stdio::piped());
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self {
            server,
            answers,
            folder,
            output: String::new(),
        };
        client.ask("initialize", json!({ "adapterID": "zx81" }));
        client
    }

    pub fn launch(folder: TempDir, mut arguments: Value) -> Self {
        let mut client = Self::start(folder);
        arguments["window"] = false.into();
        client.ask("launch", arguments);
        client.event("initialized");
        client
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
    }

    pub fn read(&mut self) -> Value {
        let mut header = String::new();
        (0..2).for_each(|_| drop(self.answers.read_line(&mut header)));
        let length = header.strip_prefix("Content-Length: ").unwrap();
        let mut body = vec![0; length.trim().parse().unwrap()];
        self.answers.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        self.output.extend(message["body"]["output"].as_str());
        message
    }

    fn response(&mut self, command: &str, arguments: Value) -> Value {
        let body =
            json!({ "seq": 7, "type": "request", "command": command, "arguments": arguments })
                .to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
        std::iter::repeat_with(|| self.read())
            .find(|it| it["type"] == "response")
            .unwrap()
    }

    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    pub fn refused(&mut self, command: &str, arguments: Value) -> String {
        let response = self.response(command, arguments);
        assert_eq!(response["success"], false, "{response}");
        response["message"].as_str().unwrap().to_owned()
    }

    pub fn event(&mut self, name: &str) -> Value {
        let is_last = |it: &Value| it["event"] == name || it["event"] == "terminated";
        let event = std::iter::repeat_with(|| self.read())
            .find(is_last)
            .unwrap();
        assert_eq!(event["event"], name, "{}", self.output);
        event["body"].clone()
    }

    /// The reason for the next stop, and the place of each frame.
    pub fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({ "threadId": 1 }));
        let mut stop = self.event("stopped")["reason"].as_str().unwrap().to_owned();
        for frame in self.ask("stackTrace", json!({}))["stackFrames"]
            .as_array()
            .unwrap()
        {
            stop += &format!(
                " {}:{}",
                frame["source"]["name"].as_str().unwrap_or("none"),
                frame["line"]
            );
        }
        stop
    }

    pub fn break_at(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({ "path": self.folder.path().join(file) });
        self.ask(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": breakpoints }),
        )["breakpoints"]
            .clone()
    }

    pub fn watch(&mut self, what: Value) {
        let id = self.ask("dataBreakpointInfo", what)["dataId"].clone();
        let set = self.ask(
            "setDataBreakpoints",
            json!({ "breakpoints": [{ "dataId": id }] }),
        );
        assert_eq!(set["breakpoints"][0]["verified"], true);
    }

    pub fn evaluate(&mut self, expression: &str) -> String {
        let answer = self.ask(
            "evaluate",
            json!({ "expression": expression, "context": "repl" }),
        );
        answer["result"].as_str().unwrap().to_owned()
    }

    pub fn values(&mut self, reference: u32) -> String {
        let answer = self.ask("variables", json!({ "variablesReference": reference }));
        let show = |it: &Value| {
            format!(
                "{}={}",
                it["name"].as_str().unwrap(),
                it["value"].as_str().unwrap()
            )
        };
        Vec::from_iter(answer["variables"].as_array().unwrap().iter().map(show)).join(" ")
    }

    pub fn set(&mut self, reference: u32, name: &str, value: &str) {
        self.ask(
            "setVariable",
            json!({ "variablesReference": reference, "name": name, "value": value }),
        );
    }

    /// Closes the server's input, and gives its exit status.
    pub fn leave(&mut self) -> Option<i32> {
        self.server.stdin = None;
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.leave();
    }
}
