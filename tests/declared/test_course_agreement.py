"""On ice, teleports and the like, all of mapkit agrees with a plain search of the stated rules."""

import random
import re

import pytest

from mapkit.check.checker import blockers, check
from mapkit.core.grid import find_all
from mapkit.core.parts import rules_of, solver_of
from mapkit.formats.level_io import read_level
from mapkit.games.roles.step import first_position, step
from mapkit.search.flood import REACHED
from tests.declared.oracle import NEVER, random_rows
from tests.declared.specification import LOST, Game, table
from tests.declared.tables import game_from
from tests.support import text_of

LEVELS = 150
BOXES = ("cover-goals",)
GAMES = {
    "ice": ("$>", "~ ~~ ~~~ ~~~~ $ ^", {}),
    "slide": ("$>", "$ $ ^ >", {"slide": True}),
    "exit on ice": ("$E", "$ c ^ ~", {"slide": True}),
    "wrap": ("$>", "$ ^ ^^ kD", {"wrap": True}),
    "slide and wrap": ("$>", "$ ^ E", {"wrap": True, "slide": True}),
    "teleports": ("$>", "11 22 ~~ ^", {}),
    "one-way": ("$>", "} { V ] }} VV ~", {}),
    "doors": ("$>", "kD KG kDD ~~ }} V 11", {}),
    "doors on ice": ("$>", "kD KG kGG ^ ]", {"slide": True}),
    "collect alone": ("$$", "kD 11 } ^", {"slide": True, "win": ("collect-all",)}),
    "exit alone": (">", "$ kD 11 { ^", {"slide": True, "win": ("reach-exit",)}),
    "breakable": ("$>", "x xx X ^ kD", {"slide": True, "wrap": True}),
    "patrols": ("$>", "b v ~~ x 11 }", {}),
    "patrols on ice": ("$>b", "v x X 11 kD", {"slide": True, "wrap": True}),
    "boxes": ("Bo", "~~ x 11 } ] ^ B", {"win": BOXES}),
    "boxes and wrap": ("Bo", "x 11 V b", {"wrap": True, "win": BOXES}),
    "boxes on ice": ("BO", "x 11 } B", {"slide": True, "win": BOXES}),
    "boxes to stop at": ("$>B", "kD 11 x v", {"slide": True}),
    "everything": ("$>", "B b ~~ 11 } x X kD c E ^", {"wrap": True}),
}
"""For each game: the pieces of every level, groups of which a level has three, and the keys."""
INEXACT = set("BbvxX")
"""With these tiles, `unreachable` may take a cell as reached that play cannot get to."""


def random_levels(name):
    always, groups, keys = GAMES[name]
    chance, game = random.Random(name), game_from(table(always + groups.replace(" ", ""), **keys))
    for _ in range(LEVELS):
        pieces = "@" + always + "".join(chance.sample(groups.split(), 3))
        while sorted(pieces) != sorted(
            re.sub("[./#]", "", rows := random_rows(chance, pieces, 0.3, 6))
        ):
            pass
        yield rows, read_level(text_of(rows).encode(), game, game.configure()), Game(rows, **keys)


@pytest.mark.parametrize("name", GAMES)
def test_solve_and_the_checks_agree_with_the_rules(name):
    won = 0
    for rows, level, rules in random_levels(name):
        fewest, first = rules.fewest_moves(), first_position(level)
        raised = {fault.rule.name for fault in check(level)}
        assert bool(raised & {"unreachable", "unwinnable", "dead-box"}) == (fewest is None), rows
        assert not blockers(level) or "unreachable" in raised, rows
        routes = list(solver_of(level.game).routes(first, NEVER))
        assert (len(routes[-1].steps) if routes else None) == fewest, rows
        for route in routes:
            state = first
            for key in route.steps:
                state = step(state, key)
            assert (state.outcome, state.moves) == ("won", len(route.steps)), rows
            assert route.lower_bound <= fewest, rows
        won += bool(routes)
    assert LEVELS // 20 < won < LEVELS


@pytest.mark.parametrize("name", GAMES)
def test_play_and_the_shading_follow_the_rules(name):
    chance = random.Random(name)
    for rows, level, rules in random_levels(name):
        state, expected, width = first_position(level), rules.first, level.grid.width
        left = rules_of(level.game).unreached(level)
        shown = {divmod(cell, width) for cell in find_all(left, REACHED)}
        for key in chance.choices("wasd", k=15):
            state, (expected, _) = step(state, key), rules.move(expected, key)
            assert (state.outcome == "lost") == (expected is LOST), rows
            if expected is LOST:
                break
            assert (divmod(state.player, width), state.outcome == "won") == expected[::4], rows
            assert {divmod(box, width) for box in state.boxes} == expected.boxes, rows
            assert expected.player in shown, rows
            if expected.won:
                break
        if not INEXACT.intersection(rows):
            assert shown == rules.reached(), rows


@pytest.mark.parametrize("name", ["ice", "slide", "one-way", "teleports", "slide and wrap"])
def test_following_a_hint_brings_its_piece_within_reach(name):
    followed = 0
    for rows, level, _ in random_levels(name):
        fault = next((fault for fault in check(level) if fault.rule.name == "unreachable"), None)
        if fault and not fault.hint.endswith("move that piece"):
            grid = [list(row) for row in rows.split("/")]
            for line, column in re.findall(r"(\d+):(\d+)", fault.hint):
                grid[int(line) - 1][int(column) - 1] = "#" if fault.hint.startswith("put") else "."
            mended = Game("/".join(map("".join, grid)), **GAMES[name][2])
            piece, exits = divmod(fault.cells[0], level.grid.width), mended.cells("exit")
            assert mended.reached().intersection(exits if piece in exits else [piece]), rows
            followed += 1
    assert followed >= 3
