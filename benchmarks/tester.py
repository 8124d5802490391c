"""`mapkit test` on correct programs, against release 0.1.0 and against bare starts."""

import json
import shutil
import subprocess
import sys

from benchmarks.measure import MAPKIT, ROOT, Row, at_most, compare, cost_of, seconds_of, shown

PROGRAMS = ROOT / "tests/testing/programs"
FIRST_RELEASE = "99dae33"


def run(scratch):
    (scratch / "game/sprites").mkdir(parents=True)
    for sprite in ("wall", "player"):
        (scratch / f"game/sprites/{sprite}.xpm").write_text("/* XPM */")
    so_long, cub3d = (_built(scratch / "game" / name) for name in ("so_long", "cub3D"))
    yield _against_first_release(so_long, scratch / "release")
    yield _against_bare_starts([so_long])
    yield _against_bare_starts([cub3d])
    shutil.copy(PROGRAMS / "a_maze_ing.py", scratch / "game")
    yield _against_bare_starts([sys.executable, scratch / "game/a_maze_ing.py"])


def _built(program):
    source = PROGRAMS / f"{program.name}.c"
    subprocess.run(["cc", "-w", "-DQUIRK=CORRECT", source, "-o", program, "-lX11"], check=True)
    return program


def _against_first_release(program, folder):
    what = "`mapkit test` on a correct so_long, against release 0.1.0"
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE, "mapkit"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        return Row(what, "not measured: this checkout lacks that release")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); import mapkit.cli as c; c.main()"
    ours, base = compare(
        [*MAPKIT, "test", program], [sys.executable, "-c", start, "test", program], 5
    )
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
