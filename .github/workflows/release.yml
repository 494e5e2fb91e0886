# Tests, builds one zip for every platform, tries it, and on a tag publishes it. See docs/building.md.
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
  EMSDK_VERSION: 4.0.9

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
        uses: actions/upload-artifact@v7
        with:
          name: logs
          path: rust/target/logs

  zip:
    needs: test
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: >-
          rustup target add x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
          aarch64-apple-darwin x86_64-apple-darwin
      - run: rustup component add rust-src
      - name: Install Emscripten
        run: |
          git clone --depth 1 https://github.com/emscripten-core/emsdk "$RUNNER_TEMP/emsdk"
          "$RUNNER_TEMP/emsdk/emsdk" install "$EMSDK_VERSION"
          "$RUNNER_TEMP/emsdk/emsdk" activate "$EMSDK_VERSION"
          echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >>"$GITHUB_PATH"
      - run: .ci/run package --all
      - uses: actions/upload-artifact@v7
        with:
          name: aps
          path: dist/aps-*.zip
          if-no-files-found: error

  try-linux:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: rust:1.95.0-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: aps
          path: dist
      - run: .ci/run try dist/aps-*.zip

  try-others:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: aps
          path: dist
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo xtask try dist/aps-*.zip

  try-official:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        godot: ["4.5", "4.6.3", "4.7"]
        place: [here, web]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: aps
          path: dist
      - uses: ./.github/actions/godot
        with:
          version: ${{ matrix.godot }}
      - run: cargo xtask try --on ${{ matrix.place }} dist/aps-*.zip

  site:
    needs: zip
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: aps
          path: dist
      - uses: ./.github/actions/godot
        with:
          version: "4.6.3"
      - run: cargo xtask site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  # The site describes the zip that users can download, so it changes with a release.
  publish-site:
    needs: [site, publish]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  publish:
    needs: [try-linux, try-others, try-official]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: aps
          path: dist
      - name: Publish the zip, if the tag names its version
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          zip="aps-${GITHUB_REF_NAME#v}.zip"
          sha256sum "$zip" >SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" "$zip" SHA256SUMS.txt --verify-tag --notes-file ../CHANGELOG.md
