# An emulated hour of random bytes, with every add-on.
tests --test machine -- --ignored
