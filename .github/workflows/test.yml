name: Test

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
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.x"]  # the oldest and the newest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install the system tools
        if: runner.os == 'Linux'
        run: sudo env PYTHON="$(command -v python)" CI=true sh tests/system-tools.sh
      - run: python -m pip install --editable ".[dev]"
      # Only on Linux does each worker have a screen of its own.
      - run: python -m pytest ${{ runner.os == 'Linux' && '-n auto' || '' }}

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make lint

  wheel:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          mapkit validate --strict examples/so_long
          python -P -c "import mapkit_editor.ui.window"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel
          path: dist/*.whl

  vscode:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: make vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vscode
          path: dist/mapkit.vsix
