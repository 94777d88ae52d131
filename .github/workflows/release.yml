# Pushing a tag such as v0.1.0 makes a draft release, with a binary for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-musl}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {runner: macos-15, target: aarch64-apple-darwin}
          - {runner: windows-2025, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 install --locked --path . --target "$TARGET" --root stage --no-track
      - name: Try it
        run: stage/bin/tourbook init trial && stage/bin/tourbook build trial/content -o trial/output
      - name: Pack it
        run: |
          cp README.md LICENSE-APACHE LICENSE-MIT stage/
          stage/bin/tourbook man > stage/tourbook.1
          mv stage "tourbook-$TARGET"
          tar -czf "tourbook-$TARGET.tar.gz" "tourbook-$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: "*.tar.gz"

  release:
    needs: binary
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum ./*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
