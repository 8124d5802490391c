"""The search behind `unwinnable` stays short on levels with many boxes."""

import mapkit
from mapkit.search.puzzle.board import PuzzleBoard

WALL = "#" * 43
STORE = ["#" + " $" * 20 + " #", "#" + " ." * 20 + " #"]
AISLE = "#" + " " * 41 + "#"


def rules(write, rows):
    return [finding.rule for finding in mapkit.validate(write("a.xsb", "/".join(rows))).findings]


def test_a_player_who_is_stuck_among_many_boxes_is_still_found(write):
    cell = ["#@$$" + " " * 36 + "..#", "####" + " " * 38 + "#"]
    assert rules(write, [WALL, *cell, AISLE, *STORE, AISLE, WALL]) == ["unwinnable"]


def test_many_boxes_do_not_take_a_search_for_each(write, monkeypatch):
    searches, pushes = [], PuzzleBoard._pushes
    monkeypatch.setattr(
        PuzzleBoard, "_pushes", lambda *args, **kw: searches.append(1) or pushes(*args, **kw)
    )
    assert rules(write, [WALL, "#@" + AISLE[2:], *STORE, AISLE, WALL]) == []
    assert 0 < len(searches) < 10
