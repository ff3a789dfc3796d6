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

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(play) => play.run(),
        Command::Run(run) => run.run(),
        Command::Test(test) => test.run(),
        Command::Profile(profile) => profile.run(),
        Command::Tape(command) => command.run(),
        Command::Lsp(lsp) => lsp.run(),
        Command::Dap => window::Frame::prepare().and_then(|()| dap::serve()),
        Command::Manual(command) => command.run(Cli::command()),
    };
    result.unwrap_or_else(|error| {
        output::tell(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
