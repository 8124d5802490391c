"""Run the benchmarks: `python -m benchmarks [NAME...]`."""

import compileall
import os
import platform
import subprocess
import sys
import tempfile

from benchmarks.measure import ROOT

NAMES = (
    "validate",
    "export",
    "windows",
    "solve",
    "tester",
    "cub3d",
    "side_view",
    "amazeing",
    "declared",
    "platformer",
    "init",
    "lsp",
)
_REPORT = "import sys; from benchmarks.measure import report; report(*sys.argv[1:])"


def main():
    names = sys.argv[1:] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    # An install compiles the package; a checkout under PYTHONDONTWRITEBYTECODE never would.
    for package in ("mapkit", "editor"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Target | |\n|---|---|---|---|", flush=True)
    statuses = []
    for name in names:
        # A process for each, so that none inherits another's windows, caches or memory.
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-c", _REPORT, name, scratch]
            environment = os.environ | {"MAPKIT_DATA": scratch}
            statuses.append(subprocess.run(command, cwd=ROOT, env=environment).returncode)
    sys.exit(any(statuses))


main()
