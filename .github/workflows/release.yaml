name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { platform: x86_64-linux, target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { platform: aarch64-linux, target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { platform: x86_64-macos, target: x86_64-apple-darwin, runner: macos-15 }
          - { platform: aarch64-macos, target: aarch64-apple-darwin, runner: macos-15 }
          - { platform: x86_64-windows, target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      SUFFIX: ${{ matrix.suffix }}
      CC_x86_64_unknown_linux_musl: musl-gcc
      CC_aarch64_unknown_linux_musl: musl-gcc
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET,wasm32-unknown-unknown"
      - run: >-
          cargo build --profile dist --locked --target "$TARGET"
          -p outpost-hub -p outpost-node -p outpost-client -p outpost-engine -p outpost-solvers
      - name: Check that the hub has its board and WebAssembly
        run: grep -q engine.wasm "target/$TARGET"/dist/build/outpost-portal-*/out/files.rs
      - name: Name the programs
        run: |
          mkdir dist
          for program in outpost outpost-engine outpost-hub outpost-node outpost-solve outpost-uci; do
            cp "target/$TARGET/dist/$program$SUFFIX" "dist/$program-$PLATFORM$SUFFIX"
          done
      - name: Check that the node starts its engine
        if: matrix.platform != 'x86_64-macos'
        run: |
          report=$("dist/outpost-node-$PLATFORM$SUFFIX" check || true)
          grep '^ok *outpost:' <<< "$report"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  stockfish-pins:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Compare each pin with the real archive
        run: |
          while read -r version archive sha256; do
            curl -fsSLo archive "https://github.com/official-stockfish/Stockfish/releases/download/sf_$version/$archive"
            echo "$sha256  archive" | sha256sum --check || { echo "$archive differs from its pin"; exit 1; }
          done < node/src/stockfish/pins.txt

  publish:
    needs: [build, stockfish-pins]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum outpost* > SHA256SUMS
        working-directory: dist
      - name: Write the manifest, and sign it if there is a key
        env:
          KEY: ${{ secrets.MINISIGN_SECRET_KEY }}
        run: |
          if [ -z "$KEY" ]; then exec scripts/release-manifest dist "${GITHUB_REF_NAME#v}"; fi
          sudo apt-get update && sudo apt-get install -y minisign
          (umask 077 && printf '%s\n' "$KEY" > "$RUNNER_TEMP/key")
          scripts/release-manifest dist "${GITHUB_REF_NAME#v}" "$RUNNER_TEMP/key"
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/* LICENSE THIRD-PARTY.md
        env:
          GH_TOKEN: ${{ github.token }}
