# scripts/test needs Debian. This runs what does not on the other systems that volunteers use.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked -p outpost-protocol -p outpost-formats -p outpost-engine -p outpost-client
      # The node's other tests read /proc and use shell scripts as engines.
      - run: cargo test --locked -p outpost-node --lib
      - name: Check that the node starts its engine
        run: |
          report=$(cargo run --locked -p outpost-node -- check || true)
          grep '^ok *outpost:' <<< "$report"
