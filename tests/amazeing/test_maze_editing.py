"""The editor's tools, with no window."""

import pytest

from mapkit.check.checker import check
from mapkit.core.editing import Spot
from mapkit.core.grid import Rect
from mapkit.core.parts import editing_of
from mapkit.formats.level_io import as_saved, blank_level
from mapkit.games.amazeing import GAME
from mapkit.games.amazeing.thin_walls import THIN_WALLS
from tests.amazeing.mazes import GOOD, ROWS, text
from tests.support import level_of, text_of

EDITING = editing_of(GAME)
NORTH, EAST, SOUTH, WEST, MIDDLE = (0.5, 0.1), (0.9, 0.5), (0.5, 0.9), (0.1, 0.5), (0.5, 0.5)


def used(label, level, *spots):
    level = level_of(level, "amazeing") if isinstance(level, str) else level
    (tool,) = (tool for tool in EDITING.tools if tool.label == label)
    return EDITING.settled(tool.apply(level, [Spot(cell, *at) for cell, at in spots]))


def rules(level):
    return [fault.rule.name for fault in check(as_saved(level))]


@pytest.mark.parametrize("spot", [(10, EAST), (11, WEST)])
def test_a_click_toggles_both_sides_of_a_wall(spot):
    opened = used("Wall", GOOD, spot)
    assert text(opened) == text_of(GOOD.replace("C57E", "C556"))
    assert text(used("Wall", opened, spot)) == text_of(GOOD)


def test_the_path_follows_each_edit():
    level = used("Wall", used("Wall", GOOD, (10, EAST)), (7, SOUTH))
    assert text(level).endswith("\nEESWWSEEE\n")
    assert text(used("Wall", level, (0, SOUTH))).endswith("\nSSEEE\n")


def test_a_blocked_path_stays_and_is_reported():
    assert rules(used("Wall", GOOD, (1, EAST))) == ["unreachable", "wrong-path"]


def test_a_drag_along_a_line_spares_the_walls_that_cross_it():
    spots = [
        (cell, (across, 0.95)) for cell in (0, 1, 2) for across in (0.02, 0.25, 0.5, 0.75, 0.98)
    ]
    assert text(used("Wall", GOOD, *spots[2:])).startswith("9113\n846A\n")


def test_a_one_sided_wall_survives_a_save_until_it_is_edited():
    broken = GOOD.replace("C57E", "C55E")
    assert text(used("Wall", broken, (0, SOUTH))).startswith("9513\n856A\nC55E\n")
    for spot in ((10, EAST), (11, WEST)):
        assert text(used("Wall", broken, spot)) == text_of(GOOD)


def test_an_unknown_tile_survives_an_edit_elsewhere():
    assert "CZ7E" in text(used("Wall", GOOD.replace("C57E", "CZ7E"), (0, SOUTH)))


def test_solid_cells_are_walled_from_outside_too_and_spare_the_ends():
    filled = used("Solid", GOOD, (10, MIDDLE), (11, MIDDLE))
    assert text(filled) == text_of(GOOD.replace("C57E", "C7FE"))
    assert text(used("Solid", filled, (10, MIDDLE))).startswith("D513\n952A\nC546\n")


def test_the_ends_move_but_not_onto_each_other():
    assert text(used("Entry", GOOD, (0, MIDDLE), (3, MIDDLE))).endswith("\n\n3,0\n3,2\nSS\n")
    assert text(used("Exit", GOOD, (1, MIDDLE), (0, MIDDLE))).endswith("\n\n0,0\n1,0\nE\n")


def test_a_missing_footer_is_added():
    level = used("Entry", used("Exit", f"{ROWS}/", (11, MIDDLE)), (0, MIDDLE))
    assert text(level) == text_of(GOOD)
    halfway = as_saved(used("Exit", f"{ROWS}/", (11, MIDDLE)))
    assert text(used("Entry", halfway, (0, MIDDLE))) == text_of(GOOD)


@pytest.mark.parametrize(
    ("frame", "after"),
    [
        (Rect(0, 0, 2, 4), "D513/D56E//0,0/3,1/EEES/"),
        (Rect(0, -1, 3, 5), "95513/8156A/C457E//1,0/4,2/EEESS/"),
    ],
)
def test_a_resize_moves_the_border_and_the_ends(frame, after):
    resized = EDITING.settled(THIN_WALLS.resized(level_of(GOOD, "amazeing"), frame))
    assert text(resized) == text_of(after)
    assert rules(resized) == []


def test_a_new_maze_is_a_closed_room_that_can_take_the_42():
    level = EDITING.settled(EDITING.actions[0].apply(blank_level(GAME, GAME.configure(), (9, 7))))
    assert text(level).count("F") == 18
    assert rules(level) == ["open-area"]
