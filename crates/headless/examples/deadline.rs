//! Measures how long a reaction game gives its player, and how short a tap it may miss.

use zx81_headless::{Error, Key, Options, Time, Until, Zx81};

const GAME: &str = r#"
10 PRINT "DRAW"
20 FOR T=1 TO 10
30 IF INKEY$="F" THEN GOTO 60
40 NEXT T
50 STOP
60 PRINT "YOU WIN"
"#;

fn main() -> Result<(), Error> {
    let limit = Time::seconds(2.0);
    let mut zx81 = Zx81::from_basic(GAME, &Options::default())?;
    zx81.wait(Until::Line(20), limit)?;

    let wins = |trial: &mut Zx81| trial.wait(Until::text("YOU WIN"), limit).is_ok();
    println!(
        "last moment to fire: {}",
        zx81.deadline(Key::F, limit, wins)?
    );
    println!(
        "shortest safe tap:   {}",
        zx81.shortest_tap(Key::F, limit, wins)?
    );
    Ok(())
}
