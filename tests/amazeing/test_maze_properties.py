"""Generated and damaged mazes, held against a separate checker."""

import itertools
import random

import pytest

import mapkit
from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.games.amazeing.generator import GENERATOR, add_loops
from mapkit.games.amazeing.walls import Draft
from tests.amazeing import plain_checker
from tests.amazeing.mazes import flipped, text
from tests.support import EXAMPLES

every_style = pytest.mark.parametrize("style", GENERATOR.styles)


def generated(seed, size, style=None, perfect="unset"):
    options = {"perfect": perfect}
    return text(mapkit.generate("amazeing", seed=seed, size=size, style=style, options=options))


@every_style
@pytest.mark.parametrize("perfect", [True, False])
def test_generated_mazes_pass_the_plain_checker(style, perfect):
    sizes = [*itertools.product(range(1, 14), range(1, 11)), (60, 40)]
    for seed, (width, height) in enumerate(sizes):
        if width * height < 2 or not (perfect or (width - 1) * (height - 1) >= 2):
            with pytest.raises(mapkit.MapkitError, match=r"needs 2 cells|no room"):
                generated(seed, (width, height), style, perfect)
            continue
        maze = generated(seed, (width, height), style, perfect)
        assert plain_checker.check(maze, perfect) == set(), maze
        assert maze.count("F") == (18 if width >= 9 and height >= 7 else 0)


def test_each_style_and_seed_gives_its_own_maze_and_always_the_same():
    kinds = list(itertools.product(range(3), GENERATOR.styles))
    mazes = [generated(seed, (12, 9), style) for seed, style in kinds]
    assert len(set(mazes)) == len(kinds) >= 9
    assert mazes == [generated(seed, (12, 9), style) for seed, style in kinds]
    assert all(plain_checker.check(maze, perfect=True) == set() for maze in mazes)


def test_a_seed_gives_the_same_board_in_every_release():
    assert (
        generated(7, (15, 11), "kruskal", False) == (EXAMPLES / "amazeing/board.maze").read_text()
    )


def test_no_dead_end_is_opened_into_an_open_area():
    """The first cell's east wall is all that keeps the block from being open."""
    grid = Grid(3, 3, b"B93" + b"802" + b"C46")
    draft = Draft(grid)
    add_loops(draft, 0, Chance(1))
    assert draft.grid() == grid


def test_a_maze_too_large_to_generate_is_refused():
    with pytest.raises(mapkit.MapkitError, match="at most 4,000,000 cells"):
        generated(1, (2001, 2000))


@pytest.mark.parametrize("perfect", [True, False])
def test_each_flipped_wall_bit_is_caught_at_its_cell(perfect):
    maze = generated(3, (10, 8), perfect=perfect)
    for x, y, side in itertools.product(range(10), range(8), (1, 2, 4, 8)):
        broken = flipped(maze, x, y, side)
        findings = mapkit.validate(mapkit.loads(broken, game="amazeing")).findings
        assert findings[0].rule in ("one-sided-wall", "open-border")
        assert (y + 1, x + 1) in findings[0].cells
        assert findings[0].count == 1
        assert {finding.rule for finding in findings} == plain_checker.check(broken)


def damaged(chance):
    width, height = chance.randint(2, 11), chance.randint(3, 8)
    maze = generated(chance.randrange(1000), (width, height), perfect=chance.random() < 0.5)
    for _ in range(chance.choice([1, 3, 10, 60])):
        x, y = chance.randrange(width), chance.randrange(height)
        _, (side, right, down, back) = chance.choice(list(plain_checker.SIDES.items()))
        maze = flipped(maze, x, y, side)
        if chance.random() < 0.9 and 0 <= x + right < width and 0 <= y + down < height:
            maze = flipped(maze, x + right, y + down, back)
    return maze


@pytest.mark.parametrize("perfect", [None, True, False])
def test_damaged_mazes_get_the_plain_checkers_rules_and_repair_to_valid(perfect):
    chance, seen = random.Random(14), set()
    options = {} if perfect is None else {"perfect": perfect}
    for _ in range(250):
        maze = damaged(chance)
        loaded = mapkit.loads(maze, game="amazeing", options=options)
        rules = {finding.rule for finding in mapkit.validate(loaded).findings}
        seen |= rules
        if "bad-endpoint" in plain_checker.check(maze):
            assert "bad-endpoint" in rules
            continue
        assert rules == plain_checker.check(maze, perfect), maze
        repaired = text(mapkit.fix(loaded, repair=True).map)
        assert plain_checker.check(repaired, perfect) <= {"no-42", "not-a-board"}, maze
    assert seen >= {"one-sided-wall", "open-border", "unreachable", "wrong-path", "long-path"}


def test_an_open_hall_is_repaired():
    hall = "\n".join(["0" * 12] * 9) + "\n\n0,0\n11,8\nE\n"
    assert "open-area" in plain_checker.check(hall)
    repaired = text(mapkit.fix(mapkit.loads(hall), repair=True).map)
    assert plain_checker.check(repaired) == {"no-42"}
