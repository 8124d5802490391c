"""The XPM reader, and the user's own sprites."""

import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.render.own_sprites import guess_files, read_sprite
from mapkit.render.xpm import read_xpm
from tests.support import level_of, table

ROOM = "11111/1PCE1/11111"


def one_pixel(colour):
    return f'"1 1 1 1", ". {colour}", "."'.encode()


@pytest.mark.parametrize(
    ("colour", "rgba"),
    [
        ("c None", (0, 0, 0, 0)),
        ("c black", (0, 0, 0, 255)),
        ("c #f80", (255, 136, 0, 255)),
        ("c #12AB34", (0x12, 0xAB, 0x34, 255)),
        ("c #1200AB003400", (0x12, 0xAB, 0x34, 255)),
        ("c green", (0, 255, 0, 255)),
        ("c Grey50", (127, 127, 127, 255)),
        ("s sky c light sky blue m white", (135, 206, 250, 255)),
        ("c DarkOrange3", (205, 102, 0, 255)),
    ],
)
def test_colours(colour, rgba):
    assert read_xpm(one_pixel(colour)).getpixel((0, 0)) == rgba


def test_comments_crlf_and_two_characters_a_pixel():
    text = '/* a "quote" */\r\n"2 1 2 2 0 0", // "b"\r\n"/* c red",\r\n"\\  c None",\r\n"/*\\ "};'
    assert read_xpm(text.encode()).tobytes() == bytes([255, 0, 0, 255, 0, 0, 0, 0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'"1 1 1", ". c red", "."', "four numbers"),
        (b'"1 2 1 1", ". c red", "."', "cut off"),
        (b'"3 1 1 1", ". c red", "."', "row 1 has 1 pixels"),
        (b'"99999999 99999999 1 1"', "4096x4096"),
        (b"", "not an XPM"),
        (b"\x89PNG\r\n\x1a\nxx", "damaged"),
    ],
)
def test_errors_name_the_file_and_the_cause(write, content, cause):
    with pytest.raises(MapkitError, match=rf"wall\.xpm: .*{cause}"):
        read_sprite(str(write("wall.xpm", content)))


@given(st.integers(0, 50), st.binary(max_size=3))
def test_a_damaged_xpm_is_read_or_refused(at, noise):
    good = b'"2 2 2 1", ". c #102030", "x c None", ".x", "x."'
    try:
        assert read_xpm(good[:at] + noise + good[at + 1 :]).mode == "RGBA"
    except MapkitError as error:
        assert str(error).isprintable()  # noqa: PT017


def test_real_sprites(corpus):
    rows = table(corpus / "xpm.tsv")
    assert len(rows) == 107
    for row in rows:
        image = read_sprite(str(corpus / "xpm" / row["file"]))
        assert image.size == (int(row["width"]), int(row["height"])), row["file"]
        assert hashlib.sha256(image.tobytes()).hexdigest() == row["rgba_sha256"], row["file"]


@pytest.mark.parametrize(
    ("names", "decoys"),
    [
        (["rock", "ground", "key", "portal", "idle"], ["logo"]),
        (["1", "0", "c", "e", "p"], ["2"]),
        (
            ["walls/wall", "space", "c0", "exit", "pacman/open_right"],
            ["walls/black", *(f"font/{digit}" for digit in range(10)), "box/c", "pacman/dying/a"],
        ),
        (["tree", "sand", "gem", "gate", "hero"], [f"walk/{frame}" for frame in range(20)]),
        (
            ["Wall", "floor", "items/coin_0", "exit-closed", "player/front"],
            ["wall_corner", "items/coin_1", "exit-open", "player/back", "player_on_exit"],
        ),
    ],
)
def test_guessing(names, decoys):
    chosen = guess_files(level_of(ROOM), [f"{name}.xpm" for name in names + decoys])
    sprites = ("wall", "floor", "coin", "door", "player")
    assert [chosen[sprite].removesuffix(".xpm") for sprite in sprites] == names


def test_own_sprites_are_sharp_lie_over_the_floor_and_can_be_overridden(cli, write):
    write("art/floor.xpm", one_pixel("c #00ff00"))
    write("art/coin.xpm", b'"2 2 2 1", "k c black", "  c None", "k ", " k"')
    Image.new("RGB", (4, 4), "blue").save("art/odd.png")
    write("mapkit.toml", '[so_long]/sprites = "art"')
    result = cli("export", write("a.ber", ROOM), "--tile-size", 10, "--sprite", "wall=odd.png")
    assert "wall: odd.png, floor: floor.xpm, collectible: coin.xpm, exit: built in" in result.err
    image = Image.open("a.png")
    assert image.getpixel((0, 0)) == (0, 0, 255)
    assert sorted(image.crop((20, 10, 30, 20)).getcolors()) == [(50, (0, 0, 0)), (50, (0, 255, 0))]
