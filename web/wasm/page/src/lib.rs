//! Internal to zx81, with no stable API: the page's module. It is one, since its parts share much code.
#![expect(unsafe_code, reason = "the script calls these by name")]

mod debugger;
mod export;
mod language;
mod tools;
mod variables;

/// Answers a request of `web/src/player/core.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn player() {
    zx81_web_player::serve(debugger::tick);
}

/// Answers a request of `web/src/page/tools.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn tools() {
    zx81_web_bridge::serve(|request| {
        zx81_web_player::with_player(|player| tools::answer(request, player))
    });
}

/// Answers a request of `web/src/editor/debugger.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn debugger() {
    zx81_web_bridge::serve(|request| {
        zx81_web_player::with_player(|player| debugger::answer(request, player))
    });
}

/// Answers a request of `web/src/editor/language.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn language() {
    language::serve();
}
