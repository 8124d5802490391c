"""The GitHub workflow and the pre-commit configuration."""

import re
import shlex

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible
from mapkit.formats.disk import read_linked_file
from mapkit.init import wheel
from mapkit.init.draft import quoted

WORKFLOW = ".github/workflows/mapkit.yml"
PRE_COMMIT = ".pre-commit-config.yaml"
_WHEELS = ".github/mapkit"

_WORKFLOW = """\
# Written by `mapkit init --ci`.
name: Maps

on: [push, pull_request]

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # {origin}
      # The package called mapkit on PyPI is somebody else's.
      - name: Install mapkit
        run: python -m pip install {source}
      - name: Check the maps
        run: {check}
"""

_HOOKS = """\
  - repo: local
    hooks:
      - id: mapkit-fix
        name: mapkit fix
        entry: mapkit fix --force-exclude --hook
        language: system
        require_serial: true{files}
      - id: mapkit-validate
        name: mapkit validate
        entry: mapkit validate --force-exclude --hook
        language: system
        require_serial: true{files}
"""

_PRE_COMMIT = """\
# Written by `mapkit init --ci`. Turn it on with `pre-commit install`.
# The hooks run the mapkit on your PATH, which picks the maps out of each commit.
# pre-commit 4.4 renamed `system` to `unsupported`, which older versions refuse. Both work since.
repos:
"""


def workflow_files(inside: str) -> dict[str, bytes]:
    """The wheel, if one is needed, then the workflow. `inside` is the project's folder."""
    if "${{" in inside or not inside.isprintable():
        raise MapkitError(f"a workflow cannot name the folder {visible(inside)}; rename it")
    files = {}
    if source := wheel.public_source():
        origin = f"{wheel.DISTRIBUTION}, from where it was installed when this file was written."
    else:
        source = f"./{_WHEELS}/{wheel.WHEEL_NAME}"
        origin = f"A copy of {wheel.DISTRIBUTION}, which is on no package index. Commit it too."
        files = {source[2:]: wheel.wheel(), f"{_WHEELS}/.gitignore": b"!*.whl\n"}
    check = "mapkit validate . --format github"
    if inside != ".":
        check = quoted(f"mapkit validate {shlex.quote(f'./{inside}')} --format github")
    text = _WORKFLOW.format(origin=origin, source=shlex.quote(source), check=check)
    return files | {WORKFLOW: text.encode()}


def hooks(inside: str) -> str:
    """The hooks, as an item for the `repos:` list of a pre-commit configuration."""
    only = "" if inside == "." else f"\n        files: {quoted(f'^{re.escape(inside)}/')}"
    return _HOOKS.format(files=only)


def runs_mapkit(pre_commit: str) -> bool:
    try:
        return b"mapkit" in read_linked_file(pre_commit)
    except MapkitError:
        return False


def pre_commit_files(inside: str) -> dict[str, bytes]:
    return {PRE_COMMIT: (_PRE_COMMIT + hooks(inside)).encode()}
