# The project builds with the oldest Rust that it declares.
conda least-rust "rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
rustc --version
CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/least-rust" cargo check --quiet --locked --workspace
