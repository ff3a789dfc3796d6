# The printed listings do what their README says, bugs and loop times included, in 16K and in 1K.
for ram in 16k 1k; do
    "$ZX81" test .ci/listings --ram $ram
    if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
        "$ZX81" test .ci/listings --ram $ram --rom "$ZX81_ORIGINAL_ROM"
    else
        echo "skipped: the listings on the original ROM, which needs ZX81_ORIGINAL_ROM"
    fi
done
if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    "$ZX81" test .ci/listings-original --rom "$ZX81_ORIGINAL_ROM"
fi
