name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, name: linux-x86_64, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, name: linux-aarch64, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, name: macos-x86_64, target: x86_64-apple-darwin }
          - { runner: macos-15, name: macos-aarch64, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: habitus-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # On Linux it builds in a container with an old glibc, so that the wheel runs on older systems too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: "1.95"
          args: --out wheels
      - name: Install the wheel, and run its demo
        run: .ci/try-wheel wheels/*.whl "$RUNNER_TEMP/installed"
      - name: Pack the same binary as an archive
        run: |
          mkdir -p "$NAME/completions"
          cp -RL "$RUNNER_TEMP/installed/bin/habitus" README.md LICENSE-* docs examples "$NAME"
          for shell in bash zsh fish; do "$NAME/habitus" completions "$shell" >"$NAME/completions/habitus.$shell"; done
          tar czf "$NAME.tar.gz" "$NAME"
          cp wheels/*.whl .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: |
            ${{ env.NAME }}.tar.gz
            *.whl

  publish:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum ./*.tar.gz ./*.whl >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz ./*.whl SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
