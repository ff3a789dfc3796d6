//! A bus that changes nothing, and notes what one instruction would do.

use crate::marks::Marks;
use crate::memory::Memory;
use crate::ports::IDLE_BUS;
use crate::watch::WatchTable;

pub struct Trial<'a> {
    memory: &'a Memory,
    watches: &'a WatchTable,
    pub now: u64,
    /// The marks of all the addresses read as data, and of all those written.
    pub read: Marks,
    pub written: Marks,
    pub writes: [Option<(u16, u8)>; 2],
    /// The stack pointer after a return.
    pub returned: Option<u16>,
    pub used_port: bool,
}

impl<'a> Trial<'a> {
    #[inline(always)]
    pub fn new(memory: &'a Memory, watches: &'a WatchTable, now: u64) -> Self {
        Trial {
            memory,
            watches,
            now,
            read: 0,
            written: 0,
            writes: [None; 2],
            returned: None,
            used_port: false,
        }
    }
}

impl zx81_cpu::Bus for Trial<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.now += 1;
        self.read_operand(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.read |= self.watches.marks(address);
        self.read_operand(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        debug_assert!(self.writes[1].is_none(), "a read after a write");
        self.now += 3;
        self.memory.read_plain(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        debug_assert!(self.writes[0].is_none(), "a third write");
        self.now += 3;
        self.written |= self.watches.marks(address);
        self.writes = [self.writes[1], Some((address, value))];
    }

    #[inline(always)]
    fn input(&mut self, _port: u16) -> u8 {
        self.used_port = true;
        IDLE_BUS
    }

    #[inline(always)]
    fn output(&mut self, _port: u16, _value: u8) {
        self.used_port = true;
    }

    fn acknowledge(&mut self, port: u16) -> u8 {
        self.input(port)
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.now += u64::from(t_states);
    }

    #[inline(always)]
    fn returned(&mut self, sp: u16) {
        self.returned = Some(sp);
    }
}
