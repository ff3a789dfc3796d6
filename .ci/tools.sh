# What a step can use, besides $ZX81 (the binary), $SHARED (the reference material) and $SCRATCH (an empty folder).

# The status of a step that was skipped.
SKIPPED=77
# Programs that CI installs, kept between runs.
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/zx81-ci"

skip() {
    echo "skipped: $*"
    exit $SKIPPED
}

# dear: skips the step unless the run is strict, so that the usual run keeps within 40 minutes on two cores.
dear() {
    $strict || skip "it takes minutes, and runs only with --strict"
}

# needs_input VARIABLE...: skips the step unless each names a file or folder that cannot be shipped.
needs_input() {
    for variable; do
        [ -n "${!variable:-}" ] || skip "$variable is not set"
        # Cargo runs each test in its crate's folder.
        local whole
        whole=$(realpath -e "${!variable}")
        export "$variable=$whole"
    done
}

# need PACKAGE...: installs Debian packages that are missing.
need() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda NAME PACKAGE...: installs conda-forge packages in $TOOLS/NAME, and puts their programs first on PATH.
conda() {
    local prefix="$TOOLS/$1"
    shift
    if [ "$(cat "$prefix/packages" 2>/dev/null)" != "$*" ]; then
        command -v micromamba >/dev/null || skip "there is no micromamba to install $*"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >/dev/null
        echo "$*" >"$prefix/packages"
    fi
    export PATH="$prefix/bin:$PATH"
}

# rust_target TARGET: makes cargo able to build for another platform, with conda-forge's Rust if rustup cannot add it.
rust_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] && return
    rustup target add "$1" && return
    echo "rustup could not add $1; trying conda-forge's Rust" >&2
    conda cross-rust {rust,rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}}=1.96.0
    # Two compilers in one folder would rebuild each other's work.
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/cross"
}

# tests ARGS...: `cargo test ARGS`, which fails if its filter matches nothing.
tests() {
    cargo test "$@" | tee "$SCRATCH/tests.log"
    grep -q '^test result: ok\. [1-9]' "$SCRATCH/tests.log" || { echo "no test ran" >&2; return 1; }
}

# program_area FILE.p: its bytes from 407D to D_FILE.
program_area() {
    local d_file
    d_file=$(od -An -tu2 -j3 -N2 "$1")
    head -c $((d_file > 0x4009 ? d_file - 0x4009 : 0)) "$1" | tail -c +117
}
