# Programs written against a release still build.
release=fdd583e
libraries=(cpu machine basic tape headless)
git archive $release | tar -x -C "$SCRATCH"

# Unoptimised, it installs in a third of the time.
cargo install --quiet --debug --locked --root "$TOOLS/cargo" --config profile.dev.debug=false cargo-semver-checks@0.51.0
"$TOOLS/cargo/bin/cargo-semver-checks" semver-checks --baseline-root "$SCRATCH" --release-type minor --all-features \
    "${libraries[@]/#/--package=zx81-}"

# That tool does not compare types. The release's own binary, tests and examples do, when built on today's libraries.
today=$PWD
cd "$SCRATCH"
mv crates/headless/examples crates/zx81
rm -r "${libraries[@]/#/crates/}" roms tapes/Cargo.toml
sed -i -e "s|path = \"|&$today/|" -e 's|^members = .*|members = ["crates/zx81", "tests"]|' Cargo.toml
cp "$today/Cargo.lock" .
CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$today/target}/api" cargo check --quiet --workspace --all-targets
