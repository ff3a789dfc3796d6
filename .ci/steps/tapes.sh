# Listings, compressed audio and real tapes, through the binary.
need flac lame vorbis-tools
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The program area of a .p file: from 407D to D_FILE.
program() {
    local d_file
    d_file=$(od -An -tu2 -j3 -N2 "$1")
    head -c $((d_file > 0x4009 ? d_file - 0x4009 : 0)) "$1" | tail -c +117
}

echo "Each reference listing gives the program of the .p beside it."
for listing in "$SHARED"/reference/*/*.bas; do
    "$ZX81" convert "$listing" "$work/out.p"
    cmp <(program "$work/out.p") <(program "${listing%.bas}.p")
done

echo "check finds the printed listings' bugs."
finds() {
    local status=0
    "$ZX81" check "$SHARED/listings/$1.bas" >"$work/findings" || status=$?
    [ $status = 1 ] && grep "$2" "$work/findings"
}
finds alien-snipers "line 50: .* jumps to itself"
finds alien-snipers "line 170: .* never reached"
finds death-valley "line 1020: NEXT I has no FOR"
"$ZX81" check "$SHARED/listings/escape.bas" 2>&1 | grep "line 290: .* apostrophe"

echo "FLAC, MP3 and Ogg captures read exactly."
"$ZX81" convert tapes/death-valley.p "$work/tape.wav"
flac --silent "$work/tape.wav" -o "$work/tape.flac"
lame --quiet -b 64 "$work/tape.wav" "$work/tape.mp3"
oggenc --quiet -q 2 "$work/tape.wav" -o "$work/tape.ogg"
for format in flac mp3 ogg; do
    mv "$work/tape.$format" "$work/capture"
    "$ZX81" convert "$work/capture" "$work/out.p"
    cmp "$work/out.p" tapes/death-valley.p
done

if [ -n "${ZX81_CORPUS:-}" ]; then
    echo "Each real tape gives its program, whose listing converts back."
    tail -n +2 "$SHARED/corpus/manifest.tsv" | cut -f 1,2,10 | while read -r id extension sha1; do
        "$ZX81" convert "$ZX81_CORPUS/$id.$extension" "$work/out.p" --program 1
        echo "$sha1  $work/out.p" | sha1sum --check --quiet
        "$ZX81" list "$work/out.p" >"$work/out.bas"
        "$ZX81" convert "$work/out.bas" "$work/back.p"
        cmp <(program "$work/out.p") <(program "$work/back.p")
    done
else
    echo "skipped: real tapes, which need ZX81_CORPUS"
fi

if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    cargo test --test e2e tapes:: -- --ignored
else
    echo "skipped: the tokeniser against the original ROM's editor, which needs ZX81_ORIGINAL_ROM"
fi
