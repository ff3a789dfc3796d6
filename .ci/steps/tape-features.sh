# The tape library builds with no feature and with each alone, and for WebAssembly.
for feature in "" audio listings zip disk; do
    cargo clippy -p zx81-tape --no-default-features --features "$feature" -- -D warnings
done
rust_target wasm32-unknown-unknown
cargo check -p zx81-tape --no-default-features --features audio,zip --target wasm32-unknown-unknown
