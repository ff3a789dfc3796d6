# FLAC, MP3 and Ogg captures read exactly, whatever they are called.
need flac lame vorbis-tools
"$ZX81" convert tapes/death-valley.p "$SCRATCH/tape.wav"
flac --silent "$SCRATCH/tape.wav" -o "$SCRATCH/tape.flac"
lame --quiet -b 64 "$SCRATCH/tape.wav" "$SCRATCH/tape.mp3"
oggenc --quiet -q 2 "$SCRATCH/tape.wav" -o "$SCRATCH/tape.ogg"
for format in flac mp3 ogg; do
    mv "$SCRATCH/tape.$format" "$SCRATCH/capture"
    "$ZX81" convert "$SCRATCH/capture" "$SCRATCH/out.p"
    cmp "$SCRATCH/out.p" tapes/death-valley.p
done
