"""`mapkit export` against pasting each tile, and its largest jobs against their bounds."""

import base64
import statistics
import subprocess
import zlib

import numpy as np

from benchmarks.maps import make_map
from benchmarks.measure import (
    MAPKIT,
    Row,
    at_most,
    baseline,
    compare,
    cost_of,
    faster,
    megabytes,
    shown,
)

MOST_SECONDS, MOST_MEGABYTES = 30, 2**31 / 1e6


def work_of(program, path, size):
    """The median seconds that a fresh process takes once its imports are done."""
    command = [*baseline(program), path, path.with_name("work.png"), str(size)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(5))


def bounded(what, *arguments, status=0):
    cost = cost_of(*MAPKIT, *arguments, statuses=(status,))
    return Row(
        what,
        f"{shown(cost.seconds)}, {megabytes(cost.megabytes)}",
        f"≤ {MOST_SECONDS} s, 2 GiB",
        cost.seconds <= MOST_SECONDS and cost.megabytes <= MOST_MEGABYTES,
    )


def sheets(scratch):
    for width, height, status in ((34, 20, 0), (300, 300, 0), (500, 500, 2)):
        folder = scratch / f"maps-{width}"
        folder.mkdir()
        maps = [make_map("random walls", width, height, 10, seed) for seed in range(10)]
        for number in range(1000):
            (folder / f"{number}.ber").write_bytes(maps[number % len(maps)])
        what = f"Sheet of 1,000 maps of {width}×{height}" + (", refused" if status else "")
        yield bounded(what, "export", folder, "-o", scratch / "sheet.png", status=status)


def layered_tmx(side, layers):
    """Every layer has walls and coins in each row, so that none of it can be skipped."""
    ids = np.resize(np.array([1, 0, 2, 0, 0, 3, 1], "<u4"), side * side)
    data = base64.b64encode(zlib.compress(ids.tobytes())).decode()
    size = f'width="{side}" height="{side}"'
    layer = f'<layer {size}><data encoding="base64" compression="zlib">{data}</data></layer>'
    classes = enumerate(["wall", "floor", "collectible"])
    tiles = "".join(f'<tile id="{id}" type="{name}"/>' for id, name in classes)
    return (
        f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1">{tiles}</tileset>{layer * layers}</map>'
    )


def layered_maps(scratch):
    for layers, status in ((40, 0), (100, 2)):
        path = scratch / "layers.tmx"
        path.write_text(layered_tmx(4096, layers))
        what = f"TMX of 4096×4096 in {layers} layers, " + ("refused" if status else "to map text")
        yield bounded(what, "export", path, "-o", scratch / "flat.ber", "--force", status=status)


def run(scratch):
    yield from single_pictures(scratch)
    yield from sheets(scratch)
    yield from layered_maps(scratch)


def single_pictures(scratch):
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
