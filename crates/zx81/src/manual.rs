//! The files that an installation wants beside the binary, made from the command line's definition.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

#[derive(clap::Subcommand)]
pub enum ManualCommand {
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  zx81 completions bash > ~/.local/share/bash-completion/completions/zx81"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page, or write it into a folder with a page for each command
    #[command(after_help = "Examples:\n  zx81 man | man -l -\n  zx81 man ~/.local/share/man/man1")]
    Man { folder: Option<PathBuf> },
}

impl ManualCommand {
    pub fn run(self, mut zx81: clap::Command) -> Result<ExitCode> {
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut zx81, "zx81", &mut text)
            }
            Self::Man { folder: None } => clap_mangen::Man::new(zx81).render(&mut text)?,
            Self::Man {
                folder: Some(folder),
            } => {
                clap_mangen::generate_to(zx81, &folder)
                    .with_context(|| folder.display().to_string())?;
            }
        }
        crate::output::print(&String::from_utf8(text)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
