"""What cub3D adds to the editor."""

from pathlib import Path

import pytest
from PIL import Image

from mapkit.check.checker import check
from mapkit.core.errors import MapkitError
from mapkit.formats.level_io import level_bytes
from mapkit.games.cub3d.editing import EDITING
from tests.cub3d.scenes import HEADER, changed, level, text

TURN, WALL_IN = EDITING.actions


def saved(scene):
    return level_bytes(scene).decode()


def test_the_fields_show_the_header():
    Image.new("RGB", (1, 1)).save("n.xpm", "PNG")
    scene = level(changed("C 4,5,6", "C 4,5\nDO d.png\nFOG 3"), elements="DO,FOG")
    assert [(f.key, f.kind, f.value, f.file) for f in EDITING.fields(scene)] == [
        ("NO", "image", "n.xpm", "n.xpm"),
        ("SO", "image", "s.xpm", None),
        ("WE", "image", "w.xpm", None),
        ("EA", "image", "e.xpm", None),
        ("F", "colour", "#010203", None),
        ("C", "colour", "4,5", None),
        ("DO", "image", "d.png", None),
        ("FOG", "text", "3", None),
    ]


def test_a_field_changes_its_own_line_and_only_if_its_value_does():
    typed = changed("F 1,2,3", "  F   01, 2,3 ")
    scene = level(typed)
    assert saved(EDITING.with_field(scene, "F", "#010203")) == typed
    assert saved(EDITING.with_field(scene, "F", "#ff0010")) == typed.replace("01, 2,3", "255,0,16")
    for value in ("#12", "1,2,3\n111"):
        with pytest.raises(MapkitError):
            EDITING.with_field(scene, "F", value)


def test_a_chosen_image_is_written_from_the_root_of_the_project(write):
    Path("repo/.git").mkdir(parents=True)
    inside, outside = write("repo/art/a.xpm", ""), Path.cwd().parent / "b.xpm"
    scene = level(text(), "repo/maps/a.cub")
    for file, path in ((inside.absolute(), "./art/a.xpm"), (outside, str(outside))):
        assert saved(EDITING.with_field(scene, "NO", str(file))) == changed("n.xpm", path)


def test_the_start_turns_clockwise():
    scene = level(text())
    for letter in "ESWN":
        scene = TURN.apply(scene)
        assert saved(scene) == changed("0N0", f"0{letter}0")


@pytest.mark.parametrize(
    ("rows", "walled"),
    [
        ("1/  0/ 0N/1", "1111/1101/10N1/1111"),
        ("0N", "1111/10N1/1111"),
        ("111  /1N1/1110", "111  /1N111/11101/  111"),
    ],
)
def test_all_floor_is_walled_in(rows, walled):
    scene = WALL_IN.apply(level(text(rows)))
    assert saved(scene) == text(walled)
    assert check(scene) == []


def test_the_preview_looks_from_the_cursor_or_else_the_start():
    scene = level(text("111/101/101/1N1/111"))
    start, nearer, in_wall = (EDITING.preview(scene, cell, (80, 50)) for cell in (None, 4, 0))
    assert start == in_wall != nearer
    assert nearer == EDITING.preview(level(text("111/1N1/111")), None, (80, 50))
    assert EDITING.preview(level(HEADER), None, (80, 50)) is None
