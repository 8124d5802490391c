"""`mapkit test` on correct programs, against release 0.2.0 and against bare starts."""

import json
import shutil
import subprocess
import sys

from benchmarks.measure import (
    MAPKIT,
    RELEASE,
    ROOT,
    Row,
    at_most,
    compare,
    cost_of,
    release_command,
    seconds_of,
    shown,
)

PROGRAMS = ROOT / "tests/testing/programs"


def run(scratch):
    (scratch / "game/sprites").mkdir(parents=True)
    for sprite in ("wall", "player"):
        (scratch / f"game/sprites/{sprite}.xpm").write_text("/* XPM */")
    so_long, cub3d = (_built(scratch / "game" / name) for name in ("so_long", "cub3D"))
    amazeing = scratch / "game/a_maze_ing.py"
    shutil.copy(PROGRAMS / amazeing.name, amazeing)
    release = release_command(scratch / "release")
    for command in ([so_long], [cub3d], [sys.executable, amazeing]):
        yield _against_release(command[-1], release)
        yield _against_bare_starts(command)


def _built(program):
    source = PROGRAMS / f"{program.name}.c"
    subprocess.run(
        ["cc", "-w", "-DQUIRK=CORRECT", source, "-o", program, "-lX11", "-lm"], check=True
    )
    return program


def _against_release(program, release):
    what = f"`mapkit test` on a correct {program.name}, against release {RELEASE}"
    if not release:
        return Row(what, "not measured: this checkout lacks that release")
    ours, base = compare([*MAPKIT, "test", program], [*release, "test", program], 5)
    return at_most(what, ours.seconds, base.seconds, 1.5)


def _against_bare_starts(command):
    program = command[-1]
    listing = subprocess.run(
        [*MAPKIT, "test", program, "--format", "json"], capture_output=True, check=True
    )
    cases = len(json.loads(listing.stdout)["cases"])
    ours = min(cost_of(*MAPKIT, "test", program).seconds for _ in range(3))

    def start_each():
        for _ in range(cases):
            subprocess.run(command, cwd=program.parent, capture_output=True)

    base = min(seconds_of(start_each) for _ in range(3))
    measured = f"{shown(ours)}, {ours / base:.0f}× bare starts ({shown(base)})"
    what = f"`mapkit test`, {cases} cases on a correct {program.name}"
    return Row(what, measured, "seconds", ours < 60)
