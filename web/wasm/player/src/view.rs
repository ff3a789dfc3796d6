//! What the page's controls show.

use serde_json::{Value, json};
use zx81_basic::{charset, sysvar};
use zx81_headless::{Activity, AddOn, Key};
use zx81_player::{LEGENDS, Meaning, Player, Weight};

const FONT: usize = 0x1E00;
const INVERSE: u8 = 0x80;

/// The fields of `View` in core.ts, less the settings and the stop.
pub fn view(player: &Player) -> Value {
    let (zx81, keyboard) = (player.zx81(), player.keyboard());
    let messages = player.messages().into_iter();
    let messages =
        messages.map(|it| json!({ "text": it.text, "isError": it.weight == Weight::Error }));
    let report = zx81
        .report()
        .map(|it| json!({ "code": it.code, "line": it.line, "meaning": it.meaning() }));
    let names = |keys: &[Key]| Vec::from_iter(keys.iter().map(|key| key.name()));
    let joystick = player.joystick();
    json!({
        "status": player.status(),
        "messages": Vec::from_iter(messages),
        "hasCrashed": player.has_crashed(),
        "paused": player.is_paused(),
        "turbo": player.is_turbo(),
        "recording": player.is_recording_gif(),
        "editing": zx81.activity() == Activity::Editing,
        "cursor": keyboard.cursor as u8,
        "shift": keyboard.shift,
        "down": names(&keyboard.down),
        "joystick": joystick.0.map(|chord| chord.map(|chord| chord.to_string())),
        "isMapped": joystick != Default::default(),
        "hasJoystickPort": zx81.machine().add_ons().any(|add_on| matches!(add_on, AddOn::Kempston | AddOn::Zxpand)),
        "gameKeys": names(player.game_keys()),
        "isFindingKeys": player.is_finding_keys(),
        "report": report,
        "hasSnapshot": player.has_snapshot(),
        "hasPaper": !zx81.machine().paper().is_empty(),
        "hasProgram": zx81.machine().peek_word(sysvar::D_FILE) > sysvar::PROGRAM,
        "programs": zx81.tape().len(),
    })
}

/// What each key of a drawn keyboard gives now.
pub fn caps(player: &Player) -> Vec<Value> {
    let keyboard = player.keyboard();
    let caps = LEGENDS.iter().map(|legend| {
        let (gives, code) = match Meaning::of(legend, keyboard.cursor, keyboard.shift) {
            Meaning::Plain(word) => (word.to_owned(), None),
            Meaning::Graphic(code) => (format!("graphic {code}"), Some(code)),
            Meaning::Inverse(word) => {
                let code = charset::code(word.parse().unwrap_or(' '));
                (format!("inverse {word}"), code.map(|code| code | INVERSE))
            }
        };
        json!({ "key": legend.key.name(), "gives": gives, "glyph": code.map(glyph), "shifted": legend.shifted })
    });
    caps.collect()
}

pub fn glyph(code: u8) -> [u8; 8] {
    let rows = zx81_rom::IMAGE[FONT..].as_chunks::<8>().0[usize::from(code % 64)];
    rows.map(|row| if code & INVERSE == 0 { row } else { !row })
}
