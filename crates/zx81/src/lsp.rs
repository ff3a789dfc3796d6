//! `zx81 lsp`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use zx81_headless::Disk;

use crate::output::{exit_code, tell};

#[derive(Args)]
pub struct Lsp {
    /// Some editors always pass this; there is no other way to talk
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Result<ExitCode> {
        if io::stdin().is_terminal() {
            tell("note: this is for an editor to start; see docs/editors.md. Ctrl+C ends it");
        }
        let is_orderly = zx81_language::lsp::serve(io::stdin().lock(), io::stdout().lock(), &Disk)?;
        Ok(exit_code(is_orderly))
    }
}
