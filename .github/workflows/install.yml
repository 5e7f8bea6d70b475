# Builds the wheel, installs it and asks for a hint, on the systems that .ci/run doesn't cover.
# It has not been run.
name: Install

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  hint:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, macos-15-intel, windows-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python -m pip install --constraint constraints.txt dist/tilewise-*.whl
      - name: Ask for a proven hint
        run: tilewise hint --words original crane=00000 | grep "proven optimal"
      - name: Ask for a hint on weights
        run: tilewise hint crane=01101
