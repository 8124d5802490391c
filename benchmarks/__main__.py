"""Run the benchmarks: `python -m benchmarks [NAME...]`."""

import compileall
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import ROOT

NAMES = ("validate", "export", "windows", "solve", "tester")


def main():
    names = sys.argv[1:] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    # An install compiles the package; a checkout under PYTHONDONTWRITEBYTECODE never would.
    for package in ("mapkit", "editor"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    missed = 0
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MAPKIT_DATA"] = scratch
            for row in import_module(f"benchmarks.{name}").run(Path(scratch)):
                verdict = {True: "met", False: "MISSED", None: ""}[row.met]
                print(f"| {row.what} | {row.measured} | {row.target} | {verdict} |", flush=True)
                missed += row.met is False
    sys.exit(1 if missed else 0)


main()
