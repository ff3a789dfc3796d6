//! A Sinclair ZX81 emulator and tape loader.

mod dap;
mod lsp;
mod manual;
mod options;
mod output;
mod profile;
mod run;
mod session;
mod tape_commands;
mod test;
mod window;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use zx81_headless::suggestion;

const EXAMPLES: &str = "\
Examples:
  zx81 death-valley                    play a shipped game
  zx81 game.p                          play a tape, a recording or a .bas listing
  zx81 run game.p --keys \"5 NEWLINE\"   run it with no window and print the screen
  zx81 test tests/                     run .zxtest scripts
  zx81 convert game.bas game.wav       make a cassette

Exit status: 0 done, 1 an expectation failed, 2 bad usage or input.";

/// A Sinclair ZX81 emulator and tape loader
#[derive(Parser)]
#[command(name = "zx81", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: window::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Open a window; this is what happens with no command
    Play(window::Play),
    /// Run for a time with no window, then print the screen
    Run(run::Run),
    /// Run .zxtest scripts, or play random keys into programs
    Test(test::Test),
    /// Show the time that each BASIC line or label takes, and the keyboard's poll intervals
    Profile(profile::Profile),
    #[command(flatten)]
    Tape(tape_commands::TapeCommand),
    /// Serve an editor with the Language Server Protocol, for .bas and .zxtest files
    Lsp(lsp::Lsp),
    /// Serve the Debug Adapter Protocol on stdin and stdout, for an editor
    Dap,
    #[command(flatten)]
    Manual(manual::ManualCommand),
}

fn main() -> ExitCode {
    let result = refuse_mistyped_command().and_then(|()| perform(Cli::parse()));
    result.unwrap_or_else(|error| {
        output::tell(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

/// Any word could be a FILE, so clap never suggests a command for one.
fn refuse_mistyped_command() -> Result<()> {
    let word = std::env::args_os().nth(1).unwrap_or_default();
    let word = word.to_string_lossy();
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains(['.', '/', '\\']);
    if !is_word || Path::new(&*word).exists() || zx81_tapes::find(&word).is_some() {
        return Ok(());
    }
    let cli = Cli::command();
    let commands = cli.get_subcommands().map(clap::Command::get_name);
    let commands = Vec::from_iter(commands.chain(["help"]));
    let games = zx81_tapes::GAMES.iter().map(|game| game.name);
    ensure!(
        commands.contains(&&*word),
        "{word}: no such file, command or shipped game{}",
        suggestion(&word, games.chain(commands.iter().copied()))
    );
    Ok(())
}

fn perform(cli: Cli) -> Result<ExitCode> {
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(play) => play.run(),
        Command::Run(run) => run.run(),
        Command::Test(test) => test.run(),
        Command::Profile(profile) => profile.run(),
        Command::Tape(command) => command.run(),
        Command::Lsp(lsp) => lsp.run(),
        Command::Dap => window::Frame::prepare().and_then(|()| dap::serve()),
        Command::Manual(command) => command.run(Cli::command()),
    }
}
