"""A-Maze-ing: checking a large maze, against a plain checker and against a smaller maze."""

import statistics
import sys
import time

import mapkit
from benchmarks.measure import MAPKIT, ROOT, at_most, bounded, cost_of, faster, in_turn

PLAIN = [sys.executable, ROOT / "tests" / "amazeing" / "plain_checker.py"]
KINDS = {
    "perfect maze, by the backtracker": ("backtracker", True),
    "perfect maze, by Kruskal": ("kruskal", True),
    "board": ("prim", False),
}
ROUNDS = 5


def maze_file(scratch, size, style, perfect):
    path = scratch / "{}-{}x{}.txt".format(style, *size)
    options = {"perfect": perfect}
    mapkit.generate("amazeing", seed=1, size=size, style=style, options=options).save(path)
    return path


def run(scratch):
    for kind, (style, perfect) in KINDS.items():
        sizes = (10, 10), (400, 250), (1000, 1000)
        tiny, tenth, large = (maze_file(scratch, size, style, perfect) for size in sizes)
        validate = [*MAPKIT, "validate", "--strict", f"--set=perfect={perfect}"]
        commands = [[*validate, path] for path in (tiny, tenth, large)]
        start_up, smaller, ours, plain_start_up, plain = (
            cost.cpu for cost in in_turn([*commands, [*PLAIN, tiny], [*PLAIN, large]], ROUNDS)
        )
        what = f"1000×1000 {kind}, CPU time less start-up, against"
        yield faster(f"{what} a plain checker", ours - start_up, plain - plain_start_up, 5)
        yield at_most(f"{what} a tenth of the cells", *tenfold(large, tenth, perfect), 12)
        yield at_most(f"1000×1000 {kind}, the whole command, against a tenth", ours, smaller, 12)
    picture = scratch / "maze.png"
    yield bounded("Export a 1000×1000 maze", cost_of(*MAPKIT, "export", large, "-o", picture))


def tenfold(large, tenth, perfect):
    """Timed in this process: the noise in start-up is as large as the smaller job."""

    def seconds(path):
        started = time.process_time()
        assert mapkit.validate(path, options={"perfect": perfect}, strict=True).valid
        return time.process_time() - started

    rounds = [(seconds(large), seconds(tenth)) for _ in range(2 * ROUNDS + 1)]
    return map(statistics.median, zip(*rounds, strict=True))
