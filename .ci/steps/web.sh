# The page, and with it the player and the libraries without their features: built for wasm32, linted, type-checked, and
# worked in Chromium and Firefox as a person would.
need chromium firefox-esr xz-utils zip
command -v npm >/dev/null || conda node nodejs=22
rust_target wasm32-unknown-unknown
web/build
cd web
npm run --silent check
npm test --silent
BROWSER_NAME=firefox node --import tsx --test --test-reporter=spec tests/main-path.test.ts
