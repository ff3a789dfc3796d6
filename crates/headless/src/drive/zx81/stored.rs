//! The parts, to and from a snapshot.

use serde_bytes::ByteBuf;
use zx81_tape::signal::Signal;

use super::Zx81;
use crate::drive::deck::Deck;
use crate::snapshot::{damaged, format1, pack, unpack};
use crate::{Error, Options, Program, Result, Rom, Time};

impl Zx81 {
    /// The whole machine to the T-state, with its keys and tape, as the bytes of a `.z81s` file.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut fork = self.clone();
        // A wait can end on one of an instruction's several stops, and the rest are not stored.
        fork.run(Time(0));
        fork.into_snapshot()
    }

    fn into_snapshot(mut self) -> Vec<u8> {
        let rom = &self.rom;
        let on_tape = |program: &Program| program.to_bytes().into();
        pack(&format1::Snapshot {
            rom: match rom.build() {
                Some(_) => format1::Rom::Image(ByteBuf::from(*rom.image())),
                None => format1::Rom::Sha1(rom.sha1()),
            },
            now: self.now,
            deck: self.deck.stored(self.machine.take_mic()),
            monitor: (&self.monitor).into(),
            keyboard: (&self.keyboard).into(),
            loader: self.loader.into(),
            tape: self.tape().iter().map(on_tape).collect(),
            signals: self
                .tape()
                .iter()
                .map(|it| it.after.runs().to_vec().into())
                .collect(),
            machine: self.machine,
        })
    }

    /// The machine that [`snapshot`](Self::snapshot) saved. The hardware and the tape speed are the
    /// snapshot's. If it ran a ROM other than the project's, `options` must have that ROM.
    pub fn restore(bytes: &[u8], options: &Options) -> Result<Self> {
        let mut stored = unpack(bytes)?;
        let options = options.clone().rom(match stored.rom {
            format1::Rom::Image(image) => Rom::from_bytes(&image)?,
            format1::Rom::Sha1(hash) if hash == options.rom.sha1() => options.rom.clone(),
            format1::Rom::Sha1(hash) => return Err(Error::NeedsRom(hash)),
        });
        options.rom.fit(&mut stored.machine);
        let program = |bytes: ByteBuf| Program::from_bytes(&bytes).map_err(damaged);
        let mut programs: Vec<Program> = stored
            .tape
            .into_iter()
            .map(program)
            .collect::<Result<_>>()?;
        for (program, runs) in programs.iter_mut().zip(stored.signals) {
            program.after = Signal::from_runs(runs.into_vec());
        }
        let deck = Deck::restored(stored.deck, programs, &options);
        Ok(Self {
            now: stored.now,
            monitor: stored.monitor.into(),
            keyboard: stored.keyboard.into(),
            loader: stored.loader.into(),
            ..Self::around(stored.machine, deck, &options)
        })
    }
}
