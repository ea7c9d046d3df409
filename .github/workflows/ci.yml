name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          cache: npm

      # The browser tests drive code-server, which is set up for Linux only.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'Linux'
        run: bash .ci/run
        env:
          CHROMIUM_PATH: /usr/bin/google-chrome

      # The runners have PowerShell and a recent git. Only Windows can show its own search for programs,
      # Windows PowerShell, and how lefthook and pre-commit start a hook there.
      - if: runner.os != 'Linux'
        run: |
          pipx install pre-commit
          npm install --global lefthook
      - if: runner.os != 'Linux'
        run: npm test

      - run: npm run package
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v6
        with:
          name: vsix
          path: '*.vsix'
          if-no-files-found: error
