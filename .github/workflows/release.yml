# Pushing a tag such as v0.2.0 publishes a release with a binary for each system.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary runs on the C library that it was built with or a later one, so these use an old system.
          - { name: linux-x86_64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, features: "sound,gamepad" }
          - { name: linux-x86_64-minimal, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, features: "" }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, features: gamepad }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin, features: gamepad }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin, features: gamepad }
    runs-on: ${{ matrix.os }}
    env:
      NAME: zx81-${{ github.ref_name }}-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      FEATURES: ${{ matrix.features }}
      RUSTUP_TOOLCHAIN: stable
      # Otherwise zx81.exe needs the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev pkg-config
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
      - run: cargo build --release --locked -p zx81 --target "$TARGET" --features "$FEATURES"
      - run: install/pack "target/$TARGET/release" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum zx81-* >SHA256SUMS
      # A release that was made on GitHub's own page exists before its tag is pushed.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload --clobber "$GITHUB_REF_NAME" zx81-* SHA256SUMS
