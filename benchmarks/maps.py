"""Valid so_long maps of any size, the same on every run."""

import numpy as np

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.search.flood import REACHED, flood
from mapkit.search.terrain import backtracker

FLOOR, WALL = ord("0"), ord("1")
ROOMY_KINDS = ("open", "pillars", "random walls", "dense random walls")
KINDS = (*ROOMY_KINDS, "maze", "serpentine across", "serpentine down")


def terrain(kind, width, height, seed=0):
    cells = np.full((height, width), FLOOR, np.uint8)
    if kind == "pillars":
        cells[2::2, 2::2] = WALL
    elif kind.endswith("random walls"):
        share = 0.35 if kind.startswith("dense") else 0.25
        cells[np.random.default_rng(seed).random(cells.shape) < share] = WALL
        cells[1, :] = FLOOR  # so that the start is part of the large region
    elif kind == "maze":
        maze = backtracker(
            width - 1 + width % 2, height - 1 + height % 2, FLOOR, WALL, Chance(seed)
        )
        cells[:] = WALL
        cells[: maze.height, : maze.width] = np.frombuffer(maze.cells, np.uint8).reshape(
            -1, maze.width
        )
    elif kind.startswith("serpentine"):
        lanes = cells if kind.endswith("across") else cells.T
        lanes[2::2] = WALL
        lanes[2::4, -2] = lanes[4::4, 1] = FLOOR
    cells[[0, -1]] = cells[:, [0, -1]] = WALL
    return cells


def make_map(kind, width, height, collectibles, seed=0):
    """The map's text, with its pieces on cells that the start can reach."""
    cells = terrain(kind, width, height, seed)
    left = flood(Grid(width, height, cells.tobytes()), b"0", [width + 1])
    reached = np.flatnonzero(np.frombuffer(left, np.uint8) == REACHED)
    sites = np.random.default_rng(seed).choice(reached[1:], collectibles + 1, replace=False)
    cells.flat[sites] = ord("C")
    cells.flat[[reached[0], sites[0]]] = ord("P"), ord("E")
    return np.hstack([cells, np.full((height, 1), ord("\n"), np.uint8)]).tobytes()
