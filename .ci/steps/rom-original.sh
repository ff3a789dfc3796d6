# Our ROM computes and edits as Sinclair's does, and shares little with it.
needs_input ZX81_ORIGINAL_ROM
tests --test e2e -- --ignored --nocapture rom::generated
tests --test e2e -- --ignored --nocapture rom::originality
