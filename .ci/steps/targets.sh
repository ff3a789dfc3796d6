# The optional features build, and the program type-checks for the other platforms.
need libasound2-dev libudev-dev pkg-config
cargo clippy --quiet -p zx81 --features sound,gamepad -- -D warnings

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    rust_target $target
    # A type check links nothing, so it needs no C compiler for the target.
    env "CC_${target//-/_}=true" "AR_${target//-/_}=true" cargo check --quiet -p zx81 --features sound,gamepad --target $target
done
