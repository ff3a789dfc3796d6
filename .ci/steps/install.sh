# Both ways to install give a zx81 that plays from any folder; the files that go beside it are valid.
dear
need desktop-file-utils shared-mime-info xvfb xdotool libx11-6 libxcursor1

# Unoptimised, which is quick and shares the dependencies of `cargo test`.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"
install=(cargo install --quiet --debug --locked
    --config=profile.dev.{debug=false,incremental=false,{,package.zx81-{cpu,machine}.}opt-level=0})

plays() {
    (cd / && "$1/bin/zx81" run death-valley) | grep 'PRESS NEWLINE TO START'
    ZX81="$1/bin/zx81" tests --quiet --test e2e -- --ignored --exact window::a_game_opens_by_its_name
}

mkdir "$SCRATCH/repository"
git ls-files -z --cached --others --exclude-standard | tar -c --null --files-from - | tar -x -C "$SCRATCH/repository"
git -C "$SCRATCH/repository" init --quiet
git -C "$SCRATCH/repository" add .
git -C "$SCRATCH/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message "Check the install"
"${install[@]}" --git "file://$SCRATCH/repository" --root "$SCRATCH/from-git" zx81
plays "$SCRATCH/from-git"

rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --workspace --exclude zx81-tests --exclude 'zx81-web-*' --no-verify --allow-dirty
patches=()
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    name=$(basename "${crate%-*}")
    mkdir "$SCRATCH/$name"
    tar -xzf "$crate" -C "$SCRATCH/$name" --strip-components 1
    [ "$name" = zx81 ] || patches+=(--config "patch.crates-io.$name.path='$SCRATCH/$name'")
done
"${install[@]}" --path "$SCRATCH/zx81" --root "$SCRATCH/from-crates" "${patches[@]}"
plays "$SCRATCH/from-crates"

"$ZX81" completions bash >"$SCRATCH/zx81.bash"
bash -n "$SCRATCH/zx81.bash"
grep -q -- --joystick "$SCRATCH/zx81.bash"
"$ZX81" man "$SCRATCH"
grep -q joystick "$SCRATCH/zx81-play.1"
desktop-file-validate install/zx81.desktop
mkdir -p "$SCRATCH/mime/packages"
cp install/zx81.xml "$SCRATCH/mime/packages"
XDG_DATA_HOME="$SCRATCH" update-mime-database "$SCRATCH/mime"
grep -F 'application/x-zx81-program:*.p81' "$SCRATCH/mime/globs2"
