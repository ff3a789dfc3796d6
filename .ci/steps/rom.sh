# The committed image is what its source gives, it behaves and takes the time that a ZX81 does, and it runs in MAME.
need pasmo python3 mame

(cd roms/src && pasmo --bin zx81.asm "$SCRATCH/zx81.rom")
cmp "$SCRATCH/zx81.rom" roms/zx81.rom
cp -r roms "$SCRATCH/roms"
python3 "$SCRATCH/roms/tools/pack.py"
diff -r roms "$SCRATCH/roms"

# The packer refuses a block that can run on into its neighbour, and names the line.
for ending in nop 'ret z' 'jp nc,unwind' 'call unwind'; do
    { cat roms/src/run.asm; printf '        %s\n' 'org at.leaky' "$ending"; } >"$SCRATCH/roms/src/run.asm"
    python3 "$SCRATCH/roms/tools/pack.py" 2>"$SCRATCH/refusal" && exit 1
    grep "run.asm:$(wc -l <"$SCRATCH/roms/src/run.asm"): the block falls through" "$SCRATCH/refusal"
done

python3 "$SHARED/check" "$ZX81" basic timing

# All of the calls that programs make, but for the case that roms/README.md lists as a difference at 0CC1.
cp -r --no-preserve=mode "$SHARED/cases/rom-more" "$SCRATCH"
sed -i '/^case_run_a_line/d' "$SCRATCH/rom-more/cases.sh"
"$SHARED/cases/run" "$ZX81" "$SHARED/cases/rom" "$SCRATCH/rom-more"

# MAME warns that the checksum is not Sinclair's, and its exit status means nothing after a script.
mkdir "$SCRATCH/zx81"
cp roms/zx81.rom "$SCRATCH/zx81/zx81a.rom"
cp tapes/escape-1k.p .ci/mame.lua "$SCRATCH"
(cd "$SCRATCH" && HOME="$SCRATCH" PATH="$PATH:/usr/games" timeout 300 mame zx81 -bios 2nd -rompath . -video none \
    -sound none -nothrottle -skip_gameinfo -seconds_to_run 120 -cass escape-1k.p -autoboot_script mame.lua \
    >mame.log 2>&1) || true
cat "$SCRATCH/mame.log"
grep -q '^the game answered' "$SCRATCH/mame.log"
