import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from tests.support import MAPKIT

PROGRAMS = Path(__file__).with_name("programs")


def only(*names):
    return [f"--only={name}" for name in names]


def group_of(name):
    return name.partition("/")[0]


def by_result(report, by):
    found = {}
    for case in report["cases"]:
        found.setdefault(case["result"], set()).add(by(case["name"]))
    return found


def results_of_each(programs, *flags, by=str, at_once=4, own_flags=None):
    """The cases that got each result, for each program. The runs mostly wait, so they overlap."""

    def run(quirk):
        words = [programs[quirk], "--format", "json", *flags, *(own_flags or {}).get(quirk, ())]
        command = [*MAPKIT, "test", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.stdout, done.stderr
        found = by_result(json.loads(done.stdout), by)
        assert done.returncode == bool(found.keys() - {"pass", "disputed", "not-checked"})
        return found

    with ThreadPoolExecutor(at_once) as pool:
        return dict(zip(programs, pool.map(run, programs), strict=True))


def without_passes(results):
    assert all(found.pop("pass") for found in results.values())
    return results


def running_programs():
    here, found = os.getcwd(), []
    for link in Path("/proc").glob("[0-9]*/exe"):
        with suppress(OSError):
            if os.readlink(link).startswith(f"{here}/"):
                found.append(link.parent.name)
    return found


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
