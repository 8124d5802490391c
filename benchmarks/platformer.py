"""The check of a platformer's level: against a plain game's, and as the level grows."""

import random
import statistics
import time

import mapkit
from benchmarks.measure import at_most
from mapkit.check.checker import check
from mapkit.tasks.load import Loader

TILES = """
"#" = { is = "solid" }
"." = { is = "floor" }
"@" = { is = "player" }
"$" = { is = "collect" }
">" = { is = "exit" }
"^" = { is = "deadly" }
"""
TABLES = f"""
[games.plain]
extension = ".plain"

[games.plain.tiles]{TILES}
"-" = {{ name = "plank", is = "floor" }}
"H" = {{ name = "ladder", is = "floor" }}

[games.hop]
extension = ".hop"
jump = {{ up = 3, across = 4 }}

[games.hop.tiles]{TILES}
"-" = {{ is = "platform" }}
"H" = {{ is = "ladder" }}
"""


def hills(width, height, chance):
    """Ground with steps, pits and spikes, and planks and coins over it."""
    rows, top, left = [["."] * width for _ in range(height)], height - 4, 0
    while left < width:
        right = min(width, left + chance.randint(4, 9))
        for row in rows[top:]:
            row[left:right] = "#" * (right - left)
        if left and right < width:
            rows[top - 3][left + 1 : right - 1] = "-" * (right - left - 2)
            rows[top - 4][left + 1] = "$"
            rows[top - 1][left + 2] = chance.choice("^...")
        rows[top - 1][0] = "." if left else "@"
        last, left = (top - 1, right - 1), right + chance.choice([0, 0, 2, 3])
        top = min(height - 1, max(height - 12, top + chance.randint(-2, 2)))
    rows[height - 5][0], rows[last[0]][last[1]] = "@", ">"
    return rows


def strewn(width, height, chance):
    """A floor, and short ledges all over the air, some with a coin or a ladder."""
    rows = [["."] * width for _ in range(height - 1)] + [["#"] * width]
    for _ in range(width * height // 50):
        row, left = chance.randrange(3, height - 2), chance.randrange(2, width - 7)
        length = chance.randint(2, 6)
        rows[row][left : left + length] = chance.choice("#-") * length
        rows[row - 1][left] = chance.choice("$....")
        for below in rows[row : min(row + 5, height - 1)] if chance.random() < 0.1 else ():
            below[left - 1] = "H"
    rows[-2][0], rows[-2][-1] = "@", ">"
    return rows


def too_wide(width, height, chance):
    """The hills, with a last pit that no jump clears."""
    rows = hills(width, height, chance)
    for row in rows:
        row[-30:-15] = "." * 15
    return rows


def level_of(rows, path):
    path.write_text("".join("".join(row) + "\n" for row in rows))
    return Loader().load(str(path)).level


def seconds_to_check(levels, rounds):
    """For each level the median CPU time of a check after an edit, which leaves nothing cached."""

    def once(level):
        started = time.process_time()
        check(level.edited(level.grid))
        return time.process_time() - started

    runs = [[once(level) for level in levels] for _ in range(rounds)]
    return [statistics.median(side) for side in zip(*runs, strict=True)]


def run(scratch):
    (scratch / "mapkit.toml").write_text(TABLES)
    for what, make in (("hills", hills), ("a warning", too_wide), ("120 ledges", strewn)):
        rows = make(200, 30, random.Random(1))
        levels = [level_of(rows, scratch / name) for name in ("map.hop", "map.plain")]
        warns = any(
            each.rule == "out-of-reach" for each in mapkit.validate(scratch / "map.hop").findings
        )
        assert make is strewn or warns == (make is too_wide)
        ours, plain = seconds_to_check(levels, 201)
        yield at_most(
            f"Check a 200×30 platformer with {what}, against a plain game", ours, plain, 3
        )
    for make, small, large in (
        (hills, (10_000, 30), (100_000, 30)),
        (strewn, (100, 1000), (100, 10_000)),
        (strewn, (632, 632), (2000, 2000)),
    ):
        levels = [
            level_of(make(*size, random.Random(1)), scratch / "map.hop") for size in (large, small)
        ]
        what = "Check a {}×{} platformer, against {}×{}".format(*large, *small)
        yield at_most(what, *seconds_to_check(levels, 3), 15)
