# The single-step vectors, ZEXALL and z80test.
export ZX81_SINGLESTEP="${ZX81_SINGLESTEP:-$SHARED/z80/singlestep.jsonl.gz}"
needs_input ZX81_SINGLESTEP
tests --test cpu -- --ignored singlestep
tests --test cpu -- --ignored exercisers
