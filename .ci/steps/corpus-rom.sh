# Real programs play on our ROM as they do on Sinclair's.
needs_input ZX81_ORIGINAL_ROM ZX81_CORPUS
tests --test e2e -- --ignored --nocapture rom::corpus
