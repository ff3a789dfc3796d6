//! Makes a new image.

use std::iter;

use super::{COLUMNS, Image, ROWS, SLOW_MODE};
use crate::charset::NEWLINE;
use crate::sysvar::*;
use crate::variables;

const END_OF_1K: u16 = 0x4400;
/// Those that are neither zero nor pointers into the image.
const FRESH_SYSTEM_VARIABLES: [(u16, &[u8]); 11] = [
    (MEM, &MEMBOT.to_le_bytes()),
    (DF_SZ, &[2]),
    (S_TOP, &[1, 0]),
    (LAST_K, &[0xFF, 0xFF]),
    (DEBOUNCE, &[0xFF]),
    (MARGIN, &[55]),
    (T_ADDR, &[0x8D, 0x0C]),
    (FRAMES, &[0xFF, 0xFF]),
    (PR_CC, &[0xBC]),
    (S_POSN, &[33, 24]),
    (MEMBOT - 1, &[NEWLINE]),
];

/// What goes into a new image.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    /// The offset in `program` of the line that runs after loading.
    pub start: Option<usize>,
    pub collapsed: Option<bool>,
    pub fast: bool,
    /// The top rows of the screen.
    pub screen: Vec<Vec<u8>>,
    /// Addresses and their bytes. The pointers into the image cannot be set.
    pub system_variables: Vec<(u16, Vec<u8>)>,
}

impl Image {
    /// This with its empty rows filled out, which a ZX81 with the memory for them would spend seconds doing.
    #[doc(hidden)]
    pub fn with_full_display(&self) -> Option<Self> {
        let rows = self.display().split(|&code| code == NEWLINE).skip(1);
        let start = self.word(NXTLIN).filter(|_| self.autorun());
        Self::build(&Layout {
            program: self.program().into(),
            variables: self.variable_bytes().into(),
            start: start
                .and_then(|line| line.checked_sub(PROGRAM))
                .map(usize::from),
            collapsed: Some(false),
            screen: rows.map(Vec::from).collect(),
            system_variables: vec![(VERSN, self.between(VERSN, PROGRAM).into())],
            ..Layout::default()
        })
    }

    /// `None` if it does not fit in the address space.
    pub(crate) fn build(layout: &Layout) -> Option<Self> {
        let contents = layout.program.len() + layout.variables.len();
        let collapsed = layout.collapsed.unwrap_or(collapses_by_default(contents));
        let mut bytes = vec![0; usize::from(PROGRAM - VERSN)];
        bytes.extend(&layout.program);
        let d_file = bytes.len();
        bytes.push(NEWLINE);
        for row in 0..ROWS {
            let row = layout.screen.get(row).into_iter().flatten().copied();
            let padding = iter::repeat_n(0, if collapsed { 0 } else { COLUMNS });
            bytes.extend(row.chain(padding).take(COLUMNS));
            bytes.push(NEWLINE);
        }
        let vars = bytes.len();
        bytes.extend(&layout.variables);
        bytes.push(variables::END);

        let address = |offset: usize| u16::try_from(usize::from(VERSN) + offset).ok();
        let (d_file, vars, end) = (address(d_file)?, address(vars)?, address(bytes.len())?);
        let next_line = layout
            .start
            .map_or(d_file, |offset| PROGRAM + offset as u16);
        let mut put = |address: u16, value: &[u8]| {
            bytes[usize::from(address - VERSN)..][..value.len()].copy_from_slice(value);
        };
        for (address, value) in FRESH_SYSTEM_VARIABLES {
            put(address, value);
        }
        put(CDFLAG, &[if layout.fast { 0 } else { SLOW_MODE }]);
        for (address, value) in &layout.system_variables {
            put(*address, value);
        }
        for (address, value) in [
            (D_FILE, d_file),
            (DF_CC, d_file + 1),
            (VARS, vars),
            (E_LINE, end),
            (CH_ADD, vars),
            (STKBOT, end),
            (STKEND, end),
            (NXTLIN, next_line),
        ] {
            put(address, &value.to_le_bytes());
        }
        Some(Self(bytes))
    }
}

/// A new image gets a collapsed display file if that lets it into a 1K machine.
pub(crate) fn collapses_by_default(program_and_variables: usize) -> bool {
    program_and_variables + ROWS + 2 <= usize::from(END_OF_1K - PROGRAM)
}
