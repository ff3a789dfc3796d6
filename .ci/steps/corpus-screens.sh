# Real programs show their recorded screens on our ROM.
needs_input ZX81_CORPUS
need xxd

alike=0 unlike=()
while IFS=$'\t' read -r id _ screen _; do
    [ "$screen" != - ] || continue
    found=$("$ZX81" run "$ZX81_CORPUS/$id".* --ram 16k --seconds 16 --screen hex 2>/dev/null | xxd -r -p | sha1sum)
    if [ "${found:0:12}" = "$screen" ]; then alike=$((alike + 1)); else unlike+=("$id"); fi
done < <(tail -n +2 "$SHARED/corpus/expected.tsv")
echo "$alike show the recorded screen; these do not: ${unlike[*]:-none}"
[ $alike -gt 0 ]
[ ${#unlike[@]} = 0 ]
