//! The binary, used from a shell.

mod dap;
mod lsp;
mod outputs;
mod pulses;
mod run;
mod saves;
mod shelf;
mod sources;
mod tapes;
mod test;

use std::process::Command;

use tempfile::TempDir;

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A scratch folder that holds these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn zx81(folder: &TempDir, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
    let output = command.current_dir(folder).args(args).output().unwrap();
    Output {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The stdout of a command that must succeed.
fn ok(folder: &TempDir, args: &[&str]) -> String {
    let output = zx81(folder, args);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    output.stdout
}
