# The real window, under Xvfb, worked with xdotool.
need xvfb xdotool xclip x11-xkb-utils xkb-data libx11-6 libxcursor1
cargo test --workspace --test e2e -- --ignored --test-threads 3 window::

if [ -n "${ZX81_ORIGINAL_ROM:-}" ]; then
    ZX81_TEST_ROM=$(realpath "$ZX81_ORIGINAL_ROM") cargo test --workspace --bins --test e2e -- games:: window::
else
    echo "SKIPPED: the games and typing on the original ROM (set ZX81_ORIGINAL_ROM)"
fi
