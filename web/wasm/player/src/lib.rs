//! Internal to zx81, with no stable API: the player in a browser. `web/src/player/core.ts` makes the requests.

mod host;
mod keys;
mod pixels;
mod session;
mod settings;
mod view;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use zx81_headless::Picture;
use zx81_player::Player;
use zx81_web_bridge::Reply;

pub use host::Browser;
use session::{Session, Start};

const NOT_STARTED: &str = "no machine has started";

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Identify { name: PathBuf, start: Vec<u8> },
    Glyph(u8),
    Start(Start),
    Session(session::Request),
}

/// What to show while a debugger has the machine stopped.
pub struct Stop {
    /// `Stop` in core.ts.
    pub account: Value,
    /// It takes the place of the machine's.
    pub picture: Picture,
}

/// Runs the player up to the present.
pub type Ticker = fn(&mut Player) -> Option<Rc<Stop>>;

/// Answers the script's request.
pub fn serve(ticker: Ticker) {
    zx81_web_bridge::serve(|request| {
        SESSION.with_borrow_mut(|session| answer(request, session, ticker))
    });
}

/// Uses the player, once one has started.
pub fn with_player<T>(act: impl FnOnce(&mut Player) -> Result<T>) -> Result<T> {
    SESSION.with_borrow_mut(|session| act(&mut session.as_mut().context(NOT_STARTED)?.player))
}

fn answer(request: Request, session: &mut Option<Session>, ticker: Ticker) -> Result<Reply> {
    match request {
        Request::Identify { name, start } => Reply::json(identify(&name, &start)),
        Request::Glyph(code) => Reply::json(view::glyph(code)),
        Request::Start(start) => {
            if let Some(mut old) = session.replace(Session::start(start, ticker)?) {
                old.close();
            }
            Ok(Reply::default())
        }
        Request::Session(request) => (session.as_mut().context(NOT_STARTED)?).answer(request),
    }
}

fn identify(name: &Path, start: &[u8]) -> &'static str {
    if zx81_tape::is_audio_or_zip(name, start) {
        "packed"
    } else if zx81_basic::decode_text(start).contains('\0') {
        "binary"
    } else {
        "text"
    }
}
