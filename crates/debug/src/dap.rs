//! The Debug Adapter Protocol: requests in, responses and events out. The host frames and carries them.

mod breakpoints;
mod console;
mod inspect;
mod memory;
mod sources;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use zx81_headless::{Activity, Report, Time, Zx81};

use crate::{Motion, Reason, Session, Stopped, Stride, Trigger};
use breakpoints::Breakpoints;
use sources::Sources;

const THREAD: u8 = 1;
const CAPABILITIES: &str = "ConfigurationDoneRequest EvaluateForHovers SetVariable ConditionalBreakpoints \
    HitConditionalBreakpoints LogPoints FunctionBreakpoints DataBreakpoints DataBreakpointBytes DisassembleRequest \
    InstructionBreakpoints SteppingGranularity ReadMemoryRequest WriteMemoryRequest StepBack ExceptionInfoRequest \
    TerminateRequest";

/// Where the machine lives.
pub trait Host {
    /// Loads the program that a launch request names.
    fn launch(&mut self, arguments: &Value) -> Result<()>;

    /// The machine, once there is one.
    fn machine(&mut self) -> Option<&mut Zx81>;
}

/// One client's session.
#[derive(Default)]
pub struct Adapter {
    sent: u64,
    outbox: Vec<Value>,
    /// Events that must follow the response that is being made.
    events: Vec<(&'static str, Value)>,
    /// Whether the client counts lines from 0.
    from_zero: bool,
    target: Option<Target>,
    is_over: bool,
}

struct Target {
    session: Session,
    sources: Sources,
    breakpoints: Breakpoints,
    stop_on_entry: bool,
    last_stop: Option<Stopped>,
    /// The report on the screen, which has been told of.
    report: Option<Report>,
}

impl Adapter {
    /// Answers a message, or says why it is none.
    pub fn handle(&mut self, message: Result<Value, String>, host: &mut dyn Host) {
        let request = message.as_ref().unwrap_or(&Value::Null);
        if request["type"] == "response" {
            return;
        }
        let result = match (request["command"].as_str(), &message) {
            (Some(command), _) => self.answer(command, &request["arguments"], host),
            (None, Ok(_)) => Err(anyhow::anyhow!("a request needs a `command`")),
            (None, Err(why)) => Err(anyhow::anyhow!("{why}")),
        };
        let mut response = json!({
            "type": "response", "request_seq": request["seq"].as_u64().unwrap_or(0),
            "command": request["command"].as_str().unwrap_or_default(), "success": result.is_ok(),
        });
        match result {
            Ok(body) => response["body"] = body,
            Err(error) => {
                let text = format!("{error:#}");
                // A format fills in what stands in braces, so the text goes in as a variable.
                let shown = request["command"] == "launch";
                response["body"] = json!({ "error": { "id": 1, "format": "{text}", "variables": { "text": text }, "showUser": shown } });
                response["message"] = text.into();
            }
        }
        self.send(response);
    }

    /// Runs the machine for a time, unless it is stopped.
    pub fn run(&mut self, zx81: &mut Zx81, time: Time) {
        let Some(target) = self.target.as_mut().filter(|it| it.session.is_running()) else {
            return;
        };
        let stopped = target.session.run(zx81, time);
        let report = zx81.report();
        let news = report.filter(|_| std::mem::replace(&mut target.report, report).is_none());
        target.report = report;
        self.tell_of(stopped);
        news.into_iter()
            .for_each(|report| self.say(&zx81.explain(report)));
    }

    /// Whether the machine is neither stopped nor waiting for the client to be ready.
    pub fn is_running(&self) -> bool {
        (self.target.as_ref()).is_some_and(|target| target.session.is_running())
    }

    /// For a host with no window: the report that has ended the program, with nothing left to type.
    pub fn final_report(&self, zx81: &Zx81) -> Option<Report> {
        let is_idle = zx81.is_ready() && zx81.activity() == Activity::Editing;
        zx81.report().filter(|_| self.is_running() && is_idle)
    }

    /// Tells the client that the program is over.
    pub fn terminate(&mut self, exit_code: u8) {
        if self.target.take().is_some() {
            self.events
                .push(("exited", json!({ "exitCode": exit_code })));
            self.events.push(("terminated", json!({})));
        }
    }

    /// Whether the client has disconnected.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Writes a line in the debug console.
    pub fn say(&mut self, text: &str) {
        let output = json!({ "category": "console", "output": format!("{text}\n") });
        self.events.push(("output", output));
    }

    /// The messages for the client since the last call.
    pub fn take_messages(&mut self) -> Vec<Value> {
        for (event, body) in std::mem::take(&mut self.events) {
            self.send(json!({ "type": "event", "event": event, "body": body }));
        }
        std::mem::take(&mut self.outbox)
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        self.outbox.push(message);
    }

    fn answer(&mut self, command: &str, arguments: &Value, host: &mut dyn Host) -> Result<Value> {
        match command {
            "initialize" => {
                self.from_zero = arguments["linesStartAt1"] == false;
                return Ok(capabilities());
            }
            "launch" => self.launch(arguments, host)?,
            "attach" => bail!("zx81 can only `launch` a program"),
            "threads" => return Ok(json!({ "threads": [{ "id": THREAD, "name": "ZX81" }] })),
            "terminate" => self.terminate(0),
            "disconnect" => self.is_over = true,
            _ => return self.answer_for_target(command, arguments, host.machine()),
        }
        Ok(json!({}))
    }

    fn launch(&mut self, arguments: &Value, host: &mut dyn Host) -> Result<()> {
        anyhow::ensure!(self.target.is_none(), "a program has been launched already");
        host.launch(arguments)?;
        let zx81 = host.machine().context("the program did not load")?;
        zx81.adopt_listing_beside();
        let symbols = sources::symbols(zx81, &arguments["symbols"])?;
        let mut target = Target {
            sources: Sources::new(zx81, &symbols, self.from_zero),
            session: Session::new(zx81, symbols),
            breakpoints: Breakpoints::new(arguments["noDebug"] != true),
            stop_on_entry: arguments["stopOnEntry"] == true,
            last_stop: None,
            report: None,
        };
        target.session.with_display = arguments["display"] == true;
        target
            .session
            .set_breakpoints(zx81, target.breakpoints.all());
        self.target = Some(target);
        self.events.push(("initialized", json!({})));
        Ok(())
    }

    fn answer_for_target(
        &mut self,
        command: &str,
        arguments: &Value,
        zx81: Option<&mut Zx81>,
    ) -> Result<Value> {
        let (target, zx81) = (self.target.as_mut().zip(zx81))
            .with_context(|| format!("`{command}` cannot be answered: no program is launched"))?;
        let stride = match arguments["granularity"].as_str() {
            Some("instruction") => Stride::Instruction,
            _ => Stride::Line,
        };
        let session = &mut target.session;
        let mut resume = |motion| {
            session.resume(zx81, motion, stride);
            Ok(json!({ "allThreadsContinued": true }))
        };
        let stopped = match command {
            "continue" => return resume(Motion::Continue),
            "next" => return resume(Motion::Over),
            "stepIn" => return resume(Motion::In),
            "stepOut" => return resume(Motion::Out),
            "configurationDone" => session.start(zx81, target.stop_on_entry),
            "pause" => session.is_running().then(|| session.pause(zx81)),
            "stepBack" => Some(session.go_back(zx81, Some(stride))),
            "reverseContinue" => Some(session.go_back(zx81, None)),
            _ => return target.answer(command, arguments, zx81),
        };
        self.tell_of(stopped);
        Ok(json!({}))
    }

    fn tell_of(&mut self, stopped: Option<Stopped>) {
        let log = self.target.as_mut().map(|it| it.session.take_log());
        log.iter().flatten().for_each(|line| self.say(line));
        let Some(stopped) = stopped else {
            return;
        };
        let mut body = json!({ "threadId": THREAD, "allThreadsStopped": true });
        body["reason"] = Value::from(match &stopped.reason {
            Reason::Entry => "entry",
            Reason::Step => "step",
            Reason::Pause => "pause",
            Reason::Crash | Reason::Breakpoint(_, Trigger::Error) => "exception",
            Reason::Breakpoint(id, trigger) => {
                body["hitBreakpointIds"] = json!([id]);
                match trigger {
                    Trigger::Memory(..) | Trigger::Variable(_) => "data breakpoint",
                    _ => "breakpoint",
                }
            }
        });
        if let Some(detail) = &stopped.detail {
            (body["description"], body["text"]) = (json!(detail), json!(detail));
            self.say(detail);
        }
        self.events.push(("stopped", body));
        self.target
            .iter_mut()
            .for_each(|it| it.last_stop = Some(stopped.clone()));
    }
}

impl Target {
    fn answer(&mut self, command: &str, arguments: &Value, zx81: &mut Zx81) -> Result<Value> {
        match command {
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints"
            | "setExceptionBreakpoints" => self.set_breakpoints(command, arguments, zx81),
            "dataBreakpointInfo" => Ok(self.data_breakpoint_info(arguments, zx81)),
            "stackTrace" => Ok(self.stack_trace(arguments, zx81)),
            "scopes" => Ok(self.scopes(arguments, zx81)),
            "variables" => self.variables(arguments, zx81),
            "setVariable" => self.set_variable(arguments, zx81),
            "evaluate" => self.evaluate(arguments, zx81),
            "source" => self.sources.content(arguments),
            "exceptionInfo" => {
                let detail = self.last_stop.as_ref().and_then(|it| it.detail.as_ref());
                let detail = detail.context("the program has not stopped with an error")?;
                Ok(json!({ "exceptionId": "error", "description": detail, "breakMode": "always" }))
            }
            "disassemble" => self.disassemble(arguments, zx81),
            "readMemory" => memory::read(arguments, zx81),
            "writeMemory" => memory::write(arguments, zx81),
            _ => bail!("zx81 does not know the request `{command:.40}`"),
        }
    }
}

fn capabilities() -> Value {
    let supported = CAPABILITIES
        .split(' ')
        .map(|name| (format!("supports{name}"), true));
    let mut capabilities = Value::from_iter(supported);
    capabilities["exceptionBreakpointFilters"] =
        json!([{ "filter": "error", "label": "Error reports", "default": true }]);
    capabilities
}

/// An argument that must be there.
fn text<'a>(arguments: &'a Value, name: &str) -> Result<&'a str> {
    arguments[name]
        .as_str()
        .with_context(|| format!("the request needs `{name}`"))
}
