# The optional features build, and the program type-checks for each other platform whose library is installed.
need libasound2-dev libudev-dev pkg-config
cargo clippy --quiet -p zx81 --features sound,gamepad -- -D warnings

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    if [ -d "$(rustc --print target-libdir --target $target)" ]; then
        # A type check links nothing, so it needs no C compiler for the target.
        env "CC_${target//-/_}=true" "AR_${target//-/_}=true" cargo check --quiet -p zx81 --features sound,gamepad --target $target
    else
        echo "SKIPPED: no type check for $target (rustup target add $target)"
    fi
done
