# An emulated hour of random bytes, with every add-on.
tests --workspace --test machine -- --ignored
