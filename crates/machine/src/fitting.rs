//! Guessing which add-ons a program wants. A tape does not say, so each is fitted when the program first reaches for it.
//!
//! Every rule is here, one function for each kind of bus cycle. Only this module changes what is fitted.

use crate::add_ons::ay::{MIXER, VOLUMES};
use crate::add_ons::sound::is_zonx_select;
use crate::add_ons::{AddOn, chroma, joystick, printer, quicksilva, zxpand};
use crate::font::ROM_FONT;
use crate::hardware::Hardware;
use crate::memory::{HIGH_RAM, LOW_RAM, PAGE, QS_RAM, TOP_RAM};
use crate::patterns::{is_character, leading_characters};
use crate::ports::SYNC_PORT;
use crate::{CLOCK_HZ, Fit, Ram};

/// A push's two writes are this far apart. Separate instructions have a fetch between them.
const PUSH_GAP: u64 = 3;

/// What the program has done that is not yet, or not alone, enough to go by.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Clues {
    /// It has written to 8000-BFFF outside the QS board, so it wants plain RAM there.
    pub wrote_high_ram: bool,
    /// A search of RAM is slow, so there is at most one a second.
    pub next_chroma_search: u64,
    /// One bit for each register of the Quicksilva sound board that was written on purpose.
    pub quicksilva_registers: u16,
}

impl Hardware {
    /// The CPU writes to something other than plain RAM. The Quicksilva board has seen the write, and memory has not.
    pub fn guess_from_write(&mut self, time: u64, address: u16) {
        if address == quicksilva::DATA {
            self.guess_quicksilva(time);
        } else if TOP_RAM.contains(&address) {
            self.guess_chroma(time);
        }
        // A display driver does not go looking for more RAM, but one may run through data on its way. RAM in place
        // of the mirror at C000 would then break a program that draws through that.
        if !self.display_work.is_active() || LOW_RAM.contains(&address) {
            self.guess_ram(address);
        }
    }

    /// Fits whatever RAM a write to `address` is looking for. A poke comes here too, since it stands for a program's
    /// write: a loader's, or a test's.
    pub fn guess_ram(&mut self, address: u16) {
        if TOP_RAM.contains(&address)
            && self.fitted.has(AddOn::HighRam)
            && !self.fitted.has(AddOn::Chroma)
        {
            self.uses(AddOn::TopRam);
        }
        if !self.memory.is_rom(address) {
            return;
        }
        if LOW_RAM.contains(&address) {
            self.uses(AddOn::LowRam);
        } else if HIGH_RAM.contains(&address) && self.config.ram == Ram::K16 {
            if !QS_RAM.contains(&address) {
                self.clues.wrote_high_ram = true;
                self.fitted.set(AddOn::Qs, self.config.on.has(AddOn::Qs));
            }
            if self.clues.wrote_high_ram || !self.uses(AddOn::Qs) {
                self.uses(AddOn::HighRam);
            }
        }
    }

    /// The CPU fetches an opcode from something other than plain memory.
    #[inline(always)]
    pub fn guess_from_fetch(&mut self, address: u16) {
        if self.is_code_in_high_ram(address) {
            self.uses(AddOn::M1not);
        }
    }

    /// Whether M1NOT would be there after a fetch from `address`.
    pub fn would_have_m1not(&self, address: u16) -> bool {
        self.fitted.has(AddOn::M1not)
            || self.is_code_in_high_ram(address) && !self.config.off.has(AddOn::M1not)
    }

    /// The add-on that answers when the ULA reads a pattern with I pointing at RAM, for the character at `address`.
    #[inline(always)]
    pub fn guess_from_refresh(
        &mut self,
        address: u16,
        refresh: u16,
        interrupts: bool,
    ) -> Option<AddOn> {
        // Text rows are ended by INT, and hi-res rows by a jump. ARX ends its rows so too, but they hold characters.
        let on = self.config.on;
        let is_text = LOW_RAM.contains(&refresh)
            && (interrupts
                || on.has(AddOn::Udg)
                || on.has(AddOn::Chr128)
                || self.is_in_row_of_text(address));
        let is_i_odd = refresh & 0x100 != 0;
        if is_text && is_i_odd && self.uses(AddOn::Chr128) {
            Some(AddOn::Chr128)
        } else if is_text && self.uses(AddOn::Udg) {
            Some(AddOn::Udg)
        } else {
            self.uses(AddOn::Wrx).then_some(AddOn::Wrx)
        }
    }

    /// The add-on that answers a read of a port that is not the ULA's.
    pub fn guess_from_input(&mut self, time: u64, port: u16) -> Option<AddOn> {
        match port as u8 {
            joystick::PORT => self.uses(AddOn::Kempston).then_some(AddOn::Kempston),
            // A read of these shows nothing: a scan of the ports would make one.
            0x8F | 0x9F | 0xAF | 0xBF | 0xEF if port != chroma::PORT => {
                self.fitted.has(AddOn::Zonx).then_some(AddOn::Zonx)
            }
            _ => self.guess_from_output(time, port),
        }
    }

    /// The same for a write. The ZonX's data port is left out: until a register is selected, it shows nothing.
    pub fn guess_from_output(&mut self, time: u64, port: u16) -> Option<AddOn> {
        let add_on = if port == chroma::PORT {
            AddOn::Chroma
        } else if port as u8 == printer::PORT {
            AddOn::Printer
        } else if is_zonx_select(port) && port as u8 != SYNC_PORT {
            // A new board starts now, not where the recording had got to.
            self.sound.advance(time, self.fitted);
            AddOn::Zonx
        } else {
            return None;
        };
        self.uses(add_on).then_some(add_on)
    }

    /// Whether ZXpand is there for a command. A program that only looks for the board would go on to use its SD card.
    pub fn guess_zxpand(&mut self, command: u8) -> bool {
        self.fitted.has(AddOn::Zxpand)
            || command == zxpand::READ_JOYSTICK && self.uses(AddOn::Zxpand)
    }

    /// WRX takes no notice of the codes in a row, so programs leave them blank. The answer is the same for each of them.
    fn is_in_row_of_text(&self, address: u16) -> bool {
        const ROW: usize = 32;
        let offset = usize::from(address) % PAGE;
        let page = self.memory.opcodes(address - offset as u16);
        let end = offset + leading_characters(&page[offset..]).len();
        let last = &page[end.saturating_sub(ROW)..end];
        let is_blank = |code: &u8| code & 0x7F == 0;
        // The quick test comes first, for the sake of WRX.
        last.iter().fold(0, |all, code| all | code) & 0x7F != 0 && {
            let row = last.iter().rev().take_while(|&&code| is_character(code));
            row.filter(|code| !is_blank(code)).count() > 1
        }
    }

    /// A stack or a RAM test writes to the same two bytes, but only a tune sets both the mixer and a volume.
    fn guess_quicksilva(&mut self, time: u64) {
        let (board, written) = (&self.sound.quicksilva, &mut self.clues.quicksilva_registers);
        if time - board.selected_at != PUSH_GAP && board.chip.selected < 16 {
            *written |= 1 << board.chip.selected;
        }
        if *written >> MIXER & 1 != 0 && *written >> VOLUMES & 7 != 0 {
            self.uses(AddOn::Quicksilva);
        }
    }

    /// Some programs fill the colour RAM before they touch the port. Through the mirror, that would wreck them.
    fn guess_chroma(&mut self, time: u64) {
        let is_undecided =
            self.config.fit(AddOn::Chroma) == Fit::Auto && !self.fitted.has(AddOn::Chroma);
        if is_undecided && time >= self.clues.next_chroma_search {
            self.clues.next_chroma_search = time + CLOCK_HZ;
            if has_chroma_code(self.memory.main_ram()) {
                self.fit(AddOn::Chroma);
            }
        }
    }

    /// A big program's display file can lie there too, but that runs under an NMI.
    fn is_code_in_high_ram(&self, address: u16) -> bool {
        HIGH_RAM.contains(&address)
            && !self.memory.is_rom(address)
            && !self.display_work.is_active()
    }

    /// The program is using this add-on. Fits it if that is allowed, and returns whether it is there.
    #[inline]
    fn uses(&mut self, add_on: AddOn) -> bool {
        if !self.fitted.has(add_on) && !self.config.off.has(add_on) {
            self.fit(add_on);
        }
        self.fitted.has(add_on)
    }

    #[cold]
    pub fn fit(&mut self, add_on: AddOn) {
        self.fitted.set(add_on, true);
        match add_on {
            AddOn::LowRam | AddOn::Udg | AddOn::Chr128 => self.memory.add_ram(LOW_RAM),
            AddOn::HighRam => self.memory.add_ram(HIGH_RAM),
            AddOn::Chroma | AddOn::TopRam => self.memory.add_ram(TOP_RAM),
            AddOn::Qs => {
                // The real board has a switch, to be thrown once a font is loaded. Ours starts with the ROM's.
                self.memory.add_ram(QS_RAM);
                for address in QS_RAM {
                    self.memory
                        .write(address, self.memory.read(ROM_FONT | address & 0x1FF));
                }
            }
            _ => {}
        }
    }
}

/// Whether `code` holds `LD BC,$7FEF`, with `IN A,(C)` or `OUT (C),A` close behind.
fn has_chroma_code(code: &[u8]) -> bool {
    code.windows(8).any(|bytes| {
        bytes.starts_with(&[0x01, 0xEF, 0x7F])
            && bytes
                .windows(2)
                .any(|pair| matches!(pair, [0xED, 0x78 | 0x79]))
    })
}
