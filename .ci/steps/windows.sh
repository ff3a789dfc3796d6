# zx81.exe builds with no warning, and works under Wine with a window and without.
need gcc-mingw-w64-x86-64-win32 wine wine64 xvfb xdotool xclip x11-xkb-utils xkb-data p7zip-full unzip
target=x86_64-pc-windows-gnu
built="${CARGO_TARGET_DIR:-$PWD/target}/windows"

(
    build=(cargo build --quiet --locked -p zx81 --target $target --target-dir "$built" --profile quick)
    # conda-forge has no built library for this target, so cargo builds it from source unless rustup has added it.
    if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
        conda rust-src "rust-src=$(rustc --version | cut -d ' ' -f 2)"
        export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$TOOLS/rust-src/lib/rustlib/src/rust/library"
        build+=("-Zbuild-std=std,panic_unwind")
    fi
    # This is how `cargo clippy` lints, but it makes the binary in the same pass.
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings "${build[@]}"
)

# What is run comes out of the archive that a release would attach.
(cd "$SCRATCH" && "$OLDPWD/install/pack" "$built/$target/quick" zx81-check && unzip -q zx81-check.zip)
x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c -o "$SCRATCH/zx81-check/bcryptprimitives.dll"

# Without the overrides, Wine's first start waits at a dialog that offers Mono and Gecko.
export WINEPREFIX="$SCRATCH/wine" ZX81="$SCRATCH/zx81"
cat >"$ZX81" <<END
#!/bin/sh
export WINEPREFIX='$WINEPREFIX' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe='
exec wine '$SCRATCH/zx81-check/zx81.exe' "\$@"
END
chmod +x "$ZX81"
trap 'wineserver --kill --wait || true; rm -rf "$SCRATCH"' EXIT

env -u DISPLAY "$ZX81" test docs/tutorial
# Wine keeps to the display that it started with.
wineserver --wait
tests --test e2e -- --ignored desktops::wine
