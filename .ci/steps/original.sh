# The machine, the library, the tokeniser and the games hold on Sinclair's ROM too.
needs_input ZX81_ORIGINAL_ROM
python3 "$SHARED/check" "$ZX81" --rom "$ZX81_ORIGINAL_ROM"
tests --test e2e -- --ignored hardware::corpus::the_original
tests --test e2e -- --ignored tapes::
ZX81_TEST_ROM="$ZX81_ORIGINAL_ROM" tests -q 

for ram in 16k 1k; do
    "$ZX81" test .ci/listings --ram $ram --rom "$ZX81_ORIGINAL_ROM"
done
"$ZX81" test .ci/listings-original tests docs/tutorial --rom "$ZX81_ORIGINAL_ROM"
