//! Games for the Sinclair ZX81, each in a 16K and a 1K version.
//!
//! ```
//! let game = zx81_tapes::find("death-valley-1k").unwrap();
//! assert_eq!(game.ram_kb, 1);
//! ```

/// A game that starts itself once loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game {
    /// The stem of its files, such as `death-valley`.
    pub name: &'static str,
    /// What a menu calls it.
    pub title: &'static str,
    /// The contents of its `.p` file.
    pub image: &'static [u8],
    /// The RAM it needs, in kilobytes.
    pub ram_kb: u32,
    /// The keys for left, down, up, right and fire, as `zx81 play --joystick` takes them.
    pub joystick: &'static str,
}

macro_rules! game {
    ($name:literal, $title:literal, $ram_kb:literal, $joystick:literal) => {
        Game {
            name: $name,
            title: $title,
            image: include_bytes!(concat!("../", $name, ".p")),
            ram_kb: $ram_kb,
            joystick: $joystick,
        }
    };
}

/// Every game.
pub static GAMES: &[Game] = &[
    game!("escape", "Escape!", 16, ",,,,NEWLINE"),
    game!("alien-snipers", "Alien Snipers", 16, ",,,,NEWLINE"),
    game!("death-valley", "Death Valley", 16, "Q,,,P,NEWLINE"),
    game!("escape-1k", "Escape! (1K)", 1, ",,,,NEWLINE"),
    game!("alien-snipers-1k", "Alien Snipers (1K)", 1, ",,,,NEWLINE"),
    game!("death-valley-1k", "Death Valley (1K)", 1, "Q,,,P,NEWLINE"),
];

/// The game of this [`name`](Game::name).
pub fn find(name: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| game.name == name)
}
