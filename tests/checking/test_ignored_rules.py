"""An ignored rule costs nothing, unless a rule that is wanted depends on it."""

from dataclasses import replace

import pytest

from mapkit.check.checker import blockers, check
from mapkit.core.parts import rules_of, samples_of
from mapkit.formats.level_io import read_level
from mapkit.games import BUILT_IN
from tests.support import level_of


def watched(level):
    """The level under a game that notes each rule that is run, and those notes."""
    ran, book = [], rules_of(level.game)

    def noting(rule):
        return replace(rule, check=lambda level: ran.append(rule.name) or rule.check(level))

    book = book._replace(rules=[noting(rule) for rule in book.rules])
    return replace(level, game=replace(level.game, rules=lambda: book)), ran


@pytest.mark.parametrize("name", ["sokoban", "copa", "labirinto"])
def test_an_ignored_unwinnable_does_not_search(name):
    game = BUILT_IN.named(name)
    sample = samples_of(game).bad["unwinnable"]
    level, ran = watched(read_level(sample.text.encode(), game, game.configure(sample.options)))
    assert check(level, ["unwinnable"]) == blockers(level) == []
    assert "unwinnable" not in ran
    assert [fault.rule.name for fault in check(level)] == ["unwinnable"]


def test_an_ignored_error_still_keeps_a_broken_level_from_being_searched():
    level, ran = watched(level_of("######/#@$..#/######", "sokoban"))
    assert check(level, ["goal-count"]) == []
    assert "goal-count" in ran
    assert "unwinnable" not in ran


def test_an_ignored_error_is_not_run_if_nothing_depends_on_it():
    level, ran = watched(level_of("111111/1P1CE1/111111", "so_long"))
    assert check(level, ["unreachable"]) == []
    assert "unreachable" not in ran


def test_an_ignored_rule_that_halts_still_halts():
    assert check(level_of("11111/1PCE1", "so_long"), ["too-small"]) == []
