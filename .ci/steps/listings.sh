echo "The printed listings do what their README says, bugs and loop times included, in 16K and in 1K."
for ram in 16k 1k; do
    "$ZX81" test .ci/listings --ram $ram
done

echo "check finds their bugs."
finds() {
    local status=0
    "$ZX81" check "$SHARED/listings/$1.bas" >"$SCRATCH/findings" || status=$?
    [ $status = 1 ] && grep "$2" "$SCRATCH/findings"
}
finds alien-snipers "line 50: .* jumps to itself"
finds alien-snipers "line 170: .* never reached"
finds death-valley "line 1020: NEXT I has no FOR"
"$ZX81" check "$SHARED/listings/escape.bas" 2>&1 | grep "line 290: .* apostrophe"

echo "Each reference listing gives the program of the .p beside it."
for listing in "$SHARED"/reference/*/*.bas; do
    "$ZX81" convert "$listing" "$SCRATCH/out.p"
    cmp <(program_area "$SCRATCH/out.p") <(program_area "${listing%.bas}.p")
done
