# Sinclair's first two editions, the TS1500's ROM and the TK85's load and save instantly.
needs_input ZX81_OTHER_ROMS
tests --test e2e -- --ignored rom::others
