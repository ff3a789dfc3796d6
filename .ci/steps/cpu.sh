# The single-step vectors, ZEXALL and z80test.
ZX81_SINGLESTEP="${ZX81_SINGLESTEP:-$SHARED/z80/singlestep.jsonl.gz}" \
    cargo test -p zx81-cpu --test cpu -- --include-ignored singlestep exercisers
