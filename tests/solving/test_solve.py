"""Shortest routes."""

import json
import math
import random
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

import mapkit
from mapkit.check.checker import blockers
from mapkit.core.errors import MapkitError
from mapkit.core.parts import engine_of, solver_of
from mapkit.play.playthrough import Playthrough
from mapkit.search.tour import ordering, walks
from mapkit.tasks.background_solver import RouteSearch
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import find_route, first_state
from tests.support import EXAMPLES, MAPKIT, level_of, table, text_of


def routes(level, seconds=60):
    return list(solver_of(level.game).routes(first_state(level), time.monotonic() + seconds))


def wins_on_its_last_move(level, route):
    play = Playthrough(first_state(level).level, 0)
    for key in route.keys:
        play.press(key)
    return (play.state.outcome, play.state.moves) == ("won", len(route.steps))


def brute_force(level):
    """Breadth-first over every state of the game, through the engine alone."""
    engine = engine_of(level.game)
    frontier, seen = [engine.start(level, 0)], set()
    for state in frontier:
        for after in (engine.step(state, key) for key in "wasd"):
            if after.outcome == "won":
                return after.moves
            key = after.player, frozenset(after.taken.items())
            if after.outcome == "playing" and key not in seen:
                seen.add(key)
                frontier.append(after)
    return None


def random_room(chance, width, height, coins, walls=0.2, enemies=0, **options):
    while True:
        inside = chance.choices("10", [walls, 1 - walls], k=width * height)
        pieces = "PE" + "C" * coins + "X" * enemies
        for cell, piece in zip(chance.sample(range(len(inside)), len(pieces)), pieces, strict=True):
            inside[cell] = piece
        rows = [f"1{''.join(inside[at : at + width])}1" for at in range(0, len(inside), width)]
        level = level_of(
            "/".join(["1" * (width + 2), *rows, "1" * (width + 2)]), enemies="X", **options
        )
        if not blockers(level):
            return level


@pytest.mark.parametrize("exit_blocks", [False, True])
@pytest.mark.parametrize("enemies", [0, 3])
def test_small_maps_agree_with_brute_force(exit_blocks, enemies):
    chance = random.Random(enemies)
    for _ in range(60):
        size = chance.randint(4, 7), chance.randint(3, 5)
        level = random_room(
            chance, *size, chance.randint(1, 5), 0.25, enemies, exit_blocks=exit_blocks
        )
        found = routes(level)
        assert (len(found[-1].steps) if found else None) == brute_force(level)
        assert all(route.optimal and wins_on_its_last_move(level, route) for route in found)


@pytest.mark.parametrize("exit_blocks", [False, True])
@pytest.mark.parametrize("repeatable", [0, 130])
def test_the_linear_program_agrees_with_held_karp(monkeypatch, exit_blocks, repeatable):
    chance = random.Random(3)
    monkeypatch.setattr(ordering, "_REPEATABLE_STOPS", repeatable)
    for _ in range(25):
        level = random_room(chance, 10, 8, 14, exit_blocks=exit_blocks)
        monkeypatch.setattr(ordering, "EXACT_STOPS", 14)
        shortest = len(routes(level)[-1].steps)
        monkeypatch.setattr(ordering, "EXACT_STOPS", 6)
        found = routes(level)
        assert all(route.lower_bound <= shortest for route in found)
        assert all(wins_on_its_last_move(level, route) for route in found)
        assert (len(found[-1].steps), found[-1].optimal) == (shortest, True)


@pytest.mark.parametrize(
    ("rows", "exit_blocks", "steps"),
    [
        ("1111111/1E0PC01/11111E1/1111111", False, "dds"),
        ("1111111/1ECP0E1/1111111", False, "aa"),
        ("1111111/1PEC0E1/1111111", False, "dda"),
        ("11111111/1PEC00E1/10001111/11111111", True, "sddwa"),
        ("1111111/1PCE1E1/1111111", True, "dd"),
    ],
)
def test_any_exit_ends_the_route(rows, exit_blocks, steps):
    level = level_of(rows, exit_blocks=exit_blocks)
    *_, route = solver_of(level.game).routes(engine_of(level.game).start(level, 0), math.inf)
    assert (route.steps, route.optimal) == (steps, True)


def test_a_way_on_behind_the_last_of_very_many_exits():
    rows = ["1" * 1103, "1" + "E" * 1101 + "1", "1P" + "0" * 1100 + "1"]
    rows += ["1E" + "1" * 1101, "1C" + "1" * 1101, "1" * 1103]
    level = level_of("/".join(rows))
    *_, route = solver_of(level.game).routes(engine_of(level.game).start(level, 0), math.inf)
    assert route.steps == "ssw"


def test_the_same_map_gives_the_same_keys():
    level = random_room(random.Random(1), 30, 20, 40, walls=0.1)
    assert len({routes(level)[-1].steps for _ in range(3)}) == 1


@pytest.mark.parametrize("exit_blocks", [False, True])
def test_past_the_memory_limit_there_is_still_a_route(monkeypatch, exit_blocks):
    level = random_room(random.Random(1), 30, 20, 40, walls=0.1, exit_blocks=exit_blocks)
    shortest = len(routes(level)[-1].steps)
    monkeypatch.setattr(walks, "MAX_BYTES", 0)
    route = routes(level)[-1]
    assert wins_on_its_last_move(level, route)
    assert route.lower_bound <= shortest <= len(route.steps) <= 1.4 * shortest


def test_past_the_floor_limit_it_refuses(monkeypatch):
    monkeypatch.setattr(walks, "MAX_FLOOR", 2)
    with pytest.raises(MapkitError, match="3 cells of floor"):
        routes(level_of("11111/1PCE1/11111"))


def test_real_so_long_maps(corpus):
    """The maps with few collectibles; the benchmark runs them all against the clock."""
    solved = 0
    for row in (row for row in table(corpus / "so_long.tsv") if row["errors"] == "-"):
        level = Loader("so_long").load(str(corpus / "so_long" / row["file"])).level
        if level.grid.cells.count(b"C") < 100:
            route = routes(level)[-1]
            assert (len(route.steps), route.optimal) == (int(row["best_known"]), True), row["file"]
            assert wins_on_its_last_move(level, route), row["file"]
            solved += 1
    assert solved > 325


def test_real_copa_levels(corpus):
    for line in (corpus / "copa/levels.jsonl").read_text().splitlines():
        level = level_of("/".join(json.loads(line)["rows"]), "copa")
        found = routes(level)
        assert (len(found[0].steps) if found else None) == json.loads(line)["fewest_turns"]
        assert all(wins_on_its_last_move(level, route) for route in found)


def test_labirinto_goes_round_a_fifth_trap():
    rows = "1TTTTT...2/.........T/" + "........../" * 8
    straight = level_of(rows.replace("/.........T/", "/TTTTTG...T/"), "labirinto")
    assert len(routes(straight)[0].steps) == 8
    for player in (1, 2):
        level = straight.with_options(straight.options.updated({"player": player}))
        assert wins_on_its_last_move(level, routes(level)[0])


def test_json(cli, write):
    result = cli("solve", write("a.ber", "11111/1PCE1/11111"), "--format", "json")
    expected = {"version": 1, "solvable": True, "moves": "dd", "length": 2}
    assert result.json == expected | {"optimal": True, "lower_bound": 2}
    result = cli(
        "solve", write("b.ber", "111111/1PXCE1/111111"), "--set=enemies=X", "--format=json"
    )
    assert (result.status, set(result.json.values())) == (1, {1, False, None})


def test_text_draws_the_route(cli):
    out = cli("solve", EXAMPLES / "so_long/first-steps.ber").out
    assert "# P > > C . #" in out
    assert "5 moves, proven shortest." in out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["2048/opening.2048"], 2, "game of chance"),
        (["copa/bare-maze.copa"], 2, "--seed"),
        (["labirinto/duel.lab", "--set", "player=3"], 2, "no player 3"),
        (["so_long/spiral.ber", "--time-limit", "0"], 2, "more than 0"),
        (["broken/unreachable.ber"], 1, "Error\n"),
    ],
)
def test_refusals(cli, arguments, status, words):
    result = cli("solve", EXAMPLES / arguments[0], *arguments[1:])
    assert result.status == status
    assert words in result.err


def test_a_small_map_imports_no_solver_library():
    command = [
        sys.executable,
        "-X",
        "importtime",
        *MAPKIT[1:],
        "solve",
        EXAMPLES / "so_long/spiral.ber",
    ]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "mapkit.search.tour.ordering" in log
    assert "highspy" not in log
    assert "fast_tsp" not in log


def test_ctrl_c_gives_the_best_so_far_and_ends_the_worker(monkeypatch):
    level, searches = random_room(random.Random(1), 120, 120, 1500, walls=0.05), []
    start = RouteSearch.__init__
    monkeypatch.setattr(
        RouteSearch, "__init__", lambda self, *a: (searches.append(self), start(self, *a))[1]
    )

    def interrupt(best):
        if best:
            signal.raise_signal(signal.SIGINT)

    route = find_route(first_state(level), math.inf, interrupt, interruptible=True)
    assert not route.optimal
    assert wins_on_its_last_move(level, route)
    assert searches[0]._worker.wait(30) == (1 if sys.platform == "win32" else -signal.SIGKILL)


def test_the_route_in_a_picture_shows_two_lanes_where_it_doubles_back(cli, write):
    path = write("a.ber", "11111111/1E0P00C1/11111111")
    cli("export", path, "-o", "plain.png", "--tile-size", 100)
    cli("export", path, "--route", "--tile-size", 100)
    plain, routed = (np.asarray(Image.open(name), int)[100:200] for name in ("plain.png", "a.png"))

    def lanes(x):
        return [y for y in (35, 50, 65) if np.abs(plain[y, x] - routed[y, x]).sum() > 100]

    assert (lanes(415), lanes(215)) == ([35, 65], [35])


def test_a_gif_has_a_frame_for_each_move(cli, write):
    assert (
        cli("export", write("a.ber", "111111/1P0CE1/111111"), "--route", "-o", "a.gif").status == 0
    )
    assert Image.open("a.gif").n_frames == 4


def test_a_map_with_no_route_is_still_drawn(cli):
    result = cli("export", EXAMPLES / "broken/unreachable.ber", "--route", "-o", "a.png")
    assert (result.status, Image.open("a.png").width) == (1, 224)


def test_the_api():
    solution = mapkit.solve(mapkit.loads(text_of("11111/1PCE1/11111")))
    assert (solution.moves, solution.length, solution.optimal) == ("dd", 2, True)
    with pytest.raises(mapkit.MapkitError, match="invalid"):
        mapkit.solve(EXAMPLES / "broken/open-border.ber")
