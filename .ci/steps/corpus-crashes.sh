# No healthy real tape is said to have crashed, on either ROM.
needs_input ZX81_ORIGINAL_ROM ZX81_CORPUS
tests --test e2e -- --ignored --nocapture no_healthy_real_tape
