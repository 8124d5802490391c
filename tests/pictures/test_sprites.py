"""The sprite readers, and the user's own sprites."""

import hashlib
import os
import struct
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.formats.images.sprite_files import read_sprite
from mapkit.formats.images.xpm import read_xpm, read_xpm42
from mapkit.games.cub3d.texture_files import read_texture
from mapkit.render.own_sprites import guess_files, load_skin
from tests.support import level_of, table

ROOM = "11111/1PCE1/11111"


def one_pixel(colour):
    return f'"1 1 1 1", ". {colour}", "."'.encode()


@pytest.mark.parametrize(
    ("colour", "rgba"),
    [
        ("c None", (0, 0, 0, 0)),
        ("c black", (0, 0, 0, 255)),
        ("c #f80", (0, 0x0F, 0x80, 255)),
        ("c #", (0, 0, 0, 255)),
        ("c #8012AB34", (0x12, 0xAB, 0x34, 255)),
        ("c #FF000000", (0, 0, 0, 0)),
        ("c #FFFFFFFFFFFF", (0, 0, 0, 0)),
        ("c #8000000000123456", (0, 0, 0, 0)),
        ("c #12AB34", (0x12, 0xAB, 0x34, 255)),
        ("c #1200AB003456", (0, 0x34, 0x56, 255)),
        ("c green", (0, 255, 0, 255)),
        ("c Grey50", (127, 127, 127, 255)),
        ("s sky c light sky blue m white", (135, 206, 250, 255)),
        ("c dark slate blue", (0x2F, 0x4F, 0x4F, 255)),
        ("c DarkSlateBlue", (0x48, 0x3D, 0x8B, 255)),
        ("c red m white", (255, 0, 0, 255)),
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
        (b"!XPM42", "four numbers"),
        (b"!XPM42\n1 1 1 1\n. #000000FF\n.", "c for colour"),
        (b"!XPM42\n1 2 1 1 c\n. #000000FF\n.", "cut off"),
        (b"!XPM42\n2 1 1 1 c\n. #000000FF\n.", "row 1 has 1 pixels"),
        (b"!XPM42\n1 1 1 1 c\n. c red\n.", "#RRGGBBAA"),
        (b"", "not an XPM"),
        (b"\x89PNG\r\n\x1a\nxx", "damaged"),
    ],
)
def test_errors_name_the_file_and_the_cause(write, content, cause):
    with pytest.raises(MapkitError, match=rf"wall\.xpm: .*{cause}"):
        read_sprite(str(write("wall.xpm", content)))


@pytest.mark.parametrize(
    ("read", "good"),
    [
        (read_xpm, b'"2 2 2 1", ". c #102030", "x c None", ".x", "x."'),
        (read_xpm42, b"!XPM42\n2 2 2 1 m\n. #102030FF\nx #00000000\n.x\nx.\n"),
    ],
)
@given(at=st.integers(0, 50), noise=st.binary(max_size=3))
def test_a_damaged_sprite_is_read_or_refused(read, good, at, noise):
    try:
        assert read(good[:at] + noise + good[at + 1 :]).mode == "RGBA"
    except MapkitError as error:
        assert str(error).isprintable()  # noqa: PT017


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mode", "pixels"),
    [("c", "ff000080 0a141eff 11223300 00000000"), ("m", "4c4c4c80 101010ff 1d1d1d00 00000000")],
)
def test_xpm42(write, newline, mode, pixels):
    lines = [
        "!XPM42",
        f"2 2 3 2 {mode}",
        '"# #FF000080',
        "   #0a141eff",
        "ab #112233",
        '"#  ',
        "ab??",
    ]
    image = read_sprite(str(write("wall.xpm42", newline.join(lines).encode())))
    assert (image.size, image.tobytes()) == ((2, 2), bytes.fromhex(pixels))


def png(depth, colour_type, width, row, clear):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBB3x", width, 1, depth, colour_type))
        + (chunk(b"tRNS", bytes.fromhex(clear)) if clear else b"")
        + chunk(b"IDAT", zlib.compress(bytes.fromhex("00" + row)))
        + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "clear", "pixels"),
    [
        (16, 0, "4000 00ff", "", "404040ff 000000ff"),
        (16, 0, "4000 4001", "4001", "404040ff 40404000"),
        (16, 4, "4000ffff 80008000", "", "404040ff 80808080"),
        (16, 2, "100020003000 400050006000", "400050006000", "102030ff 40506000"),
        (8, 0, "40 01", "0001", "404040ff 01010100"),
        (4, 0, "4f", "000f", "444444ff ffffff00"),
        (2, 0, "60", "0002", "555555ff aaaaaa00"),
        (1, 0, "40", "0001", "000000ff ffffff00"),
    ],
)
def test_pngs_of_every_depth(write, depth, colour_type, row, clear, pixels):
    path = write("wall.png", png(depth, colour_type, 2, row, clear))
    assert read_sprite(str(path)).tobytes() == bytes.fromhex(pixels)


def test_a_pipe_is_passed_over_in_the_folder_and_refused_by_name(cli, write):
    write("art/rock.xpm42", b"!XPM42\n1 1 1 1 c\n. #0000FFFF\n.\n")
    os.mkfifo("art/wall.xpm")
    export = ("export", write("a.ber", ROOM), "--sprites", "art")
    assert "wall: rock.xpm42" in cli(*export).err
    assert Image.open("a.png").getpixel((0, 0)) == (0, 0, 255)
    result = cli(*export, "--sprite", "wall=wall.xpm")
    assert result.status == 2
    assert "wall.xpm: this is a pipe" in result.err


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
        (["mur", "land", "Moneda", "sortie", "P_l"], ["e_front", "enemy_down", "old/wall"]),
        (["wall1", "tile1", "collectable", "exit", "p_front"], ["e_front", "portal/p1", "win"]),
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


def test_black_can_be_transparent_in_all_but_the_floor(write):
    write("art/floor.xpm", one_pixel("c black"))
    write("art/coin.xpm", b'"2 1 2 1", "k c black", "r c #010000", "kr"')
    for transparent in (False, True):
        own = load_skin(level_of(ROOM), "art", {}, transparent).skin.own
        alphas = [*own["coin"].getchannel("A").tobytes(), own["floor"].getpixel((0, 0))[3]]
        assert alphas == [0 if transparent else 255, 255, 255]


def test_a_guessed_file_that_cannot_be_read_gives_way_but_a_named_one_is_an_error(cli, write):
    write("art/floor.xpm", one_pixel("c #00ff00"))
    for name in ("wall", "exit_open"):
        write(f"art/{name}.xpm", b"")
    result = cli("export", write("a.ber", ROOM), "--sprites", "art")
    assert result.status == 0
    assert "suits a tile: art/wall.xpm: " in result.err
    assert "wall: built in, floor: floor.xpm" in result.err
    named = cli("export", "a.ber", "--force", "--sprites", "art", "--sprite", "wall=wall.xpm")
    assert (named.status, "wall.xpm" in named.err) == (2, True)


def test_a_chosen_file_is_guessed_for_no_other_tile_and_brings_its_variant():
    names = ["grass.xpm", "a/door_open.xpm", "b/door.xpm", "b/door_opened.xpm"]
    chosen = guess_files(level_of(ROOM), names, {"wall": "grass.xpm", "door": "b/door.xpm"})
    assert chosen == {"wall": "grass.xpm", "door": "b/door.xpm", "door-open": "b/door_opened.xpm"}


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


FORMATS = ["jpg", "bmp", "gif", "webp", "tga", "tiff", "pcx", "ppm", "ico"]


@pytest.mark.parametrize("ending", FORMATS)
def test_any_format_of_pillow_s_is_found_in_a_folder_and_drawn(cli, write, ending):
    Image.new("RGB", (16, 16), (200, 40, 40)).save(f"wall.{ending}")
    path = write("a.ber", "11111/1PCE1/11111")
    assert f"wall: wall.{ending}" in cli("export", path, "--sprites", ".").err
    assert Image.open("a.png").convert("RGB").getpixel((5, 5)) == pytest.approx(
        (200, 40, 40), abs=4
    )


@pytest.mark.parametrize("ending", FORMATS)
def test_a_cut_off_or_oversized_image_of_any_format_gets_a_message(write, ending):
    Image.effect_noise((64, 64), 90).convert("RGB").save(f"whole.{ending}")
    data = Path(f"whole.{ending}").read_bytes()
    for length in (0, 3, 20, len(data) // 2):
        with pytest.raises(MapkitError, match=r"damaged|empty") as error:
            read_sprite(str(write(f"cut.{ending}", data[:length])))
        assert "XPM" not in str(error.value)
    if ending != "ico":  # an icon has at most 256 pixels a side
        Image.new("RGB", (4097, 1)).save(f"wide.{ending}")
        with pytest.raises(MapkitError, match="at most 4096x4096"):
            read_sprite(f"wide.{ending}")


def test_postscript_is_never_run():
    Image.new("RGB", (4, 4)).save("wall.eps")
    with pytest.raises(MapkitError, match="unknown format"):
        read_sprite("wall.eps")


def test_a_png_is_guessed_before_a_jpeg_of_its_name(cli, write):
    for ending in ("jpg", "png"):
        Image.new("RGB", (4, 4)).save(f"wall.{ending}")
    assert "wall.png" in cli("export", write("a.ber", "11111/1PCE1/11111"), "--sprites", ".").err


def test_a_jpeg_is_no_texture_whatever_its_name():
    Image.new("RGB", (4, 4)).save("north.xpm", "JPEG")
    assert read_sprite("north.xpm").size == (4, 4)
    with pytest.raises(MapkitError, match="JPEG, which neither MiniLibX nor MLX42 reads"):
        read_texture("north.xpm")
