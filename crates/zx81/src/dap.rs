//! `zx81 dap`: the debugger's host. It carries messages on stdin and stdout, and holds the machine.

use std::io::{stdin, stdout};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Args, FromArgMatches};
use serde_json::Value;
use zx81_debug::dap::{Adapter, Host};
use zx81_headless::{Activity, NoticeLimit, Time, Zx81};
use zx81_language::frames;

use crate::options::MachineOptions;
use crate::window::{Play, Window};

/// With no window the machine runs flat out, and requests are read between slices this long.
const SLICE: Time = Time::millis(500);
/// While it waits for a key, it keeps the real pace.
const IDLE: (Duration, Time) = (Duration::from_millis(20), Time::millis(20));

type Message = Result<Value, String>;

#[derive(Default)]
struct Launcher {
    machine: Option<Machine>,
    /// For the debug console.
    news: Vec<String>,
}

enum Machine {
    Shown(Box<Window>),
    Hidden(Box<(Zx81, MachineOptions, NoticeLimit)>),
}

pub fn serve() -> Result<ExitCode> {
    let (requests, mut adapter, mut launcher) = (listen(), Adapter::default(), Launcher::default());
    while !adapter.is_over() {
        match requests.recv_timeout(launcher.patience(&adapter)) {
            Ok(message) => adapter.handle(message, &mut launcher),
            Err(RecvTimeoutError::Timeout) => launcher.work(&mut adapter)?,
            Err(RecvTimeoutError::Disconnected) => break,
        }
        launcher.news.drain(..).for_each(|line| adapter.say(&line));
        let mut messages = adapter.take_messages().into_iter();
        // A client that has gone reads no more.
        if (messages.try_for_each(|message| frames::write(&mut stdout(), &message))).is_err() {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn listen() -> Receiver<Message> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut input = stdin().lock();
        while let Ok(Some(message)) = frames::read(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    receiver
}

impl Launcher {
    /// How long a request may be waited for before there is work to do.
    fn patience(&self, adapter: &Adapter) -> Duration {
        match &self.machine {
            Some(Machine::Shown(window)) => window.until_next_turn(),
            Some(Machine::Hidden(hidden)) if adapter.is_running() => match is_idle(&hidden.0) {
                true => IDLE.0,
                false => Duration::ZERO,
            },
            _ => Duration::MAX,
        }
    }

    fn work(&mut self, adapter: &mut Adapter) -> Result<()> {
        match &mut self.machine {
            Some(Machine::Shown(window)) => {
                let is_open = window.turn(&mut |zx81, time| adapter.run(zx81, time))?;
                if !is_open {
                    self.machine = None;
                    adapter.terminate(0);
                }
            }
            Some(Machine::Hidden(hidden)) => {
                let (zx81, options, limit) = &mut **hidden;
                adapter.run(zx81, if is_idle(zx81) { IDLE.1 } else { SLICE });
                for notice in zx81
                    .take_notices()
                    .into_iter()
                    .filter_map(|it| limit.admit(it))
                {
                    let told = options.deliver_one(notice);
                    self.news
                        .push(told.unwrap_or_else(|error| format!("{error:#}")));
                }
                if let Some(report) = adapter.final_report(zx81) {
                    adapter.terminate(report.is_error().into());
                }
            }
            None => {}
        }
        Ok(())
    }
}

fn is_idle(zx81: &Zx81) -> bool {
    zx81.activity() == Activity::Editing && zx81.is_ready()
}

impl Host for Launcher {
    fn launch(&mut self, arguments: &Value) -> Result<()> {
        self.machine = None;
        if let Some(folder) = arguments["cwd"].as_str().filter(|it| !it.is_empty()) {
            std::env::set_current_dir(folder).with_context(|| format!("cwd {folder}"))?;
        }
        let play = flags(arguments)?;
        // A bad file is found before any window opens.
        let zx81 = play.machine.open(play.file.as_deref())?;
        let shown = (arguments["window"] != false).then(|| play.open());
        self.machine = Some(match shown {
            Some(Ok(window)) => Machine::Shown(Box::new(window)),
            _ => {
                let why = shown.and_then(Result::err);
                self.news
                    .extend(why.map(|error| format!("there is no window: {error:#}")));
                Machine::Hidden(Box::new((zx81, play.machine, NoticeLimit::default())))
            }
        });
        Ok(())
    }

    fn machine(&mut self) -> Option<&mut Zx81> {
        Some(match self.machine.as_mut()? {
            Machine::Shown(window) => window.zx81_mut(),
            Machine::Hidden(hidden) => &mut hidden.0,
        })
    }
}

/// A launch's arguments are the window's flags, as `tape-speed` or `tapeSpeed`. Editors add others of their own.
fn flags(arguments: &Value) -> Result<Play> {
    let program = arguments["program"]
        .as_str()
        .context("`launch` needs a `program`")?;
    let command = Play::augment_args(clap::Command::new("launch").no_binary_name(true));
    let plain = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let mut words = Vec::new();
    for (name, value) in arguments.as_object().into_iter().flatten() {
        // The flag `--program` picks among a tape's programs, but here that name is the file's.
        let name = match &*plain(name) {
            "program" | "watch" => continue,
            "tapeprogram" => "program".to_owned(),
            name => name.to_owned(),
        };
        let mut flags = command.get_arguments().filter_map(clap::Arg::get_long);
        match (flags.find(|flag| plain(flag) == name), value) {
            (None, _) | (_, Value::Null | Value::Bool(false)) => {}
            (Some(flag), Value::Bool(true)) => words.push(format!("--{flag}")),
            (Some(flag), Value::Array(all)) => {
                words.extend(all.iter().map(|it| format!("--{flag}={}", text(it))))
            }
            (Some(flag), value) => words.push(format!("--{flag}={}", text(value))),
        }
    }
    words.extend(["--".to_owned(), program.to_owned()]);
    let matches = command.try_get_matches_from(words).map_err(|error| {
        let message = error.to_string();
        anyhow!(
            "{}",
            message
                .trim_start_matches("error: ")
                .split("\n\n")
                .next()
                .unwrap_or_default()
        )
    })?;
    Ok(Play::from_arg_matches(&matches)?)
}
