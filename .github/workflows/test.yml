name: Test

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
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: scripts/test

  # The rest of the suite relies on POSIX signals and permissions, Chromium or Pango.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv sync --all-extras --python ${{ matrix.python }}
      - name: Check and build the manual, in the system's own encoding
        shell: bash
        run: |
          uv run --no-sync linework check
          uv run --no-sync mkdocs build --strict
      - name: Test
        env:
          PYTHONUTF8: "1" # The tests themselves read and write files without naming an encoding.
        run: >-
          uv run --no-sync pytest --numprocesses auto --dist loadfile
          tests/test_other_systems.py
          tests/diff tests/editing tests/ir tests/kinds tests/languages tests/layout tests/notation
          tests/render tests/scene tests/text tests/tools tests/validate tests/views
          tests/server/test_identities.py tests/server/test_moves.py tests/server/test_renaming.py
          tests/server/test_sharing.py
          tests/site/test_addresses.py tests/site/test_check.py tests/site/test_hidden_content.py
          tests/site/test_model_files.py tests/site/test_publishing.py
