"""`mapkit export` against pasting each tile."""

import statistics
import subprocess

from benchmarks.maps import make_map
from benchmarks.measure import MAPKIT, at_most, baseline, compare, faster, megabytes


def work_of(program, path, size):
    """The median seconds that a fresh process takes once its imports are done."""
    command = [*baseline(program), path, path.with_name("work.png"), str(size)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(5))


def run(scratch):
    for side, size, least in ((200, 32, 4), (1000, 8, 8)):
        path, mine, theirs = scratch / "map.ber", scratch / "ours.png", scratch / "base.png"
        path.write_bytes(make_map("random walls", side, side, side * side // 50))
        command = [*MAPKIT, "export", path, "-o", mine, "--tile-size", size]
        ours, base = compare(command, [*baseline("paste_tiles"), path, theirs, size], 5)
        what = f"PNG of {side}×{side} at {size} px"
        yield faster(
            f"{what}, the whole command, against pasting tiles", ours.seconds, base.seconds, least
        )
        mine_only, theirs_only = (
            work_of(program, path, size) for program in ("mapkit_export", "paste_tiles")
        )
        yield faster(f"{what}, reading, drawing and saving alone", mine_only, theirs_only, least)
        yield at_most(f"{what}, memory", ours.megabytes, base.megabytes, 0.5, megabytes)
        yield at_most(
            f"{what}, file size",
            mine.stat().st_size / 1e6,
            theirs.stat().st_size / 1e6,
            1.3,
            megabytes,
        )
