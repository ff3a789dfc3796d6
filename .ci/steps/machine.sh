# An emulated hour of random bytes, with every add-on.
cargo test -p zx81-machine --features serde --test machine -- --ignored

# The hi-res example's binary is what its source assembles to.
need pasmo
binary=$(mktemp)
pasmo --bin tapes/examples/hi-res.asm "$binary"
cmp "$binary" tapes/examples/hi-res.bin
rm "$binary"

if [ -z "${ZX81_ORIGINAL_ROM:-}" ]; then
    echo "skipped: the machine on the original ROM, which needs ZX81_ORIGINAL_ROM"
    exit
fi
"$SHARED/check" "$ZX81" --rom "$ZX81_ORIGINAL_ROM"
if [ -z "${ZX81_CORPUS:-}" ]; then
    cargo test --test e2e -- --ignored hardware::corpus::the_original
    echo "skipped: the machine on real tapes, which needs ZX81_CORPUS"
else
    cargo test --test e2e -- --ignored hardware::corpus
fi
