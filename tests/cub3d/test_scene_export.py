"""Scenes as pictures, and to and from other formats."""

from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.games.cub3d.engine import ENGINE
from mapkit.games.cub3d.tiles import OUTSIDE
from tests.cub3d.scenes import changed, level, text
from tests.support import EXAMPLES

SO_LONG = "1111111/1P0C0C1/10110E1/1111111/"


@pytest.fixture
def scene(write):
    return write("a.cub", text(" 111/11N1/1001/1111").encode())


def test_the_plan_shows_the_outside(cli, scene):
    assert cli("export", scene, "--tile-size", 4).status == 0
    plan = Image.open("a.png").convert("RGB")
    assert plan.size == (16, 16)
    assert "#" + bytes(plan.getpixel((1, 1))).hex() == OUTSIDE.look.colour


@pytest.mark.parametrize(("flags", "size"), [([], (800, 500)), (["--size", "64x48"], (64, 48))])
def test_the_view_is_that_from_the_start(cli, scene, flags, size):
    result = cli("export", scene, "--view", *flags)
    assert result.status == 0
    assert "No image was found for NO, SO, WE and EA" in result.err
    expected = ENGINE.picture(ENGINE.start(level(scene.read_text()), 0), size, instruments=False)
    assert Image.open("a.png").tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.cub --size 9x9", "--view"),
        ("a.cub --view --size big", "800x500"),
        ("a.cub --view --size 9x99999", "at most 4096"),
        ("a.cub --view --grid", "--grid is for the plan"),
        ("a.cub --view -o out.tmx", "a view is a picture"),
        ("a.cub nobody.cub --view -o out.png", "name a folder"),
        ("nobody.cub --view -o out.png", "no start"),
        ("a.ber --view -o out.png", "leave out --view"),
        ("a.cub -o out.ber", "must end in"),
        ("nobody.ber -o out.cub", "no player"),
        ("a.2048 -o out.cub", "no cells that are walls"),
        ("a.ber -o a.cub", "--force"),
    ],
)
def test_what_cannot_be_done_is_refused(cli, write, scene, arguments, cause):
    write("nobody.cub", changed("0N0", "000").encode())
    write("a.ber", SO_LONG)
    write("nobody.ber", SO_LONG.replace("P", "0"))
    write("a.2048", "2 . . ./. . . ./. . . ./. . . 2")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("export", *arguments.split())
    assert result.status == 2
    assert cause in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_so_long_map_becomes_a_scene_and_all_that_is_lost_is_said(cli, write):
    result = cli("export", write("a.ber", "Level one/" + SO_LONG), "-o", "a.cub")
    assert result.status == 0
    assert mapkit.load("a.cub").rows == ("1111111", "1E00001", "1011001", "1111111")
    assert mapkit.validate("a.cub").findings == ()
    for lost in ("2 of collectible 'C' became floor", "1 of exit 'E'", "'Level one'", "defaults"):
        assert lost in result.err


def test_collectibles_stay_as_objects_if_those_have_a_letter(cli, write):
    assert cli("export", write("a.ber", SO_LONG), "-o", "a.cub", "--set", "objects=2").status == 0
    assert mapkit.load("a.cub").rows[1] == "1E02021"


def test_the_floor_around_a_ragged_level_becomes_outside(cli, write):
    write("a.xsb", b"  ####\n###  #\n#@$ .#\n#  ###\n####\n")
    assert "became outside" in cli("export", "a.xsb", "-o", "a.cub").err
    assert Path("a.cub").read_text().endswith("\n\n  1111\n111001\n1E0001\n100111\n1111\n")


def test_every_example_with_walls_and_a_player_becomes_a_valid_scene():
    maps = [
        *EXAMPLES.glob("so_long/*.ber"),
        *EXAMPLES.glob("*/*.xsb"),
        EXAMPLES / "broken/open-border.ber",
    ]
    for path in maps:
        mapkit.export(path, "out.cub", force=True)
        assert mapkit.validate("out.cub").findings == (), path


def test_tiled_keeps_the_map_and_the_loss_of_the_header_is_said(cli, scene):
    there, back = cli("export", scene, "-o", "a.tmx"), cli("export", "a.tmx", "-o", "b.cub")
    assert "keeps only the tiles, and not 'NO n.xpm'" in there.err
    assert "'C 4,5,6'" in there.err
    assert "a default one was written" in back.err
    assert mapkit.load("b.cub").rows == mapkit.load(scene).rows
    assert mapkit.validate("b.cub").valid


@pytest.mark.parametrize(
    ("old", "new", "is_marked"), [("1,2,3", "1,2", False), ("10N01", "10N01 // hall", True)]
)
def test_only_a_fault_within_the_map_marks_a_cell(cli, write, old, new, is_marked):
    cli("export", write("good.cub", text().encode()), "--problems")
    cli("export", write("bad.cub", changed(old, new).encode()), "--problems")
    assert (Image.open("bad.png").tobytes() != Image.open("good.png").tobytes()) == is_marked


def test_a_damaged_texture_is_told_from_an_absent_one(cli, scene, write):
    write("n.xpm", b"")
    said = cli("export", scene, "--view").err
    assert "found for SO, WE and EA, and the image for NO cannot be read" in said
