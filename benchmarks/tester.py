"""`mapkit test` on a correct program, against starting that program once for each case."""

import json
import subprocess

from benchmarks.measure import MAPKIT, ROOT, Row, cost_of, seconds_of, shown


def run(scratch):
    program = scratch / "so_long"
    (scratch / "sprites").mkdir()
    for sprite in ("wall", "player"):
        (scratch / f"sprites/{sprite}.xpm").write_text("/* XPM */")
    source = ROOT / "tests/testing/programs/so_long.c"
    subprocess.run(["cc", "-w", "-DQUIRK=CORRECT", source, "-o", program, "-lX11"], check=True)
    listing = subprocess.run(
        [*MAPKIT, "test", program, "--format", "json"], capture_output=True, check=True
    )
    cases = len(json.loads(listing.stdout)["cases"])
    ours = min(cost_of(*MAPKIT, "test", program).seconds for _ in range(3))

    def start_each():
        for _ in range(cases):
            subprocess.run([program], cwd=scratch, capture_output=True)

    base = min(seconds_of(start_each) for _ in range(3))
    measured = f"{shown(ours)}, {ours / base:.0f}× bare starts ({shown(base)})"
    yield Row(f"`mapkit test`, {cases} cases on a correct program", measured, "seconds", ours < 60)
