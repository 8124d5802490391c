"""Where the objects and tiles of a Tiled map land, against where Tiled draws them."""

import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mapkit
from mapkit.formats.tiled import patches
from mapkit.formats.tiled.geometry import ANCHORS
from tests.pictures.tiled_programs import run_tiled

WIDTH, HEIGHT = 20, 16  # of a cell, in pixels
BLOCK, BLOCKS = 16, 9
"""A random map is BLOCKS x BLOCKS squares of BLOCK x BLOCK cells, with one coin in each."""

CLASSES = '<tile id="0" type="wall"/><tile id="1" type="collectible"/><tile id="2" type="exit"/>'


def tag(element, inside="", **attributes):
    given = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{element}{given}>{inside}</{element}>"


def tmx(inside, width, height, **more):
    size = {"width": width, "height": height, "tilewidth": WIDTH, "tileheight": HEIGHT}
    return tag("map", inside, orientation="orthogonal", **size, **more)


def layer(ids, width, **more):
    data = tag("data", ",".join(map(str, ids)), encoding="csv")
    return tag("layer", data, width=width, height=len(ids) // width, **more)


def write_coin_tileset(chance, number, alignment):
    """One red tile, cut from a sheet or as an image of its own."""
    width, height = chance.randint(12, WIDTH), chance.randint(12, HEIGHT)
    Image.new("RGB", (width, height), "red").save(f"sets/{number}.png")
    image = tag("image", source=f"{number}.png", width=width, height=height)
    offset = tag("tileoffset", x=chance.randint(-20, 20), y=chance.randint(-20, 20))
    if number % 2:
        inside, width, height = tag("tile", image, id=0, type="collectible"), 64, 64
    else:
        inside = image + tag("tile", id=0, type="collectible")
    size = {"tilewidth": width, "tileheight": height}
    text = tag("tileset", offset + inside, name=number, objectalignment=alignment, **size)
    Path(f"sets/{number}.tsx").write_text(text)


def random_traits(chance):
    traits = [
        {"width": chance.randint(10, 24), "height": chance.randint(10, 24)},
        {"rotation": chance.choice([0, 90, 180, -90, chance.uniform(0, 360)])},
        {"visible": chance.choice([0, 1, 1])},
    ]
    return {key: value for trait in traits if chance.random() < 0.5 for key, value in trait.items()}


def random_coin(chance, block, tilesets):
    """A tile, an object or an instance of a template, in a layer and groups with offsets."""

    def offset():
        return {"offsetx": chance.uniform(-15, 15), "offsety": chance.uniform(-15, 15)}

    side = BLOCK * BLOCKS
    row, column = (BLOCK * part + BLOCK // 2 for part in divmod(block, BLOCKS))
    gid = (2 + chance.randrange(tilesets)) | chance.choice([0, 1 << 31, 1 << 30])
    if block % 8 == 0:
        ids = [0] * side**2
        ids[row * side + column] = gid
        text = layer(ids, side, **offset())
    else:
        own = {"x": (column + chance.random()) * WIDTH, "y": (row + chance.random()) * HEIGHT}
        if block % 2:
            tileset = tag("tileset", firstgid=7, source=f"../{chance.randrange(tilesets)}.tsx")
            own["template"] = f"sets/things/{block}.tx"
            thing = tag("object", gid=7, **{"width": 18, "height": 14} | random_traits(chance))
            Path(own["template"]).write_text(tag("template", tileset + thing))
        if block % 4 != 1:
            own["gid"] = gid
        thing = tag("object", id=block, **own, **random_traits(chance))
        text = tag("objectgroup", thing, **offset())
    for _ in range(chance.randrange(3)):
        text = tag("group", text, visible=int(chance.random() < 0.9), **offset())
    return text


def write_random_map(chance):
    """A blue wall marks the corner, since offsets make the picture larger than the map."""
    os.makedirs("sets/things")
    Image.new("RGB", (WIDTH, HEIGHT), "blue").save("wall.png")
    wall = tag("image", source="wall.png") + tag("tile", id=0, type="wall")
    text = tag("tileset", wall, firstgid=1, tilewidth=WIDTH, tileheight=HEIGHT)
    alignments = [*ANCHORS, "unspecified"]
    for number, alignment in enumerate(alignments):
        write_coin_tileset(chance, number, alignment)
        text += tag("tileset", firstgid=2 + number, source=f"sets/{number}.tsx")
    side = BLOCK * BLOCKS
    text += layer([1] + [0] * (side**2 - 1), side)
    text += "".join(random_coin(chance, block, len(alignments)) for block in range(BLOCKS**2))
    Path("a.tmx").write_text(tmx(text, side, side))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_everything_lands_where_tiled_draws_its_centre(name, seed):
    write_random_map(random.Random(f"{name}{seed}"))
    if name == "a.tmj":
        run_tiled("tiled", "--export-map", "json", "a.tmx", name)
    # tmxrasterizer 1.8 loads no templates, so the editor applies them first.
    run_tiled("tiled", "--detach-templates", "--export-map", "tmx", name, "detached.tmx")
    run_tiled("tmxrasterizer", "--no-smoothing", "detached.tmx", "drawn.png")
    drawn = Image.open("drawn.png")
    left, top, _, _ = drawn.getchannel("B").getbbox()
    red = np.asarray(drawn.getchannel("R"))[top:, left:]
    coins = np.array([list(row) for row in mapkit.load(name).rows]) == "C"
    assert coins.sum() > BLOCKS**2 // 2
    cell = np.array([HEIGHT, WIDTH])
    for block in np.ndindex(BLOCKS, BLOCKS):
        corner = np.array(block) * BLOCK
        pixels = np.argwhere(red[tuple(map(slice, corner * cell, (corner + BLOCK) * cell))])
        cells = np.argwhere(coins[tuple(map(slice, corner, corner + BLOCK))])
        assert len(cells) == bool(len(pixels)), block
        if len(cells):
            away = pixels.mean(axis=0) + 0.5 - (cells[0] + 0.5) * cell
            assert (abs(away) <= cell / 2 + 1).all(), block  # a pixel of slack for rounding


@pytest.fixture
def read(write):
    """The rows of a 3 x 3 map with these layers, or why it is refused."""

    def rows(layers, tileset="", infinite=0, **attributes):
        tiles = tag("tileset", tileset + CLASSES, firstgid=1, **attributes)
        path = write("a.tmx", tmx(tiles + layers, 3, 3, infinite=infinite).encode())
        try:
            return "/".join(mapkit.load(path, game="so_long").rows)
        except mapkit.MapkitError as error:
            return str(error)

    return rows


def coin(**attributes):
    return tag("objectgroup", tag("object", **{"id": 4, "gid": 2, "x": 20, "y": 32} | attributes))


MIDDLE = [0, 0, 0, 0, 2, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ({"width": 30, "height": 24}, "000/0C0/000"),
        ({"x": 10, "y": 24}, "000/0C0/000"),  # its centre is on the cell's top left corner
        ({"x": 10, "y": 8, "rotation": -180}, "000/C00/000"),
        ({"width": 40}, "object 4 (collectible, at x=20, y=32) covers several cells (2 x 1)"),
        ({"height": 25}, "covers several cells"),
        ({"width": 30, "rotation": 90}, "covers several cells"),
        ({"x": 60}, "000/000/000"),
        ({"y": -16}, "000/000/000"),
        ({"x": "nan"}, "not a number"),
        ({"template": "gone.tx"}, "its template gone.tx: cannot read"),
        ({"template": "a.tmx"}, "it is a Tiled map, but not a Tiled template"),
    ],
)
def test_an_object_takes_one_cell_or_is_refused(read, attributes, expected):
    assert expected in read(coin(**attributes))


def test_an_object_with_no_size_has_that_of_its_tile(read):
    assert "covers several cells (2 x 2)" in read(coin(), tilewidth=40, tileheight=32)


def test_an_object_that_keeps_its_proportions_is_as_large_as_it_is_drawn(read):
    assert read(coin(x=0, width=60), fillmode="preserve-aspect-fit") == "000/0C0/000"


def test_hidden_objects_and_shapes_are_passed_over(read):
    others = coin(visible=0, gid=99, width=500) + coin(gid=0, type="wall", width=500)
    assert read(coin() + others) == "000/0C0/000"


@pytest.mark.parametrize(("order", "top"), [("topdown", "C"), ("index", "E")])
def test_the_object_drawn_last_takes_the_cell(read, order, top):
    things = tag("object", gid=2, x=20, y=33) + tag("object", gid=3, x=20, y=32)
    assert read(tag("objectgroup", things, draworder=order)) == f"000/0{top}0/000"


def test_overhanging_art_stays_in_its_cell_unless_an_offset_moves_it_off(read):
    large = {"tilewidth": 40, "tileheight": 48}
    assert read(layer(MIDDLE, 3), **large) == "000/0C0/000"
    assert read(layer(MIDDLE, 3), tag("tileoffset", x=-35, y=16), **large) == "000/C00/000"
    fitted = {"tilerendersize": "grid", **large}
    assert read(layer(MIDDLE, 3), tag("tileoffset", x=-40), **fitted) == "000/C00/000"


def test_a_tile_pushed_off_the_map_is_left_out_unless_the_map_is_infinite(read):
    layers = layer(MIDDLE, 3) + layer(MIDDLE, 3, name="coins", offsetx=-40)
    assert read(layers) == "000/0C0/000"
    assert read(layers + coin(gid=3, y=16), infinite=1) == "00E/C0C"


def test_a_layer_that_tile_offsets_split(write, monkeypatch):
    lowered = tag("tileset", tag("tileoffset", y=HEIGHT) + CLASSES, firstgid=100_000)
    text = tag("tileset", CLASSES, firstgid=1) + lowered + layer([100_001, 100_001, 3, 0], 2)
    path = write("a.tmx", tmx(text, 2, 2).encode())
    assert mapkit.load(path).rows == ("00", "EC")
    monkeypatch.setattr(patches, "MAX_LAYER_CELLS", 4)
    assert mapkit.validate(path).findings[0].rule == "too-large"


def test_half_a_size_does_not_override_a_template(read, write):
    write("small.tx", tag("template", tag("object", width=20, height=16)).encode())
    assert read(coin(template="small.tx", width=60)) == "000/0C0/000"


def test_a_template_in_json(read, write):
    tileset = {
        "type": "tileset",
        "tiles": [{"id": 0, "type": "exit"}],
        "objectalignment": "topleft",
    }
    template = {"object": {"gid": 1}, "tileset": {"firstgid": 1, "source": "set.tsj"}}
    write("things/set.tsj", json.dumps(tileset).encode())
    write("things/door.tj", json.dumps(template | {"type": "template"}).encode())
    assert read(coin(gid=0, template="things/door.tj")) == "000/000/0E0"


def test_a_pipe_as_a_tileset_or_template_is_refused(read):
    os.mkfifo("pipe")
    assert "its tileset pipe: this is a pipe" in read(coin(), source="pipe")
    assert "its template pipe: this is a pipe" in read(coin(template="pipe"))


def test_too_many_objects_are_refused(read, monkeypatch):
    monkeypatch.setattr(patches, "MAX_PARTS", 1)
    assert "more than 1 objects" in read(coin() * 2)
