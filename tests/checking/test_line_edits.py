"""An edit to the grid changes no more of the text than it must."""

import pytest

from mapkit.core.parts import format_of
from mapkit.formats.level_io import level_bytes
from mapkit.formats.line_format import LineFormat
from tests.support import level_of, text_of


def saved(typed, rows, game="so_long"):
    level = level_of(typed, game)
    return level_bytes(level.edited(level_of(rows, game).grid)).decode()


@pytest.mark.parametrize(
    ("rows", "after"),
    [
        ("101/111/1C1/111", "Title/101/111 # a/1C1 # b/111 # c/"),
        ("111/101/1C1/111", "Title/111 # a/101/1C1 # b/111 # c/"),
        ("111/1C1/111/101", "Title/111 # a/1C1 # b/111 # c/101/"),
    ],
)
def test_a_new_row_leaves_each_note_with_its_own(rows, after):
    assert saved("Title/111 # a/1C1 # b/111 # c/", rows) == text_of(after)


def test_rows_painted_on_a_file_without_any_keep_its_text():
    assert saved("   ", "111/1C1/111").startswith("   \n111\n")


def test_spaces_after_a_ragged_row_stay():
    typed = "NO a/111111/1N01  /1111/"
    edited = typed.replace("1N01", "10N1")
    assert saved(typed, edited, "cub3d") == text_of(edited)


def test_other_spellings_of_a_tile_stay():
    typed = "######/#@-$.#/#_  _#/######/"
    edited = typed.replace("#_  _#", "#_# _#")
    assert saved(typed, edited, "sokoban") == text_of(edited)


def test_a_short_row_that_was_not_edited_stays_short():
    typed = "D513/956/C57E//0,0/3,2/EEESS/"
    edited = typed.replace("D513", "9513")
    assert saved(typed, edited, "amazeing") == text_of(edited)


def test_a_plain_line_format_keeps_the_cells_that_were_not_edited():
    level = level_of("111111/1p0cE1/111111/")
    line = LineFormat.retyped_row(format_of(level.game), level, level.source, 1, b"1P1CE1")
    assert line == "1p1cE1"
