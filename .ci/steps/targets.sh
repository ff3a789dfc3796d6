# The optional features pass the lints on Linux and on macOS. That is all the checking that macOS gets.
dear
need libasound2-dev libudev-dev pkg-config
cargo clippy --quiet --workspace --features zx81/sound,zx81/gamepad -- -D warnings

rust_target aarch64-apple-darwin
# Nothing is linked, so no C compiler for the target is needed.
CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true \
    cargo clippy --quiet -p zx81 --features gamepad --target aarch64-apple-darwin -- -D warnings
