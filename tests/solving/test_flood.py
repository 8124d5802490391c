"""The flood on rows of bits, and which flood a grid gets."""

import random

import pytest

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.search import bitwise_flood, run_length_flood
from mapkit.search.bitwise_flood import flood_by_bits
from mapkit.search.flood import flood, flood_by_walking
from mapkit.search.terrain import backtracker


def noise(chance, width, height, walls):
    cells = chance.choices(b"10C", [walls, 1 - walls, 0.05], k=width * height)
    return Grid(width, height, bytes(cells))


@pytest.mark.parametrize("sparse", [0, 5, 1000])
def test_bits_agree_with_walking(monkeypatch, sparse):
    monkeypatch.setattr(bitwise_flood, "_CELLS_A_VISIT", 0)
    monkeypatch.setattr(bitwise_flood, "_SPARSE", sparse)
    chance = random.Random(sparse)
    for _ in range(300):
        grid = noise(chance, chance.randint(1, 70), chance.randint(1, 20), chance.random() * 0.6)
        seeds = chance.choices(range(len(grid.cells)), k=chance.randint(0, 3))
        assert flood_by_bits(grid, b"0C", seeds) == flood_by_walking(grid, b"0C", seeds)


def test_noisy_ground_needs_no_labelling(monkeypatch):
    monkeypatch.delattr(run_length_flood, "flood_by_runs")
    grid, seeds = noise(random.Random(1), 2000, 250, 0.25), [125 * 2000 + 1000]
    left = flood(grid, b"0C", seeds)
    assert left.count(0) > 300_000
    assert left == flood_by_walking(grid, b"0C", seeds)


def test_a_maze_is_left_to_labelling():
    maze = backtracker(201, 201, ord("0"), ord("1"), Chance(1))
    assert flood_by_bits(maze, b"0", [202]) is None
    assert flood(maze, b"0", [202]) == maze.cells.replace(b"0", b"\0")
