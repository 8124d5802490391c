"""A declared game's `sheet`, in everything that draws."""

from pathlib import Path

import pytest
from PIL import Image

import mapkit

SHEET = 'sheet = { image = "art/tiles.png", size = 8 }'
TILES = """
"0" = { name = "grass", is = "floor" }
"4" = { name = "grass", is = "floor" }
"5" = { name = "wall", is = "solid" }
"@" = { name = "hero", is = "player", sprite = 2 }
"""


def colour(square):
    return 10 + square, 20, 30


def game(sheet=SHEET, tiles="", spacing=0, rows="045@"):
    """Write a game whose sheet has 3 by 2 squares and a strip left over, and one map of it."""
    Path("game/art").mkdir(parents=True)
    step = 8 + spacing
    image = Image.new("RGB", (3 * step - spacing + 5, 2 * step - spacing), "white")
    for square in range(6):
        left, top = square % 3 * step, square // 3 * step
        image.paste(colour(square), (left, top, left + 8, top + 8))
    image.save("game/art/tiles.png")
    table = f'[games.own]\nextension = ".own"\n{sheet}\n[games.own.tiles]{TILES}{tiles}\n'
    Path("game/mapkit.toml").write_text(table)
    Path("game/a.own").write_text(rows + "\n")
    return "game/a.own"


def cells(path="a.png"):
    """The colour of each cell of a picture one cell tall, or None where it has several."""
    image = Image.open(path).convert("RGB")
    side = image.height
    found = (image.crop((x, 0, x + side, side)).getcolors(1) for x in range(0, image.width, side))
    return [colours and colours[0][1] for colours in found]


@pytest.mark.parametrize("spacing", [0, 1])
def test_a_tile_takes_its_sprite_s_square_or_that_of_its_own_number(cli, spacing):
    path = game(SHEET.replace("8", f"8, spacing = {spacing}"), spacing=spacing)
    done = cli("export", path, "-o", "a.png")
    assert done.status == 0
    assert "Sprites" not in done.err
    assert cells() == [*map(colour, (0, 4, 5, 2))]


def test_in_small_cells_the_ground_keeps_its_square_s_colour(cli):
    assert cli("export", game(), "-o", "a.png", "--tile-size", "2").status == 0
    assert cells()[:3] == [*map(colour, (0, 4, 5))]


def test_the_api_and_a_tiled_export_use_the_sheet(cli):
    path = game()
    mapkit.export(mapkit.load(path), "a.png")
    assert cells() == [*map(colour, (0, 4, 5, 2))]
    assert cli("export", path, "-o", "a.tmx").status == 0
    assert sorted(cells("a.tmx.tiles.png")) == [*map(colour, (0, 2, 4, 5))]


def test_a_named_file_and_false_win_over_a_square_and_a_square_over_a_guess(cli):
    tiles = '1 = { is = "floor", sprite = "art/one.png" }\n3 = { is = "deadly", sprite = false }'
    path = game(tiles=tiles, rows="135@")
    for name in ("one", "wall", "other"):
        Image.new("RGB", (8, 8), "red").save(f"game/art/{name}.png")
    done = cli("export", path, "-o", "a.png", "--sprites=game/art", "--sprite=hero=other.png")
    assert "wall: square 5" in done.err
    assert cells() == [(255, 0, 0), None, colour(5), (255, 0, 0)]


def test_a_number_past_the_sheet_is_drawn_built_in_with_a_notice(cli):
    done = cli("export", game(tiles='6 = { is = "deadly" }', rows="06@"), "-o", "a.png")
    assert "has the squares 0 to 5, so built-in pictures stand in for 6" in done.err
    assert cells() == [colour(0), None, colour(2)]


@pytest.mark.parametrize(
    ("sheet", "tiles", "error"),
    [
        ("", "", "'@': 'sprite': a number is a square of the game's 'sheet', but it has none"),
        ('sheet = "a.png"', "", "'sheet': it must be a table"),
        ('sheet = { image = "a.png" }', "", "'sheet': 'size' must be given"),
        (SHEET.replace("8", "0"), "", "'size': it must be a whole number from 1"),
        (SHEET.replace("size", "sise"), "", "did you mean 'size'"),
        (SHEET.replace("8", "17"), "", "it is 29x16 pixels, too small for a square of 17"),
        (SHEET.replace("tiles", "gone"), "", "gone.png"),
        (SHEET, 'x = { is = "deadly", sprite = 6 }', "0 to 5, but deadly 'x' has sprite = 6"),
        (SHEET, 'x = { is = "deadly", sprite = -1 }', "a whole number from 0"),
        (SHEET, 'x = { is = "deadly", sprite = true }', "the number of a square, or false"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_drawn(cli, sheet, tiles, error):
    done = cli("export", game(sheet, tiles), "-o", "a.png")
    assert done.status == 2
    assert error in " ".join(done.err.split())
    assert not Path("a.png").exists()
