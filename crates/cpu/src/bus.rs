//! What the CPU sees of the machine.

/// One call per machine cycle. Each says how many T-states it lasts when nothing pulls /WAIT low.
pub trait Bus {
    /// An opcode fetch (M1), 4 T: `address` is on the bus for two, then `refresh`, which is I and R.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// An opcode fetch made while /HALT is low, 4 T. The CPU ignores the byte.
    #[inline(always)]
    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    /// A memory read, 3 T.
    fn read(&mut self, address: u16) -> u8;

    /// A memory read of the instruction's own bytes, 3 T. The pins are those of any read.
    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A memory write, 3 T.
    fn write(&mut self, address: u16, value: u8);

    /// A port read, 4 T with its automatic wait state.
    fn input(&mut self, port: u16) -> u8;

    /// A port write, 4 T with its automatic wait state.
    fn output(&mut self, port: u16, value: u8);

    /// An interrupt acknowledge, 6 T: M1 with /IORQ, two automatic wait states, then `refresh`.
    fn acknowledge(&mut self, refresh: u16) -> u8;

    /// T-states of internal work, in which the last address stays on the bus.
    fn idle(&mut self, t_states: u8);

    /// No cycle: tells a debugger that a return has just left the stack pointer at `sp`.
    #[inline(always)]
    fn returned(&mut self, sp: u16) {
        let _ = sp;
    }
}
