# The committed image is what its source gives, it behaves and takes the time that a ZX81 does, and it runs in MAME.
need pasmo python3 mame
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd roms/src && pasmo --bin zx81.asm "$scratch/zx81.rom")
cmp "$scratch/zx81.rom" roms/zx81.rom
cp -r roms "$scratch/roms"
python3 "$scratch/roms/pack.py"
diff -r roms "$scratch/roms"

python3 "$SHARED/check" "$ZX81" basic timing

# MAME warns that the checksum is not Sinclair's, and its exit status means nothing after a script.
mkdir "$scratch/zx81"
cp roms/zx81.rom "$scratch/zx81/zx81a.rom"
cp tapes/escape-1k.p .ci/mame.lua "$scratch"
(cd "$scratch" && HOME="$scratch" PATH="$PATH:/usr/games" timeout 300 mame zx81 -bios 2nd -rompath . -video none \
    -sound none -nothrottle -skip_gameinfo -seconds_to_run 120 -cass escape-1k.p -autoboot_script mame.lua \
    >mame.log 2>&1) || true
cat "$scratch/mame.log"
grep -q '^the game answered' "$scratch/mame.log"

if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    cargo test --test e2e -- --ignored --nocapture rom::generated rom::originality
else
    echo "skipped: comparisons with the original ROM, which need ZX81_ORIGINAL_ROM"
fi
