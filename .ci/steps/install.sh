# Both ways to install give a zx81 that plays from any folder; the files that go beside it are valid.
need desktop-file-utils shared-mime-info
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Unoptimised, which is quick and shares the dependencies of `cargo test`.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}" CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false

plays() {
    (cd / && "$1/bin/zx81" run death-valley) | grep 'PRESS NEWLINE TO START'
    ZX81="$1/bin/zx81" cargo test --quiet --workspace --test e2e -- --ignored --exact window::a_game_opens_by_its_name | grep '1 passed'
}
need xvfb xdotool libx11-6 libxcursor1

mkdir "$scratch/repository"
tar -c --exclude=./target --exclude=./.git . | tar -x -C "$scratch/repository"
git -C "$scratch/repository" init --quiet
git -C "$scratch/repository" add .
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message "Check the install"
cargo install --quiet --debug --locked --git "file://$scratch/repository" --root "$scratch/from-git" zx81 \
    --config profile.dev.package.zx81-cpu.opt-level=0 --config profile.dev.package.zx81-machine.opt-level=0
plays "$scratch/from-git"

rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --workspace --exclude zx81-tests --no-verify --allow-dirty
patches=()
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    name=$(basename "${crate%-*}")
    mkdir "$scratch/$name"
    tar -xzf "$crate" -C "$scratch/$name" --strip-components 1
    [ "$name" = zx81 ] || patches+=(--config "patch.crates-io.$name.path='$scratch/$name'")
done
cargo install --quiet --debug --locked --path "$scratch/zx81" --root "$scratch/from-crates" "${patches[@]}"
plays "$scratch/from-crates"

"$ZX81" completions bash >"$scratch/zx81.bash"
bash -n "$scratch/zx81.bash"
grep -q -- --joystick "$scratch/zx81.bash"
"$ZX81" man "$scratch"
grep -q joystick "$scratch/zx81-play.1"
desktop-file-validate install/zx81.desktop
mkdir -p "$scratch/mime/packages"
cp install/zx81.xml "$scratch/mime/packages"
XDG_DATA_HOME="$scratch" update-mime-database "$scratch/mime"
grep -F 'application/x-zx81-program:*.p81' "$scratch/mime/globs2"
