# The page, and with it the player and the libraries without their features: built for wasm32, linted, type-checked, weighed,
# and worked in Chromium and Firefox as a person would.
need xz-utils
command -v npm >/dev/null || conda node nodejs=22
rust_target wasm32-unknown-unknown
cd web
npm ci --no-audit --no-fund
# For much of the build, Rust keeps only one core busy.
{ need chromium firefox-esr zip; npm run --silent check; } &
./build
wait $!
npm test --silent
BROWSER_NAME=firefox node --import tsx --test --test-reporter=spec tests/main-path.test.ts
