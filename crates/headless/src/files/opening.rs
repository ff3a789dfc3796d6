//! The one way from a file to a running machine.

use std::path::Path;

use zx81_tape::Tape;

use super::{Files, read_within, tape_from_bytes};
use crate::inspect::source::Source;
use crate::snapshot::LARGEST_MEGABYTES;
use crate::{Error, Notice, Options, Program, Result, SNAPSHOT_SIGNATURE, Zx81};

/// The places of damage that are named for one program.
const MOST_DAMAGE_SHOWN: usize = 20;

/// Opens a tape, listing, recording or snapshot, which its content tells apart, or a shipped game.
///
/// ```
/// use zx81_headless::{Opening, Options, Time};
///
/// let mut zx81 = Opening::new("hi.bas").bytes(b"10 PRINT 7").start(&Options::default())?;
/// zx81.run(Time::seconds(1.0));
/// assert_eq!(zx81.screen().row(0), "7");
/// # Ok::<(), zx81_headless::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Opening<'a> {
    path: &'a Path,
    bytes: Option<&'a [u8]>,
    program: Option<&'a str>,
    progress: Option<&'a dyn Fn(u64, u64)>,
    live: bool,
}

impl<'a> Opening<'a> {
    /// The file at `path` in [`Options::files`] or, if there is none, the shipped game of that name.
    pub fn new(path: &'a (impl AsRef<Path> + ?Sized)) -> Self {
        Self {
            path: path.as_ref(),
            bytes: None,
            program: None,
            progress: None,
            live: false,
        }
    }

    /// The file's content, so that the path only names it and says what is beside it.
    pub fn bytes(self, bytes: &'a [u8]) -> Self {
        let bytes = Some(bytes);
        Self { bytes, ..self }
    }

    /// Which program of a tape to load, if not the first: its name, or its number from 1.
    pub fn program(self, program: Option<&'a str>) -> Self {
        Self { program, ..self }
    }

    /// What to call with the work done and the total, while a recording is decoded.
    pub fn progress(self, progress: &'a dyn Fn(u64, u64)) -> Self {
        let progress = Some(progress);
        Self { progress, ..self }
    }

    /// Whether to return at the K cursor, as [`Zx81::start_loading`] does, so that loading can be watched.
    pub fn live(self, live: bool) -> Self {
        Self { live, ..self }
    }

    /// The machine. What is amiss in the file comes first in its notices, as [`Notice::Warning`].
    pub fn start(self, options: &Options) -> Result<Zx81> {
        let (path, files) = (self.path, &*options.files);
        let mut options = options.clone();
        options.tape_folder = path.parent().map(Path::to_owned);
        let restore = |bytes| {
            let restored = match cfg!(feature = "snapshots") {
                true => Zx81::restore(bytes, &options),
                false => Err(Error::Invalid(
                    "this is a snapshot, which this build cannot read".into(),
                )),
            };
            restored.map_err(|error| error.in_file(path))
        };
        let mut reading = zx81_tape::Options::default();
        (reading.dialect, reading.progress) = (options.dialect, self.progress);

        let game = path.to_str().and_then(zx81_tapes::find);
        let shipped = game.filter(|_| !files.is_file(path)).map(|game| game.image);
        let tape = match self.bytes.or(shipped) {
            Some(bytes) if bytes.starts_with(SNAPSHOT_SIGNATURE) => return restore(bytes),
            Some(bytes) => tape_from_bytes(files, path, bytes, &reading)?,
            None if starts_with(files, path, SNAPSHOT_SIGNATURE) => {
                return restore(&read_within(files, path, LARGEST_MEGABYTES)?);
            }
            None => files.tape(path, &reading)?,
        };
        self.load(tape, &options)
    }

    fn load(self, tape: Tape, options: &Options) -> Result<Zx81> {
        let chosen = self.program.map(|name| tape.find(name)).transpose()?;
        let load = match self.live {
            true => Zx81::start_loading,
            false => Zx81::load,
        };
        let mut zx81 = load(&tape.programs, chosen.unwrap_or(0), options)
            .map_err(|error| error.in_file(self.path))?;
        let wanted = chosen.map_or(&tape.programs[..], |index| &tape.programs[index..=index]);
        let damage = wanted.iter().flat_map(|program| self.damage(program));
        let warnings = tape.losses.into_iter().chain(tape.warnings).chain(damage);
        let later = zx81.take_notices();
        (warnings.map(Notice::Warning).chain(later)).for_each(|notice| zx81.tell(notice));
        zx81.set_source(Source {
            path: Some(self.path.to_owned()),
            listing: tape.listing.unwrap_or_default(),
        });
        Ok(zx81)
    }

    fn damage(self, program: &Program) -> impl Iterator<Item = String> {
        let count = program.damage.len();
        let total = (count > MOST_DAMAGE_SHOWN).then(|| format!("in {count} places in all"));
        let places = program.damage.iter().take(MOST_DAMAGE_SHOWN);
        let (path, name) = (self.path.display(), &program.name);
        (places.map(ToString::to_string).chain(total))
            .map(move |place| format!("{path}: \"{name}\" is damaged {place}"))
    }
}

pub(super) fn starts_with(files: &dyn Files, path: &Path, start: &[u8]) -> bool {
    // Reading from a pipe would take the bytes away from whoever reads it next.
    files.is_file(path) && files.read(path, start.len()).is_ok_and(|it| it == start)
}
