"""The jumps that `up` and `across` promise can be made, and no larger ones."""

from itertools import product

import pytest

from mapkit.core.grid import Grid
from mapkit.core.tiles import MAX_JUMP, Jump, Movement, Tileset, piece
from mapkit.games.roles.side.physics import HEIGHT, TILE, WIDTH, Body, Input, World, physics_of
from tests.side.levels import gap, held, ledge, side_level, start, touchable

EVERY_JUMP = [Jump(*pair) for pair in product(range(MAX_JUMP + 1), repeat=2)]
SOME_JUMPS = [
    *product((0, 1, 2, 3), (0, 1, 2, 4, 7)),
    *[(4, 3), (4, 8), (6, 5), (10, 10), (0, 30), (3, 30), (30, 0), (30, 30)],
]


def world_of(rows, jump):
    """A world with no game behind it, which is quick to make."""
    tiles = Tileset(piece(".", "floor", "#000000"), None, [])
    tiles.movement = Movement(jump=Jump(*jump))
    grid = Grid(len(rows[0]), len(rows), "".join(rows).encode())
    world = World(grid, tiles, lambda cell: grid.cells[cell] == ord("#"))
    return world, Body.on(grid, grid.cells.index(b"@")), grid.cells.index(b">")


def stands_on_exit(world, body, goal):
    return world.stands(body) and world.cells_entered(body, body)[-1] == goal


@pytest.mark.parametrize(("up", "across"), SOME_JUMPS)
def test_held_keys_clear_a_ledge_of_up_and_a_gap_of_across(up, across):
    at_wall = held(start(side_level(ledge(up), up, across)), "d", 30)
    assert held(at_wall, "wd", 200).outcome == "won"

    state = start(side_level(gap(across), up, across))
    while state.outcome == "playing" and state.world.stands((after := held(state, "d")).body):
        state = after
    assert held(state, "wd", 200).outcome == "won"


def test_every_jump_is_made_from_the_last_step_on_the_ground():
    for jump in EVERY_JUMP:
        for rows in ledge(jump.up), gap(jump.across):
            world, body, goal = world_of(rows, jump)
            for _ in range(400):
                if stands_on_exit(world, body, goal):
                    break
                # Over the exit the key is let go, or a long jump would carry on past it.
                run = 1 if body.x // TILE < goal % world.grid.width else 0
                walked = world.tick(body, Input(run, keep_rising=True))
                must_jump = world.stands(body) and (walked.x == body.x or not world.stands(walked))
                body = world.tick(body, Input(1, jump=True)) if must_jump else walked
            else:
                pytest.fail(f"{jump} does not clear {rows}")


@pytest.mark.parametrize(("up", "across"), [(0, 1), (1, 1), (1, 2), (2, 3)])
def test_no_input_at_all_clears_one_more(up, across):
    for rows, is_cleared in (
        (ledge(up), True),
        (gap(across), True),
        (ledge(up + 1), False),
        (gap(across + 1), False),
    ):
        level = side_level(rows, up, across)
        goal = level.grid.cells.index(b">")
        assert (goal in touchable(level, until=goal)) == is_cleared


def can_get_there(rows, jump):
    """Search all inputs. Of bodies that differ only in `x`, the one furthest right is followed.

    Nothing is lost by that, since the exit lies to the right and nothing hangs over the way.
    """
    world, first, goal = world_of(rows, jump)
    furthest, wave = {}, [first]
    while wave:
        gained = {}
        for body in wave:
            jumps = (False, True) if body.grace or world.stands(body) else (False,)
            for keys in product((0, 1), [0], jumps, (False, True) if body.fall < 0 else [False]):
                after = world.tick(body, Input(*keys))
                if after.row >= world.grid.height:
                    continue
                if goal in world.cells_entered(body, after):
                    return True
                kind = after[1:], world.stands(after)
                if after.x > furthest.get(kind, 0):
                    furthest[kind], gained[kind] = after.x, after
        wave = gained.values()
    return False


@pytest.mark.parametrize("jump", SOME_JUMPS, ids=str)
def test_no_input_that_heads_for_the_exit_clears_one_more(jump):
    up, across = jump
    assert can_get_there(gap(across), jump)
    assert not can_get_there(gap(across + 1), jump)
    assert not can_get_there(ledge(up + 1), jump)


def test_no_jump_has_the_height_or_the_time_for_one_more():
    """For every jump, the latest start and the fullest arc, which no other input outdoes."""
    for jump in EVERY_JUMP:
        world, body, goal = world_of(gap(jump.across + 1), jump)
        body = body._replace(x=2 * TILE + WIDTH // 2 - 1)  # one part of a tile is on the ledge
        body = world.tick(body, Input(1))
        while body.grace > 1:
            body = world.tick(body, Input(1))
        heights = []
        while body.row < 2:
            body = world.tick(body, Input(1, jump=True, keep_rising=True))
            heights.append(body.y)
            assert not stands_on_exit(world, body, goal), jump
        assert jump.up * TILE < TILE - min(heights) + TILE // 3, jump
        assert physics_of(jump).height + HEIGHT // 2 < (jump.up + 1) * TILE, jump


def test_no_speed_skips_a_cell_and_a_late_jump_starts_in_the_ledges_row():
    for physics in map(physics_of, EVERY_JUMP):
        assert physics.top_fall < TILE
        assert physics.run < TILE - WIDTH
        assert physics.grace >= 1
        assert physics.gravity * physics.grace * (physics.grace + 1) // 2 < HEIGHT // 2
