//! Internal to zx81, with no stable API: the module of an embedded game. Its player lacks the feature `tools`.
#![expect(unsafe_code, reason = "the script calls this by name")]

/// Answers a request of `web/src/player/core.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn player() {
    zx81_web_player::serve(|player| {
        player.tick();
        None
    });
}
