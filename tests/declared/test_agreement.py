"""The checks, the shading, the hints and the solver all agree with the step function."""

import random
import re
from dataclasses import replace
from itertools import product

import pytest

from mapkit.check.checker import blockers, check
from mapkit.core.grid import find_all
from mapkit.core.parts import rules_of
from mapkit.formats.level_io import read_level
from mapkit.games import BUILT_IN
from mapkit.games.roles.step import first_position, step
from mapkit.search.flood import REACHED
from tests.declared.oracle import assert_exact, facts, fewest_by_engine, random_rows
from tests.declared.tables import PIECES, level_from, played, toml
from tests.support import text_of

SO_LONG = BUILT_IN.named("so_long")
FLAGS = ("exit-blocks", "several-exits", "several-starts")
LIKE = '[games.own]\nlike = "so_long"\n'
SHARED = 'A = { is = ["collect", "key"] }\nZ = { is = ["exit", "door"], key = "key" }'
TABLES = {
    "doors": (toml("$>kDrR^"), "$$kDrRDR^>"),
    "exit alone": (toml("$>kD^", 'win = "reach-exit"'), "$kDD^>"),
    "collect alone": (toml("$>kD^", 'win = "collect-all"'), "$$kDD^"),
    "shared cells": (toml("$>kD^", tiles=SHARED), "$kDAZZ^"),
}


def walked(level):
    """Every cell that some keys lead to alive. Play goes on after a win, unless the exit blocks."""
    queue = [first_position(level)]
    seen = {facts(queue[0])}
    for state in queue:
        if not (state.outcome == "won" and level.tiles.exit_blocks):
            for after in (step(replace(state, outcome="playing"), key) for key in "wasd"):
                if after.outcome != "lost" and facts(after) not in seen:
                    seen.add(facts(after))
                    queue.append(after)
    return {state.player for state in queue}


def shaded(level):
    return set(find_all(rules_of(level.game).unreached(level), REACHED))


def can_be_won(level):
    return fewest_by_engine(first_position(level)) is not None


def faults_of(level):
    return {fault.rule.name: fault for fault in check(level)}


def with_hint_followed(level, hint):
    places = re.findall(r"(\d+):(\d+)", hint)
    cells = [(int(line) - 1) * level.grid.width + int(column) - 1 for line, column in places]
    return level.edited(level.grid.edited(dict.fromkeys(cells, level.tiles.floor.code)))


def so_long_rows(chance, pieces):
    rows = random_rows(chance, pieces, 0.35, 5).translate(str.maketrans(".#", "01")).split("/")
    wall = "1" * (len(rows[0]) + 2)
    return "/".join([wall, *(f"1{row}1" for row in rows), wall])


@pytest.mark.parametrize("flags", [*product([False, True], repeat=len(FLAGS))], ids=str)
def test_so_long_under_every_option(flags):
    options = {**dict(zip(FLAGS, flags, strict=True)), "enemies": "XM"}
    chance, raised = random.Random(str(flags)), set()
    pieces = "PEC" + "E" * options["several-exits"] + "P" * options["several-starts"]
    for _ in range(60):
        rows = so_long_rows(chance, pieces + "".join(chance.sample("CCXM", chance.randint(0, 3))))
        level = read_level(text_of(rows).encode(), SO_LONG, SO_LONG.configure(options))
        faults = faults_of(level)
        raised.update(faults)
        # `unreachable` and the shading take enemies as floor, since most games move them.
        cells = level.grid.cells.translate(bytes.maketrans(b"XM", b"00"))
        safe = level.edited(level.grid.with_cells(cells))
        needed = {cell for cell, code in enumerate(cells) if code in b"CE"}
        assert ("unreachable" in faults) == (not needed <= walked(safe) or not can_be_won(safe))
        if "unreachable" in faults:
            hint, piece = faults["unreachable"].hint, faults["unreachable"].cells[0]
            if hint.startswith("open") and not options["exit-blocks"]:
                assert piece in walked(with_hint_followed(safe, hint)), rows
            continue
        assert shaded(level) == walked(safe), rows
        strict = safe.with_options(safe.options.updated({"exit-blocks": True}))
        assert ("exit-in-the-way" in faults) == (not can_be_won(strict)), rows
        assert ("enemy-in-the-way" in faults) == (not assert_exact(played(level, ""))), rows
        assert_exact(played(level, chance.choices("wasd", k=6)))
    assert {"unreachable", "enemy-in-the-way"} <= raised
    assert ("exit-in-the-way" in raised) != options["exit-blocks"]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_in_which_only_the_player_moves(name):
    (text, pieces), chance, winnable = TABLES[name], random.Random(name), 0
    for _ in range(100):
        rows = random_rows(chance, "@>$" + "".join(chance.sample(pieces, 4)), 1, 5)
        level = level_from(text, rows)
        fault, won = faults_of(level).get("unreachable"), assert_exact(played(level, ""))
        winnable += won
        assert (fault is None) == won, rows
        assert shaded(level) == walked(level), rows
        # A piece that is itself a locked door needs its key as well as a way to it.
        if fault and fault.hint.startswith("open") and level.grid.cells[fault.cells[0]] != ord("Z"):
            assert fault.cells[0] in walked(with_hint_followed(level, fault.hint)), rows
    assert 10 < winnable < 90


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (toml("Bo*^"), ["@Bo", "@*", "@B*o", "@Bo^", "@B*", "@"]),
        (toml(PIECES, 'win = ["collect-all", "reach-exit"]'), ["@>$b", "@>$Bv", "@>kDb", "@>B$"]),
        (LIKE + 'enclosed = false\ntiles.b = { is = "patrol", heading = "up" }', ["PCEb", "PCEbb"]),
    ],
    ids=["boxes", "patrols", "like so_long"],
)
def test_a_table_with_boxes_or_patrols(text, pieces):
    """The levels are so small that the check's bounded search always finishes."""
    chance, raised = random.Random(text), set()
    spelling = str.maketrans(".#", "01") if text.startswith(LIKE) else {}
    for _ in range(120):
        rows = random_rows(chance, chance.choice(pieces), 0.1, 4).translate(spelling)
        level = level_from(text, rows)
        faults, first = faults_of(level), played(level, "")
        raised.update(faults)
        is_lost = bool(blockers(level)) or not faults.keys().isdisjoint(["unwinnable", "dead-box"])
        assert is_lost == (not assert_exact(first)), rows
        assert ("nothing-to-do" in faults) == (first.outcome == "won"), rows
        assert walked(level) <= shaded(level), rows
    assert "unwinnable" in raised
