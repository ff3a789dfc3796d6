# Each real tape gives its program, whose listing converts back.
needs_input ZX81_CORPUS
tail -n +2 "$SHARED/corpus/manifest.tsv" | cut -f 1,2,10 | while read -r id extension sha1; do
    "$ZX81" convert "$ZX81_CORPUS/$id.$extension" "$SCRATCH/out.p" --program 1
    echo "$sha1  $SCRATCH/out.p" | sha1sum --check --quiet
    "$ZX81" list "$SCRATCH/out.p" >"$SCRATCH/out.bas"
    "$ZX81" convert "$SCRATCH/out.bas" "$SCRATCH/back.p"
    cmp <(program_area "$SCRATCH/out.p") <(program_area "$SCRATCH/back.p")
done

# Heard clearly, none is changed by proofreading.
tests --lib real_programs_that_are_heard_clearly -- --ignored
