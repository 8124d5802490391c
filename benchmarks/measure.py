"""Timing, and the rows of the report."""

import os
import statistics
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

MAPKIT = [sys.executable, "-m", "mapkit"]
ROOT = Path(__file__).parent.parent
RELEASE, RELEASE_COMMIT = "0.2.0", "1ebe3f0"

# A child's peak memory starts at that of the process that forked it, so a small one does the fork.
_METER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
kilobyte = 1 if sys.platform == "darwin" else 1024
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * kilobyte)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def report(name, scratch):
    """Print one benchmark's rows, and exit with 1 if a target is missed."""
    missed = False
    for row in import_module(f"benchmarks.{name}").run(Path(scratch)):
        verdict = {True: "met", False: "MISSED", None: ""}[row.met]
        print(f"| {row.what} | {row.measured} | {row.target} | {verdict} |", flush=True)
        missed |= row.met is False
    sys.exit(missed)


def cost_of(*command, statuses=(0,)):
    metered = [sys.executable, "-S", "-c", _METER, *map(str, command)]
    done = subprocess.run(metered, capture_output=True, text=True, cwd=ROOT)
    if done.returncode not in statuses:
        raise RuntimeError(f"{command} ended with status {done.returncode}")
    seconds, cpu, peak = map(float, done.stdout.split())
    return Cost(seconds, cpu, peak / 1e6)


def release_command(folder):
    """The command that runs the release, or None if this checkout lacks it."""
    archive = subprocess.run(
        ["git", "archive", RELEASE_COMMIT, "mapkit"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        return None
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); import mapkit.__main__"
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-c", start]  # for its solver's process


def compare(ours, baseline, rounds):
    return in_turn([ours, baseline], rounds)


def in_turn(commands, rounds, statuses=(0,), pick=statistics.median):
    """The typical cost of each command, run in turn so that all meet the same noise."""
    runs = [[cost_of(*command, statuses=statuses) for command in commands] for _ in range(rounds)]
    return [Cost(*map(pick, zip(*side, strict=True))) for side in zip(*runs, strict=True)]


def baseline(name):
    return [sys.executable, os.path.join(os.path.dirname(__file__), "baselines", f"{name}.py")]


def compiled_baseline(name, scratch):
    """The command for a baseline in C."""
    source = ROOT / "benchmarks" / "baselines" / f"{name}.c"
    subprocess.run(["cc", "-O2", "-o", scratch / name, source], check=True)
    return [scratch / name]


def bounded(what, cost):
    """For a job that any machine must get through."""
    met = cost.seconds < 30 and cost.megabytes * 1e6 < 2 << 30
    return Row(what, f"{shown(cost.seconds)}, {cost.megabytes:.0f} MB", "< 30 s, < 2 GiB", met)


def seconds_of(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def at_most(what, ours, base, limit, unit=shown):
    ratio = ours / base
    return Row(
        what, f"{ratio:.2f}× ({unit(ours)} against {unit(base)})", f"≤ {limit}×", ratio <= limit
    )


def faster(what, ours, base, least):
    ratio = base / ours
    measured = f"{ratio:.1f}× faster ({shown(ours)} against {shown(base)})"
    return Row(what, measured, f"≥ {least}×", ratio >= least)


def megabytes(amount):
    return f"{amount:.3g} MB"
