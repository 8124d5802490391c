"""The solver is exact, says so only when it is, and keeps to its limits."""

import random
import time
import tracemalloc
from pathlib import Path

import pytest

import mapkit
from mapkit.check.checker import blockers, check
from mapkit.core.errors import MapkitError
from mapkit.core.parts import solver_of
from mapkit.games.roles.board import first_board
from mapkit.search.puzzle import two_way
from mapkit.search.puzzle.board import BestRoute
from mapkit.search.puzzle.routes import any_route, shortest_routes
from tests.declared.oracle import NEVER, assert_exact, fewest_by_engine, random_rows
from tests.declared.tables import PIECES, level_from, played, stored, toml
from tests.support import EXAMPLES, level_of, table

HALL = "/".join(["#" * 16, "#@" + " " * 13 + "#", *["#" + " " * 14 + "#", "#  $ $ $ . . . #"] * 4])
HALL += "/#" + " " * 14 + "#/" + "#" * 16


WINS = ["", 'win = "reach-exit"', 'win = "cover-goals"', 'win = ["collect-all", "cover-goals"]']
WINS += ['win = "collect-all"', 'win = ["collect-all", "reach-exit"]']


@pytest.mark.parametrize("win", WINS)
def test_with_every_role_the_solver_equals_a_search_through_the_engine(win):
    chance, text, winnable = random.Random(win), toml(PIECES, win), 0
    groups = ["$", "$", "kD", "rR", "D", "^", "b", "v", "Bo", "B", "*", "B%", ">"]
    for _ in range(150):
        pieces = "@>" + "".join(chance.sample(groups, chance.randint(1, 5)))
        level = level_from(text, random_rows(chance, pieces, 0.15, 5))
        won = assert_exact(played(level, ""))
        winnable += won
        assert not (won and check(level, ["nothing-to-do"])), "a finding says that it cannot be won"
        assert_exact(played(level, chance.choices("wasd", k=6)))
    assert 20 < winnable < 145


@pytest.mark.parametrize(
    "pieces", ["@Bo", "@BBoo", "+BB*o", "@BBBoo", "@BBoo>", "@**Bo", "@*Bo^", "@*", "@**"]
)
def test_box_puzzles_too(pieces, monkeypatch):
    monkeypatch.setattr(two_way, "_STATES_FOR_PATTERNS", {1: 0, 2: 0, 3: NEVER})
    chance, text, winnable = random.Random(pieces), toml("Bo*+^" + ">" * (">" in pieces)), 0
    while winnable < 8:
        level = level_from(text, random_rows(chance, pieces, 0.08, 6))
        if any(fault.rule.name in ("dead-box", "unreachable") for fault in check(level)):
            continue
        state, board = played(level, ""), first_board(level)
        won = assert_exact(state)
        winnable += won
        if state.must_push:
            assert (any_route(board, 10_000).steps is not None) == won
        elif state.outcome == "playing" and board.has_only_boxes and not board.has_spare_boxes:
            # Each search by itself, since together one may hide a fault of the other.
            record = BestRoute()
            list(two_way.shortest_route(board, record, 1 << 28))
            assert (record.steps and len(record.steps)) == fewest_by_engine(state)
            assert (any_route(board, 10_000).steps is not None) == won


@pytest.mark.parametrize("blocks", [False, True])
def test_a_game_like_so_long_keeps_its_exit_rule(blocks):
    chance = random.Random(3)
    text = '[games.own]\nlike = "so_long"\ntiles.b = { is = "patrol", heading = "up" }'
    for _ in range(150):
        rows = random_rows(chance, "PECCX" + chance.choice(["", "b", "bb"]), 0.2, 5)
        rows = rows.replace(".", "0").replace("#", "1")
        assert_exact(played(level_from(text, rows, **{"exit-blocks": blocks, "enemies": "X"}), ""))


def test_out_of_time_it_gives_the_best_route_that_it_has(monkeypatch):
    level, ticks = level_of(HALL, "sokoban"), iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    *_, route = solver_of(level.game).routes(played(level, ""), 120)
    assert 0 < route.lower_bound < len(route.steps)
    assert played(level, route.steps).outcome == "won"


def test_out_of_time_with_no_route_is_no_verdict():
    level = level_of(HALL, "sokoban")
    with pytest.raises(MapkitError, match="no route was found in time"):
        list(solver_of(level.game).routes(played(level, ""), 0))


@pytest.mark.parametrize("patrols", [False, True])
def test_a_search_stops_at_its_limit_of_memory(patrols):
    rows = HALL.translate(str.maketrans(" $.", ".Bo"))
    level = level_from(toml("Bob"), rows.replace("#....", "#b...", patrols))
    board, limit, found = first_board(level), 12 << 20, []
    tracemalloc.start()
    try:
        found = list(shortest_routes(board, NEVER, limit))
    except MapkitError as error:
        found = str(error)
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 1.5 * limit
    assert "memory" in found or played(level, found[-1][0]).outcome == "won"
    assert "memory" in found or found[-1][1] < len(found[-1][0])


def test_a_worker_rebuilds_a_project_s_game():
    path = EXAMPLES / "dungeon/crypt.dun"
    level = mapkit.load(path)._file.level
    assert not solver_of(level.game).is_quick(played(level, ""))
    solution = mapkit.solve(path, time_limit=60)
    assert (solution.length, solution.optimal) == (fewest_by_engine(played(level, "")), True)


def test_a_level_that_is_won_at_the_start_takes_no_moves():
    assert mapkit.solve(stored(toml("Bo*"), "@.*B")).length == 0


def test_boxes_that_all_start_on_goals_must_be_pushed():
    level = level_of("#######/#     #/#     #/#  *  #/#  @  #/#     #/#######", "sokoban")
    assert check(level) == []
    assert played(level, "").outcome == played(level, "ad").outcome == "playing"
    *_, route = solver_of(level.game).routes(played(level, ""), NEVER)
    assert (len(route.steps), route.optimal) == (6, True)
    assert played(level, route.steps).outcome == "won"


def test_boxes_on_goals_need_no_push_where_there_is_more_to_do():
    assert mapkit.solve(stored(toml("Bo*>"), "*.@>")).length == 1


CS50 = """
[games.own]
short-rows = "floor"
other = "solid"
tiles = { A = { is = "player" }, B = { is = "exit" }, " " = { is = "floor" } }
"""
_SLOW_MICROBAN = {93, 123, 139, 144, 145, 146, 153}


def test_the_corpus_is_valid_kept_and_solved(corpus, write):
    write("mapkit.toml", CS50.encode())
    files = {}
    for row in table(corpus / "declared.tsv"):
        if row["file"] not in files:
            data = (corpus / "declared" / row["file"]).read_bytes()
            files[row["file"]] = file = mapkit.load(
                write(row["file"], data), game=row["game"].replace("cs50", "own")
            )
            assert mapkit.validate(file).findings == ()
            file.save("copy", force=True)
            assert Path("copy").read_bytes() == data
        level = files[row["file"]].levels[int(row["level"]) - 1]._file.level
        assert not blockers(level)
        if row["fewest"] != "-" and (
            row["game"] != "sokoban" or int(row["level"]) not in _SLOW_MICROBAN
        ):
            *_, route = solver_of(level.game).routes(played(level, ""), NEVER)
            assert (len(route.steps), route.optimal) == (int(row["fewest"]), True), row
    assert len(files["microban.xsb"].levels) == 155
