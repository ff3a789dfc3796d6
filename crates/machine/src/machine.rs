//! The machine, and the ways to look into it and feed it.

use std::sync::Arc;
use std::{fmt, mem};

use zx81_cpu::{Cpu, Instruction};

use crate::add_ons::sound::Recorder;
use crate::add_ons::zxpand;
use crate::bus::BusState;
use crate::hardware::Hardware;
use crate::keyboard::Keyboard;
use crate::{
    AddOn, Config, Joystick, Key, PaperRow, Picture, ROM_EXTENSION_SIZE, ROM_SIZE, Registers,
};

/// A ZX81 with its TV, stopped between two instructions. It takes about 160 KB.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        into = "crate::stored::format1::Machine",
        try_from = "crate::stored::format1::Machine"
    )
)]
pub struct Machine {
    pub(crate) now: u64,
    pub(crate) cpu: Cpu,
    pub(crate) bus: BusState,
    pub(crate) hardware: Box<Hardware>,
}

impl Machine {
    /// A machine just switched on, with zeros in its RAM.
    pub fn new(config: Config, rom: &[u8; ROM_SIZE]) -> Machine {
        Machine {
            now: 0,
            cpu: Cpu::default(),
            bus: BusState::default(),
            hardware: Box::new(Hardware::new(config, rom)),
        }
    }

    /// What it was built from.
    pub fn config(&self) -> Config {
        self.hardware.config
    }

    /// The ROM.
    pub fn rom(&self) -> &[u8; ROM_SIZE] {
        self.hardware.memory.rom()
    }

    /// Changes the ROM. A deserialised machine has none until this is called.
    pub fn set_rom(&mut self, rom: &[u8; ROM_SIZE]) {
        self.hardware.memory.set_rom(rom);
    }

    /// Puts the last 2K of a 10K ROM at 2000, over any RAM there, or takes it away. Snapshots leave it out.
    pub fn set_rom_extension(&mut self, extension: Option<&[u8; ROM_EXTENSION_SIZE]>) {
        self.hardware.memory.set_rom_extension(extension);
    }

    /// T-states since power-on.
    pub fn now(&self) -> u64 {
        self.now
    }
}

/// The CPU and memory. None of these takes time or hits a watch.
impl Machine {
    /// The CPU's registers.
    pub fn registers(&self) -> Registers {
        Registers::of(&self.cpu)
    }

    /// Changes the CPU's registers.
    pub fn set_registers(&mut self, registers: Registers) {
        registers.store(&mut self.cpu);
    }

    /// The byte that the CPU would read.
    pub fn peek(&self, address: u16) -> u8 {
        self.hardware.memory.read(address)
    }

    /// Two bytes, the low one first.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Whether the ROM answers at this address, as it does at its mirrors until RAM is fitted there.
    #[doc(hidden)]
    pub fn is_rom(&self, address: u16) -> bool {
        self.hardware.memory.is_rom(address)
    }

    /// PC, or [in the display](Machine::in_display) the address of the program's last instruction.
    #[doc(hidden)]
    pub fn program_address(&self) -> u16 {
        let nmi = self.hardware.display_work.outermost;
        nmi.map_or(self.cpu.pc, |nmi| nmi.instruction)
    }

    /// [In the display](Machine::in_display), SP as the program left it.
    #[doc(hidden)]
    pub fn interrupted_sp(&self) -> Option<u16> {
        self.hardware.display_work.outermost.map(|nmi| nmi.sp)
    }

    /// Writes a byte. As with a write by the CPU, ROM ignores it, and it may fit a RAM add-on.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.hardware.guess_ram(address);
        self.hardware.memory.write(address, value);
    }

    /// Writes two bytes, the low one first.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    /// The text of the instruction at `address`, and its length in bytes.
    pub fn disassemble(&self, address: u16) -> (String, u16) {
        let instruction = Instruction::decode(address, self.instruction_bytes(address));
        (instruction.to_string(), instruction.length())
    }

    pub(crate) fn instruction_bytes(&self, address: u16) -> [u8; 4] {
        [0, 1, 2, 3].map(|offset| self.hardware.memory.fetch(address.wrapping_add(offset)))
    }
}

/// The display.
impl Machine {
    /// The last whole TV picture.
    pub fn picture(&self) -> &Picture {
        &self.hardware.ula.tv.shown
    }

    /// How many pictures the TV has finished. It goes on without sync, as in FAST mode.
    pub fn frames(&self) -> u64 {
        self.hardware.ula.tv.frames
    }

    /// When the TV began the picture that it is now drawing.
    pub fn frame_started(&self) -> u64 {
        self.hardware.ula.tv.frame_started
    }

    /// Whether the NMI generator is on, as it is whenever a program runs in SLOW mode.
    pub fn nmi_enabled(&self) -> bool {
        self.hardware.ula.nmi_enabled
    }

    /// Whether the CPU is between an NMI and the return from it. In SLOW mode that is all the display's work:
    /// counting margin lines, the picture, VSYNC and the frame's keyboard scan.
    pub fn in_display(&self) -> bool {
        self.hardware.display_work.is_active()
    }

    /// All the time spent [in the display](Machine::in_display).
    pub fn display_time(&self) -> u64 {
        self.hardware.display_work.time(self.now())
    }

    /// Whether the ULA has ever taken pixels from the ROM outside its font. Such pseudo hi-res pictures depend on
    /// the ROM's exact bytes.
    pub fn drew_pseudo_hi_res(&self) -> bool {
        self.hardware.drew_rom_bytes
    }
}

/// The keyboard.
impl Machine {
    /// Presses or releases a key now.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.set_key_at(self.now(), key, down);
    }

    /// Schedules a press or release. A port read sees it if it takes the keys at or after that T-state.
    pub fn set_key_at(&mut self, at: u64, key: Key, down: bool) {
        self.hardware.keyboard.schedule(at, key, down);
        self.hardware.keyboard.advance(self.now);
    }

    /// Whether a key is down now.
    pub fn is_key_down(&self, key: Key) -> bool {
        self.hardware.keyboard.is_down(key)
    }

    /// Releases every key, and forgets what was scheduled.
    pub fn release_keys(&mut self) {
        self.hardware.keyboard = Keyboard::default();
    }
}

/// The cassette port.
impl Machine {
    /// Starts playing into EAR. `durations` are T-states high, low, high and so on; any may be 0.
    pub fn play_tape(&mut self, durations: Arc<[u32]>) {
        self.hardware.cassette.play(self.now, durations);
    }

    /// Silences EAR.
    pub fn stop_tape(&mut self) {
        self.hardware.cassette.stop();
    }

    /// Which of the durations is playing, or `None` once the tape has ended or been stopped.
    pub fn tape_position(&self) -> Option<usize> {
        self.hardware.cassette.position()
    }

    /// Starts keeping MIC's edges, or stops and drops those not yet taken. Snapshots leave them out.
    pub fn record_mic(&mut self, on: bool) {
        let edges = &mut self.hardware.cassette.mic_edges;
        *edges = on.then(|| edges.take().unwrap_or_default());
    }

    /// MIC's edges since the last call: the time, and whether it went high. MIC is low during VSYNC.
    pub fn take_mic(&mut self) -> Vec<(u64, bool)> {
        self.hardware
            .cassette
            .mic_edges
            .as_mut()
            .map(mem::take)
            .unwrap_or_default()
    }
}

/// Add-ons.
impl Machine {
    /// The add-ons fitted so far, by the configuration or because the program used them.
    pub fn add_ons(&self) -> impl Iterator<Item = AddOn> + use<> {
        let fitted = self.hardware.fitted;
        AddOn::ALL
            .iter()
            .copied()
            .filter(move |&add_on| fitted.has(add_on))
    }

    /// Starts recording the sound boards and one-bit music at so many samples a second, or stops. Snapshots leave the recording out.
    pub fn record_sound(&mut self, rate: Option<u32>) {
        self.hardware.sound.recorder = rate.map(|rate| Recorder::new(self.now, rate));
    }

    /// Mono samples from the last call up to now. The picture's own sync is silent.
    pub fn take_sound(&mut self) -> Vec<i16> {
        let recorder = self.hardware.sound.recorder.as_mut();
        recorder
            .map(|recorder| mem::take(&mut recorder.samples))
            .unwrap_or_default()
    }

    /// What the ZX Printer has printed, from the top. The roll runs out after 65,536 rows.
    pub fn paper(&self) -> &[PaperRow] {
        &self.hardware.printer.paper
    }

    /// Moves the joystick of the Kempston interface and of ZXpand.
    pub fn set_joystick(&mut self, joystick: Joystick) {
        self.hardware.joystick = joystick;
    }

    /// What ZXpand would answer if asked for the joystick. It is fitted, unless it is turned off.
    #[doc(hidden)]
    pub fn ask_zxpand(&mut self) -> Option<u8> {
        let hardware = &mut self.hardware;
        (hardware.guess_zxpand(zxpand::READ_JOYSTICK)).then(|| hardware.joystick.as_zxpand())
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Machine")
            .field("now", &self.now())
            .field("config", &self.config())
            .field("registers", &self.registers())
            .finish_non_exhaustive()
    }
}
