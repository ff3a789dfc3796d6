//! `zx81-debug`, for the page's editor. A stop is a pause of the player, so its own button goes on too.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use zx81_debug::{Breakpoint, Frame, Group, Motion, Session, Stopped, Stride, Trigger};
use zx81_headless::{Activity, Symbols, Time, Zx81};
use zx81_player::{Command, Player};
use zx81_web_bridge::Reply;
use zx81_web_player::Stop;

thread_local! {
    /// There is none until the user wants one, so that a crash is the player's to tell.
    static DEBUGGER: RefCell<Option<Debugger>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The numbers of BASIC lines.
    Breakpoints(Vec<u16>),
    /// Gives false for a step forwards when no program is under way.
    Go(Move),
    Leave,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// Stop at the first line of a program that has just been opened.
    Enter,
    Continue,
    Over,
    Into,
    Out,
    Back,
    Reverse,
}

struct Debugger {
    session: Session,
    lines: Vec<u16>,
    stop: Option<Rc<Stop>>,
    /// Where this left the machine. If it is elsewhere, the player has rewound or replaced it.
    left_at: Time,
}

pub fn answer(request: Request, player: &mut Player) -> Result<Reply> {
    DEBUGGER.with_borrow_mut(|debugger| {
        let zx81 = player.zx81();
        match (request, &mut *debugger) {
            (Request::Leave, _) => *debugger = None,
            (Request::Breakpoints(lines), None) if lines.is_empty() => {}
            (Request::Breakpoints(lines), None) => *debugger = Some(Debugger::join(zx81, lines)),
            (Request::Breakpoints(lines), Some(debugger)) => {
                debugger.session.set_breakpoints(zx81, breakpoints(&lines));
                debugger.lines = lines;
            }
            (Request::Go(how), debugger) => {
                let debugger = debugger.get_or_insert_with(|| Debugger::join(zx81, Vec::new()));
                return Reply::json(debugger.go(how, player));
            }
        }
        if let Some(debugger) = debugger {
            debugger.pause_at_stop(player);
        }
        Ok(Reply::default())
    })
}

/// A [`zx81_web_player::Ticker`].
pub fn tick(player: &mut Player) -> Option<Rc<Stop>> {
    DEBUGGER.with_borrow_mut(|debugger| match debugger {
        Some(debugger) => debugger.tick(player),
        None => {
            player.tick();
            None
        }
    })
}

impl Debugger {
    fn join(zx81: &Zx81, lines: Vec<u16>) -> Self {
        let mut session = Session::join(zx81, Symbols::default());
        session.set_breakpoints(zx81, breakpoints(&lines));
        let stopped = session.start(zx81, false);
        let mut debugger = Self {
            session,
            lines,
            stop: None,
            left_at: zx81.now(),
        };
        debugger.note(zx81, stopped);
        debugger
    }

    fn follow_player(&mut self, player: &mut Player) {
        if player.zx81().now() != self.left_at {
            *self = Self::join(player.zx81(), std::mem::take(&mut self.lines));
        } else if !self.session.is_running() && !player.is_paused() {
            self.resume(player.zx81(), Motion::Continue);
        }
    }

    fn tick(&mut self, player: &mut Player) -> Option<Rc<Stop>> {
        self.follow_player(player);
        player.tick_with(&mut |zx81, time| {
            if self.session.is_running() {
                let stopped = self.session.run(zx81, time);
                self.note(zx81, stopped);
            }
        });
        self.pause_at_stop(player);
        self.stop.clone()
    }

    fn go(&mut self, how: Move, player: &mut Player) -> bool {
        self.follow_player(player);
        let (zx81, is_running) = (player.zx81_mut(), self.session.is_running());
        let is_over = zx81.activity() == Activity::Editing && !zx81.is_in_input();
        let stopped = match how {
            Move::Enter => self.session.start(zx81, true),
            Move::Back => Some(self.session.go_back(zx81, Some(Stride::Line))),
            Move::Reverse => Some(self.session.go_back(zx81, None)),
            Move::Continue => self.resume(zx81, Motion::Continue),
            _ if is_running && is_over => return false,
            _ if is_running => Some(self.session.pause(zx81)),
            Move::Over => self.resume(zx81, Motion::Over),
            Move::Into => self.resume(zx81, Motion::In),
            Move::Out => self.resume(zx81, Motion::Out),
        };
        self.note(zx81, stopped);
        if player.is_paused() == self.session.is_running() {
            player.perform(Command::Pause);
        }
        true
    }

    /// It comes to no stop until the machine runs.
    fn resume(&mut self, zx81: &Zx81, motion: Motion) -> Option<Stopped> {
        self.session.resume(zx81, motion, Stride::Line);
        self.stop = None;
        None
    }

    fn pause_at_stop(&self, player: &mut Player) {
        if !self.session.is_running() && !player.is_paused() {
            player.perform(Command::Pause);
        }
    }

    fn note(&mut self, zx81: &Zx81, stopped: Option<Stopped>) {
        self.left_at = zx81.now();
        self.stop = stopped.map(|stopped| {
            Rc::new(Stop {
                account: self.describe(zx81, stopped),
                picture: self.session.picture(zx81),
            })
        });
    }

    fn describe(&self, zx81: &Zx81, stopped: Stopped) -> Value {
        let (mut lines, mut addresses) = (Vec::new(), Vec::new());
        for frame in self.session.frames(zx81) {
            match frame {
                Frame::Line(line) => lines.push(line),
                Frame::Code(address) => addresses.push(address),
            }
        }
        let registers = (self.session.entries(zx81, Group::Registers)).unwrap_or_default();
        let registers = registers.iter().filter(|_| !addresses.is_empty());
        json!({
            "at": zx81.now().0,
            "lines": lines,
            "addresses": addresses,
            "registers": Vec::from_iter(registers.map(|it| (&it.name, &it.value))),
            "detail": stopped.detail,
        })
    }
}

fn breakpoints(lines: &[u16]) -> Vec<Breakpoint> {
    let on_line = |&line: &u16| Breakpoint::new(line.into(), Trigger::Line(line));
    lines.iter().map(on_line).collect()
}
