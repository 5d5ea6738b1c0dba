name: Release
on:
  push:
    tags: ["v*"]

jobs:
  desktop:
    strategy:
      matrix:
        include:
          - { os: windows-latest, name: windows }
          - { os: macos-latest, name: macos }
          - { os: ubuntu-22.04, name: linux }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo install --locked --path . --root package
      - run: mkdir dist && cp LICENSE assets/fonts/LICENSE-* package/bin
      - if: matrix.name == 'windows'
        run: 7z a dist/platlab-windows.zip ./package/bin/*
      - if: matrix.name != 'windows'
        run: tar -czf dist/platlab-${{ matrix.name }}.tar.gz -C package/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | cut -d@ -f2)"
      - run: npm install --global binaryen
      - run: sudo apt-get update && sudo apt-get install -y libdeflate-tools
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  publish:
    needs: [desktop, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
