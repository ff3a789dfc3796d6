# Programs written against a release still build: api.py writes one that uses all of the release's libraries.
need python3
release=fdd583e
libraries=(cpu machine basic tape headless)
today=$PWD
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$today/target}/api"
git archive $release | tar -x -C "$SCRATCH"
cd "$SCRATCH"

# rustdoc gives JSON only as an unstable option.
RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Zunstable-options --output-format json" \
    cargo doc --quiet --locked --no-deps "${libraries[@]/#/--package=zx81-}"
mkdir -p user/src
python3 "$today/.ci/api.py" "$CARGO_TARGET_DIR"/doc/zx81_*.json >user/src/lib.rs
{
    printf '[package]\nname = "user"\nedition = "2024"\n[dependencies]\nserde = "1"\n'
    printf 'zx81-%s.workspace = true\n' "${libraries[@]}"
} >user/Cargo.toml

# The release's workspace stays, so that what has been built is used again, but with today's libraries.
rm -r crates roms tapes tests
sed -i -e "s|path = \"|&$today/|" -e 's|^members = .*|members = ["user"]|' Cargo.toml
cp "$today/Cargo.lock" .
RUSTC_BOOTSTRAP=1 cargo check --quiet
