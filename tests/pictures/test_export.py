"""`mapkit export` to pictures."""

import math
import random
import struct
import zlib
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from mapkit.core.art import Joins
from mapkit.core.grid import Rect
from mapkit.core.parts import samples_of
from mapkit.core.tiles import UNKNOWN_LOOK
from mapkit.games import BUILT_IN
from mapkit.render import sheet
from mapkit.render.painter import WALL_KEYS, Painter, as_array, cell_keys, split_key
from mapkit.render.pen import draw_sprite
from mapkit.render.picture import BoardPicture
from mapkit.render.skin import Skin
from mapkit.tasks.export import Exporter
from mapkit.tasks.load import Loader
from tests.support import games_with, good_level, level_of, table

ROOM = "1111111/1P0C001/10110E1/1111111"


def cell(path, row, column, size=32):
    pixels = np.asarray(Image.open(path).convert("RGB")).astype(int)
    return pixels[row * size : (row + 1) * size, column * size : (column + 1) * size]


def test_each_cell_shows_its_tile(cli, write):
    assert cli("export", write("maps/a.ber", ROOM)).status == 0
    assert Image.open("maps/a.png").size == (7 * 32, 4 * 32)
    skin = Skin(level_of(ROOM))
    for symbol, row, column in (("P", 1, 1), ("0", 1, 2), ("C", 1, 3), ("E", 2, 5)):
        assert (cell("maps/a.png", row, column) == np.asarray(skin.cell(ord(symbol), 32))).all()
    red, green, blue = cell("maps/a.png", 1, 3)[16, 15]
    assert red > green > blue + 50  # gold


@games_with(where=lambda game: game.thin_walls is None)
def test_small_tiles_are_flat_colours(cli, write, game):
    cli("export", write("map", samples_of(game).good.text), "--game", game.name, "--tile-size", 3)
    level, image = good_level(game), Image.open("map.png")
    for index, code in enumerate(level.grid.cells):
        row, column = divmod(index, level.grid.width)
        expected = ImageColor.getrgb(level.tiles.look(code).colour)
        assert image.getpixel((column * 3 + 1, row * 3 + 2)) == expected


@games_with("art")
@pytest.mark.parametrize("size", [8, 32, 128])
def test_tiles_differ_without_their_colour(game, size):
    level = good_level(game)
    greys = [np.asarray(Skin(level).cell(t.code, size).convert("L"), int) for t in level.tiles]
    for index, grey in enumerate(greys):
        assert all(np.abs(grey - other).max() > 25 for other in greys[:index])


def test_walls_join_their_neighbours(cli, write):
    cli("export", write("a.ber", "1111111/1P0C0E1/1011001/1000001/1111111"))
    west = cell("a.png", 2, 2)
    assert west[12, 31].sum() > west[12, 0].sum() + 60  # a dark rim on the open side alone
    assert (west[12, 31] == cell("a.png", 2, 3)[12, 0]).all()


def test_walls_join_where_the_filler_is_no_wall():
    level = good_level(BUILT_IN.named("cub3d"))
    keys = cell_keys(as_array(level.grid), level.grid.bounds, Skin(level), 32)
    joined = (keys >= WALL_KEYS).reshape(-1).nonzero()[0].tolist()
    assert joined == list(level.grid.find(level.tiles.wall.code))


def test_problems_are_marked_and_the_unreachable_is_shaded(cli, write):
    path = write("a.ber", "11111111/1PE10C01/11111111")
    cli("export", path, "-o", "plain.png")
    assert cli("export", path, "--problems").status == 0
    assert tuple(cell("a.png", 1, 5)[1, 16]) == (255, 43, 43)
    assert cell("a.png", 1, 4).mean() < cell("plain.png", 1, 4).mean() - 40
    assert (cell("a.png", 1, 1) == cell("plain.png", 1, 1)).all()


def test_an_unknown_tile_is_drawn_as_such(cli, write):
    cli("export", write("a.ber", "111111/1PCEX1/111111"))
    assert tuple(cell("a.png", 1, 4)[16, 7]) == ImageColor.getrgb(UNKNOWN_LOOK.colour)


def test_grid_lines_and_coordinates(cli, write):
    path = write("a.ber", ROOM)
    cli("export", path, "-o", "plain.png")
    cli("export", path, "-o", "grid.png", "--grid")
    cli("export", path, "-o", "ruled.png", "--coordinates")
    assert cell("grid.png", 1, 2)[-1].sum() < cell("plain.png", 1, 2)[-1].sum()
    plain, ruled = np.asarray(Image.open("plain.png")), np.asarray(Image.open("ruled.png"))
    assert (ruled[-plain.shape[0] :, -plain.shape[1] :] == plain).all()
    assert ruled[: -plain.shape[0]].min() < 100


def test_several_maps_go_to_a_folder_or_a_sheet(cli, write):
    maps = [write("m/a/x.ber", ROOM), write("m/b/x.ber", ROOM), write("m/b/x.2048", "2 . . .")]
    assert cli("export", *maps, "gone.ber", "-o", "out").status == 2
    written = sorted(path.name for path in Path("out").rglob("*.png"))
    assert written == ["x.2048.png", "x.ber.png", "x.png"]
    assert "3 maps" in cli("export", "m", "-o", "sheet.png").out
    assert Image.open("sheet.png").width > 7 * 32
    assert cli("export", "m", "-o", "one.tmx").status == 2


def test_a_sheet_shows_each_map_whole_with_its_marks_and_rulers(cli, write):
    flags = ("--problems", "--coordinates", "--grid", "--tile-size", 32)
    maps = [write("a.ber", ROOM), write("b.ber", "11111111/1PE10C01/11111111")]
    maps += [write("c.2048", "2 . . ./" * 4), write("d.ber", "1" * 40)]
    cli("export", *maps, "-o", "sheet.png", *flags)
    on_sheet = Image.open("sheet.png").tobytes()
    for path in maps:
        cli("export", path, "-o", "one.png", *flags)
        assert all(row.tobytes() in on_sheet for row in np.asarray(Image.open("one.png")))


def test_tiles_shrink_to_keep_a_sheet_usable(cli, write, monkeypatch):
    monkeypatch.setattr(sheet, "USABLE_PIXELS", 400_000)
    maps = [write(f"{number}.ber", ROOM) for number in range(20)]
    assert cli("export", *maps, "-o", "sheet.png").status == 0
    assert 200_000 < math.prod(Image.open("sheet.png").size) <= 400_000
    assert cli("export", *maps, "-o", "sheet.png", "--tile-size", 32).status == 0
    assert math.prod(Image.open("sheet.png").size) > 20 * 28 * 32**2


def test_a_sheet_past_the_limit_is_refused_before_the_other_maps_are_read(cli, write):
    maps = [write(f"{number}.ber", "/".join(["1" * 20] * 20)) for number in range(2)]
    result = cli("export", *maps, "gone.ber", "-o", "sheet.png", "--tile-size", 512)
    assert (result.status, Path("sheet.png").exists()) == (2, False)
    assert "150 million pixels; use a smaller tile size, or export to a folder" in result.err
    assert "gone.ber" not in result.err + result.out


def test_the_blank_parts_of_a_sheet_count_toward_its_limit(cli, write):
    wide, tall = write("a.ber", "1" * 20_000), write("b.ber", "1/" * 20_000)
    result = cli("export", wide, tall, "-o", "sheet.png")
    assert (result.status, "pixels; export to a folder" in result.err) == (2, True)


def test_a_huge_map_stays_usable_and_a_huge_image_is_refused(cli, write):
    path = write("a.ber", "/".join(["1" * 2000] * 600))
    cli("export", path)
    assert Image.open("a.png").size == (4000, 1200)
    result = cli("export", path, "--tile-size", 32, "-o", "big.png")
    assert (result.status, Path("big.png").exists()) == (2, False)
    assert "150 million pixels; use a tile size of 11 or less" in result.err


def test_a_palette_image_stays_close_to_the_full_colour_one(cli, write):
    chance = random.Random(1)
    rows = "/".join("".join(chance.choices("10CEP", k=70)) for _ in range(70))
    cli("export", write("a.ber", rows))
    assert Image.open("a.png").mode == "P"
    level = level_of(rows)
    for symbol in b"0CEP":
        drawn = cell("a.png", *divmod(level.grid.cells.find(symbol), 70))
        assert np.abs(drawn - np.asarray(Skin(level).cell(symbol, 32))).max() <= 16


def test_a_png_written_in_bands_is_whole_and_equals_the_picture(cli, write):
    chance = random.Random(2)
    rows = "/".join("".join(chance.choices("10C", k=301)) for _ in range(251))
    cli("export", write("a.ber", rows), "--tile-size", 9)
    Image.open("a.png").verify()
    data, at, compressed = Path("a.png").read_bytes(), 8, b""
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        compressed += data[at + 8 : at + 8 + length] * (kind == b"IDAT")
        at += length + 12
    assert len(zlib.decompress(compressed)) == (301 * 9 + 1) * 251 * 9  # it checks the Adler-32
    level = level_of(rows)
    expected = BoardPicture(level.grid, Painter(Skin(level), 9)).image()
    assert Image.open("a.png").convert("RGB").tobytes() == expected.convert("RGB").tobytes()


@pytest.mark.parametrize("name", ["so_long", "copa"])
@pytest.mark.parametrize("size", [9, 32])
def test_a_wall_made_of_quarters_equals_one_drawn_whole(name, size):
    skin = Skin(good_level(BUILT_IN.named(name)))
    around = np.random.default_rng(0).choice([0, skin.tiles.wall.code], (60, 60)).astype(np.uint8)
    keys = set(cell_keys(around, Rect(0, 0, 60, 60), skin, size).flat) - {0}
    assert len(keys) == 47
    for _, joins in (split_key(int(key), skin) for key in keys):
        whole = draw_sprite(partial(skin.art.wall, joins=Joins(joins)), size)
        assert skin.sprite(skin.tiles.wall.look, size, joins).tobytes() == whole.tobytes()


def test_map_files_are_replaced_only_by_force(cli, write):
    path, other = write("a.ber", ROOM), write("b.ber", "keep")
    assert (cli("export", path, "-o", other).status, other.read_text()) == (2, "keep")
    assert cli("export", path, "-o", other, "--force").status == 0
    assert other.read_text() == path.read_text()


def test_every_real_map_exports(corpus):
    loader, exporter = Loader("so_long"), Exporter(tile_size=8, problems=True)
    for row in table(corpus / "so_long.tsv"):
        loaded = loader.load(str(corpus / "so_long" / row["file"]))
        grid = loaded.level.grid
        exporter.export(loaded, "map.png")
        with Image.open("map.png") as image:
            assert image.size == (8 * max(1, grid.width), 8 * max(1, grid.height))
