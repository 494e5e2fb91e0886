# Tests, builds one zip for every platform, and tries it. docs/releasing.md describes the commands.
name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    # On Debian, xtask provisions a Godot that has export templates.
    container: rust:1.95.0-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: rust/target/logs

  libraries:
    needs: test
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        include:
          # A library needs the C library that it was linked on, so these containers have an old one.
          - name: linux-x86_64
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
            targets: x86_64-unknown-linux-gnu
          - name: linux-arm64
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
            targets: aarch64-unknown-linux-gnu
          - name: windows
            runner: windows-2025
            targets: x86_64-pc-windows-msvc
          - name: macos
            runner: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
    name: libraries (${{ matrix.name }})
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Install rustup
        if: matrix.container
        run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: rustup target add ${{ matrix.targets }}
      - run: cargo xtask libraries
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.name }}
          path: dist/bin
          if-no-files-found: error

  zip:
    needs: libraries
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: dist/bin
      - run: cargo xtask assemble
      - run: .ci/run try dist/aps-*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: aps
          path: dist/aps-*.zip
          if-no-files-found: error

  try:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: aps
          path: dist
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo xtask try dist/aps-*.zip
