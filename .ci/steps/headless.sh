# The library's examples run, and its tests hold on the original ROM too.
# With no -p, cargo keeps the features of the build that it has already made.
cargo run -q --example deadline
cargo run -q --example routine
if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    ZX81_TEST_ROM="$ZX81_ORIGINAL_ROM" cargo test -q --test e2e headless::
else
    echo "skipped: the headless tests on the original ROM, which needs ZX81_ORIGINAL_ROM"
fi
