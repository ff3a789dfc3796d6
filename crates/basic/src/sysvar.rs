//! Addresses of the system variables.

/// A system variable, for a listing that names it and an editor that explains it.
#[doc(hidden)]
#[derive(Debug)]
pub struct SystemVariable {
    pub name: &'static str,
    pub address: u16,
    /// In bytes.
    pub size: u8,
    pub help: &'static str,
}

/// Makes a constant of each address, and a table of them all.
macro_rules! system_variables {
    ($(#[doc = $help:literal] $visibility:vis $name:ident = $address:literal, $size:literal;)*) => {
        $(#[doc = $help] $visibility const $name: u16 = $address;)*
        /// In the order of their addresses.
        #[doc(hidden)]
        pub static SYSTEM_VARIABLES: &[SystemVariable] = &[$(SystemVariable {
            name: stringify!($name),
            address: $name,
            size: $size,
            help: $help.trim_ascii_start(),
        }),*];
    };
}

system_variables! {
    /// The report code, less one.
    pub ERR_NR = 0x4000, 1;
    /// The interpreter's flags.
    pub FLAGS = 0x4001, 1;
    /// The stack pointer that an error returns with.
    pub ERR_SP = 0x4002, 2;
    /// The first address that BASIC leaves alone.
    pub RAMTOP = 0x4004, 2;
    /// The cursor mode.
    pub MODE = 0x4006, 1;
    /// The number of the line being run.
    pub PPC = 0x4007, 2;
    /// The first byte that SAVE writes.
    pub VERSN = 0x4009, 1;
    /// The number of the line with the program cursor.
    pub E_PPC = 0x400A, 2;
    /// The address of the display file.
    pub D_FILE = 0x400C, 2;
    /// The address of the PRINT position.
    pub DF_CC = 0x400E, 2;
    /// The address of the variables.
    pub VARS = 0x4010, 2;
    /// The address of the variable being assigned.
    pub DEST = 0x4012, 2;
    /// The address of the line being typed, where a saved image ends.
    pub E_LINE = 0x4014, 2;
    /// The address of the character being interpreted.
    pub CH_ADD = 0x4016, 2;
    /// The address of the syntax marker.
    pub X_PTR = 0x4018, 2;
    /// The bottom of the calculator stack.
    pub STKBOT = 0x401A, 2;
    /// The top of the calculator stack.
    pub STKEND = 0x401C, 2;
    /// The calculator's counter.
    pub BERG = 0x401E, 1;
    /// The address of the calculator's memories.
    pub MEM = 0x401F, 2;
    /// A byte that the ROM leaves to programs.
    SPARE1 = 0x4021, 1;
    /// The number of rows in the lower screen.
    pub DF_SZ = 0x4022, 1;
    /// The first line of an automatic listing.
    pub S_TOP = 0x4023, 2;
    /// The keys that the last frame saw.
    pub LAST_K = 0x4025, 2;
    /// The keyboard's debounce state.
    pub DEBOUNCE = 0x4027, 1;
    /// The blank lines above and below the picture.
    pub MARGIN = 0x4028, 1;
    /// The address of the next line to run.
    pub NXTLIN = 0x4029, 2;
    /// The line that CONT goes to.
    pub OLDPPC = 0x402B, 2;
    /// Flags for INPUT and assignment.
    pub FLAGX = 0x402D, 1;
    /// The length of the string being assigned to.
    pub STRLEN = 0x402E, 2;
    /// The position in the syntax table.
    pub T_ADDR = 0x4030, 2;
    /// The seed of RND.
    pub SEED = 0x4032, 2;
    /// Counts down once a frame.
    pub FRAMES = 0x4034, 2;
    /// The last point plotted.
    pub COORDS = 0x4036, 2;
    /// The low byte of the LPRINT position.
    pub PR_CC = 0x4038, 1;
    /// The PRINT column and row, counted from the far edges.
    pub S_POSN = 0x4039, 2;
    /// Bit 6 asks for SLOW mode; bit 7 is set while it is on.
    pub CDFLAG = 0x403B, 1;
    /// The printer buffer.
    pub PRBUFF = 0x403C, 33;
    /// The calculator's own memories.
    pub MEMBOT = 0x405D, 30;
    /// Two bytes that the ROM leaves to programs.
    SPARE2 = 0x407B, 2;
}

/// The first BASIC line, just past the system variables.
pub const PROGRAM: u16 = 0x407D;
