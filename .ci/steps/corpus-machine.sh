# On Sinclair's ROM, real tapes take the hardware's time and show its pictures.
needs_input ZX81_ORIGINAL_ROM ZX81_CORPUS
tests --test e2e -- --ignored hardware::corpus
