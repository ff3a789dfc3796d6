//! What a file shows once it has run for a few seconds, worked out a little in each tick.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zx81_headless::{Opening, Options, Picture, SNAPSHOT_SIGNATURE, Start, TapeSpeed, Time, Zx81};
use zx81_tape::Format;

use crate::Host;
use crate::playback::SPARE_TIME;
use crate::player::is_named_rom;

/// Anything larger is a recording or a collection, which could take seconds to read.
const LARGEST: usize = 256 << 10;
/// Time to type LOAD and RUN and to draw a title, and how much longer a blank picture is waited on.
const USUAL: Time = Time::seconds(8.0);
const LONGEST: Time = Time::seconds(12.0);
const SLICE: Time = Time::millis(250);

#[derive(Clone, Default, PartialEq)]
pub struct Preview {
    pub picture: Option<Picture>,
    pub caption: String,
}

#[derive(Default)]
pub struct Previewer {
    pub preview: Preview,
    file: Option<PathBuf>,
    /// The machine until its picture is taken, and when that is due.
    running: Option<(Zx81, Time)>,
}

impl Previewer {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Call this in each tick, with the file that is highlighted.
    pub fn work(
        &mut self,
        file: Option<&Path>,
        options: impl FnOnce() -> Options,
        host: &dyn Host,
    ) {
        let deadline = host.now() + SPARE_TIME;
        if file != self.file.as_deref() {
            *self = Self::default();
            self.file = file.map(Path::to_owned);
            match file.map(|file| open(file, options(), host)) {
                Some(Ok((zx81, is_snapshot))) => {
                    self.preview.caption = contents(&zx81);
                    let due = zx81.now() + if is_snapshot { Time(0) } else { USUAL };
                    self.running = Some((zx81, due));
                }
                Some(Err(error)) => {
                    // The list names the file.
                    let name = format!("{}: ", self.file.clone().unwrap_or_default().display());
                    self.preview.caption = format!("{error:#}").replace(&name, "");
                }
                None => {}
            }
        }
        while let Some((zx81, due)) = &mut self.running
            && host.now() < deadline
        {
            let (now, picture) = (zx81.now(), zx81.machine().picture());
            if now >= *due + LONGEST || now >= *due && !is_blank(picture) {
                self.preview.picture = Some(picture.clone());
                self.running = None;
            } else {
                zx81.run(SLICE);
            }
        }
    }
}

/// The machine, and whether it comes from a snapshot.
fn open(file: &Path, options: Options, host: &dyn Host) -> Result<(Zx81, bool)> {
    use Format::{Bas, P, P81, T81, Tzx, Zip};
    let is_recording = |format| !matches!(format, Bas | P | P81 | T81 | Tzx | Zip);
    ensure!(
        !Format::from_extension(file).is_some_and(is_recording),
        "A recording. Open it to hear what it holds."
    );
    ensure!(!is_named_rom(file), "A ROM. Open it to run it.");
    let mut options = options.tape_speed(TapeSpeed::Instant).start(Start::Run);
    options.ram = None;
    let is_snapshot =
        host.files().is_file(file) && host.read(file, LARGEST)?.starts_with(SNAPSHOT_SIGNATURE);
    Ok((Opening::new(file).live(true).start(&options)?, is_snapshot))
}

fn contents(zx81: &Zx81) -> String {
    match zx81.tape() {
        [] => String::new(),
        [program] => format!(
            "\"{}\", {} bytes",
            program.name,
            program.image.bytes().len()
        ),
        programs => {
            let names: Vec<_> = programs
                .iter()
                .map(|program| program.name.to_string())
                .collect();
            format!("{} programs: {}", names.len(), names.join(", "))
        }
    }
}

fn is_blank(picture: &Picture) -> bool {
    picture.pixels().all(|pixel| pixel == picture.pixel(0, 0))
}
