name: CI

on:
  push:
  pull_request:
  # An advisory can come with no change here.
  schedule:
    - cron: '17 5 * * 1'

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    # The tests need Debian's AngelScript 2.35.1.
    container: rust:1-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # This job has not run yet. The same tests pass under Wine.
  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    env:
      ASL_PROGRAMS: 3
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --no-fail-fast --lib --test library --test cli --test released

  advisories:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check advisories
