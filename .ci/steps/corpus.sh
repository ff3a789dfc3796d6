# Real programs show their recorded screens on our ROM, and play as they do on the original.
if [ -z "${ZX81_CORPUS:-}" ]; then
    echo "skipped: real programs, which need ZX81_CORPUS"
    exit
fi
need xxd

passed=0 failed=0
while IFS=$'\t' read -r id _ screen _; do
    [ "$screen" != - ] || continue
    found=$("$ZX81" run "$ZX81_CORPUS/$id".* --ram 16k --seconds 16 --screen hex 2>/dev/null | xxd -r -p | sha1sum)
    if [ "${found:0:12}" = "$screen" ]; then
        passed=$((passed + 1))
    else
        echo "$id: not the recorded screen"
        failed=$((failed + 1))
    fi
done < <(tail -n +2 "$SHARED/corpus/expected.tsv")
echo "$passed passed, $failed failed"
[ $passed -gt 0 ] && [ $failed = 0 ] || exit 1

if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    cargo test --test e2e -- --ignored --nocapture rom::corpus
else
    echo "skipped: real programs on both ROMs, which needs ZX81_ORIGINAL_ROM"
fi
