//! Addresses of the system variables.

/// The report code, less one.
pub const ERR_NR: u16 = 0x4000;
/// The interpreter's flags.
pub const FLAGS: u16 = 0x4001;
/// The stack pointer that an error returns with.
pub const ERR_SP: u16 = 0x4002;
/// The first address that BASIC leaves alone.
pub const RAMTOP: u16 = 0x4004;
/// The cursor mode.
pub const MODE: u16 = 0x4006;
/// The number of the line being run.
pub const PPC: u16 = 0x4007;
/// The first byte that SAVE writes.
pub const VERSN: u16 = 0x4009;
/// The number of the line with the program cursor.
pub const E_PPC: u16 = 0x400A;
/// The address of the display file.
pub const D_FILE: u16 = 0x400C;
/// The address of the PRINT position.
pub const DF_CC: u16 = 0x400E;
/// The address of the variables.
pub const VARS: u16 = 0x4010;
/// The address of the variable being assigned.
pub const DEST: u16 = 0x4012;
/// The address of the line being typed, where a saved image ends.
pub const E_LINE: u16 = 0x4014;
/// The address of the character being interpreted.
pub const CH_ADD: u16 = 0x4016;
/// The address of the syntax marker.
pub const X_PTR: u16 = 0x4018;
/// The bottom of the calculator stack.
pub const STKBOT: u16 = 0x401A;
/// The top of the calculator stack.
pub const STKEND: u16 = 0x401C;
/// The calculator's counter.
pub const BERG: u16 = 0x401E;
/// The address of the calculator's memories.
pub const MEM: u16 = 0x401F;
/// The number of rows in the lower screen.
pub const DF_SZ: u16 = 0x4022;
/// The first line of an automatic listing.
pub const S_TOP: u16 = 0x4023;
/// The keys that the last frame saw.
pub const LAST_K: u16 = 0x4025;
/// The keyboard's debounce state.
pub const DEBOUNCE: u16 = 0x4027;
/// The blank lines above and below the picture.
pub const MARGIN: u16 = 0x4028;
/// The address of the next line to run.
pub const NXTLIN: u16 = 0x4029;
/// The line that CONT goes to.
pub const OLDPPC: u16 = 0x402B;
/// Flags for INPUT and assignment.
pub const FLAGX: u16 = 0x402D;
/// The length of the string being assigned to.
pub const STRLEN: u16 = 0x402E;
/// The position in the syntax table.
pub const T_ADDR: u16 = 0x4030;
/// The seed of RND.
pub const SEED: u16 = 0x4032;
/// Counts down once a frame.
pub const FRAMES: u16 = 0x4034;
/// The last point plotted.
pub const COORDS: u16 = 0x4036;
/// The low byte of the LPRINT position.
pub const PR_CC: u16 = 0x4038;
/// The PRINT column and row, counted from the far edges.
pub const S_POSN: u16 = 0x4039;
/// Bit 6 asks for SLOW mode; bit 7 is set while it is on.
pub const CDFLAG: u16 = 0x403B;
/// The printer buffer.
pub const PRBUFF: u16 = 0x403C;
/// The calculator's own memories.
pub const MEMBOT: u16 = 0x405D;
/// The first BASIC line, just past the system variables.
pub const PROGRAM: u16 = 0x407D;
