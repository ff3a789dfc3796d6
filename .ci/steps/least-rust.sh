# The project builds with the oldest Rust that it declares.
least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if [[ $(rustc --version) = "rustc $least".* ]]; then
    echo "the tests were built with Rust $least"
    exit
fi
conda least-rust "rust=$least"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/least-rust"
rustc --version | grep -F "rustc $least."
cargo check --quiet --locked --workspace
