# The player builds for the browser.
rust_target wasm32-unknown-unknown
cargo check --quiet -p zx81-player --target wasm32-unknown-unknown
