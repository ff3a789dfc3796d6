//! Runs a program for a while, to see what it needs and what it looks like.

use zx81_basic::Image;
use zx81_headless::{AddOn, Border, Notice, Picture, Ram, Time, Zx81, png};
use zx81_tape::Tape;

use crate::options::ram_name;

pub const SECONDS: u32 = 16;
/// The programs after it that a loader may ask for. With all of a long tape, each trial would copy them all.
const MOST_PARTS: usize = 32;

pub struct Trial {
    pub needs: Needs,
    /// A PNG of the busiest screen, since many programs pass through blank ones.
    pub picture: Option<Vec<u8>>,
}

/// The machine that is picked for a program.
pub struct Needs {
    pub ram: Ram,
    pub ram_reason: String,
    pub add_ons: Vec<AddOn>,
    /// Why the free ROM will not do.
    pub original_rom: Option<String>,
}

impl Trial {
    pub fn run(tape: &Tape, index: usize, wants_picture: bool) -> zx81_headless::Result<Self> {
        let parts = &tape.programs[index..tape.programs.len().min(index + MOST_PARTS)];
        let mut zx81 = Zx81::load(parts, 0, &Default::default())?;
        let pictures = (0..SECONDS).map(|_| {
            zx81.run(Time::seconds(1.0));
            wants_picture.then(|| zx81.machine().picture().clone())
        });
        let busiest = pictures.flatten().max_by_key(detail);
        Ok(Self {
            needs: Needs::of(zx81, &parts[0].image),
            picture: busiest.map(|picture| png(&picture, Border::Hidden)),
        })
    }
}

/// The number of rows that differ from the one above.
fn detail(picture: &Picture) -> usize {
    let pairs = picture.rows().windows(2);
    pairs.filter(|pair| pair[0] != pair[1]).count()
}

impl Needs {
    fn of(mut zx81: Zx81, image: &Image) -> Self {
        let ram = zx81.machine().config().ram;
        let ram_reason = match smallest_ram(image) {
            _ if ram > Ram::K16 => "the program leaves no room in 16k".into(),
            Ram::K16 => "the default, and the least that it loads in".into(),
            smallest => format!("the default; it would load in {}", ram_name(smallest)),
        };
        let original_rom = zx81
            .take_notices()
            .into_iter()
            .find_map(|notice| match notice {
                Notice::NeedsOriginalRom(borrowing) => Some(format!("the program {borrowing}")),
                _ => None,
            });
        Self {
            ram,
            ram_reason,
            add_ons: zx81.machine().add_ons().collect(),
            original_rom,
        }
    }
}

/// The least RAM that holds the image. Running may need more.
pub fn smallest_ram(image: &Image) -> Ram {
    let holds = |ram: &Ram| u32::from(image.end()) <= 0x4000 + 1024 * ram.kilobytes();
    Ram::ALL.into_iter().find(holds).unwrap_or(Ram::K48)
}
