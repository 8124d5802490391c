"""Walking through a scene, by single moves and by held keys."""

import math
import random

import pytest

from mapkit.games.cub3d.engine import CELLS_A_SECOND, ENGINE, RADIANS_A_SECOND, RADIUS
from tests.cub3d.scenes import level, text

YARD = "  11111/1110001/10D0N01/1110001/  11111"


def hold(state, keys, seconds):
    return ENGINE.advance(state, dict.fromkeys(keys, 1), seconds)


def start(rows=YARD):
    return ENGINE.start(level(text(rows), doors="D", objects="2"), 0)


@pytest.mark.parametrize(
    ("keys", "row", "column", "facing", "moves"),
    [
        ("", 2, 4, "N", 0),
        ("w", 1, 4, "N", 1),
        ("www", 1, 4, "N", 1),
        ("sa", 3, 3, "N", 2),
        ("ew", 2, 5, "E", 2),
        ("ed", 3, 4, "E", 2),
        ("qqa", 2, 5, "S", 3),
        ("qww", 2, 3, "W", 2),
        ("qw ww", 2, 1, "W", 5),
        ("qw  ww", 2, 3, "W", 4),
    ],
)
def test_moves(cli, write, keys, row, column, facing, moves):
    scene = write("a.cub", text(YARD).encode())
    result = cli("play", scene, "--set", "doors=D", "--moves", keys, "--format", "json")
    assert (result.status, result.json["outcome"], result.json["moves"]) == (0, "playing", moves)
    assert result.json["status"] == {"row": row, "column": column, "facing": facing}
    rows = result.json["rows"]
    assert rows[row][column] == facing
    assert sum(map("".join(rows).count, "NESW")) == 1


def test_there_is_no_goal_to_solve_for(cli, write):
    result = cli("solve", write("a.cub", text().encode()))
    assert result.status == 2
    assert "no goal" in result.err


@pytest.mark.parametrize("frames", [1, 7, 60])
def test_speed_does_not_depend_on_the_frame_rate(frames):
    walked = turned = slanted = start()
    for _ in range(frames):
        walked = hold(walked, "w", 0.25 / frames)
        turned = hold(turned, "e", 0.25 / frames)
        slanted = hold(slanted, "sd", 0.25 / frames)
    stride = CELLS_A_SECOND / 4
    assert walked.pose == pytest.approx((4.5, 2.5 - stride, 0))
    assert turned.pose == pytest.approx((4.5, 2.5, RADIANS_A_SECOND / 4))
    assert slanted.pose == pytest.approx((4.5 + stride / 2**0.5, 2.5 + stride / 2**0.5, 0))


def test_a_wall_stops_the_player_who_slides_along_it():
    state = start("1111111111/1N00000001/1111111111")
    state = hold(hold(state, "e", math.pi / 4 / RADIANS_A_SECOND), "w", 1)
    assert state.pose.y == pytest.approx(1 + RADIUS, abs=0.001)
    assert state.pose.x == pytest.approx(1.5 + CELLS_A_SECOND / 2**0.5)


def test_nobody_gets_through_a_corner_a_shut_door_or_a_leak():
    chance = random.Random(1)
    state, visited = start("111111/100101/1N21D0/1D0 01/101111"), set()
    for _ in range(1500):
        state = hold(state, chance.sample("wwasdqe", 2), chance.choice([0.02, 0.3, 2]))
        visited.add(divmod(ENGINE.focus(state), 6))
    assert visited == {(1, 1), (1, 2), (2, 1), (2, 2), (3, 2)}


def test_walking_straight_at_a_corner_does_not_enter_it():
    state = hold(start("11111/10101/1N001/11111"), "wd", 0.2)
    assert all(map(state.is_free, state.cells_under(state.pose.x, state.pose.y)))
    assert state.pose.x > 1.9


def test_a_door_does_not_shut_on_the_player():
    state = hold(ENGINE.step(start("111/101/1D1/1N1/111"), " "), "w", 0.15)
    assert ENGINE.step(state, " ").open_doors == state.open_doors != frozenset()
