"""How the tiles of a declared game look, in pictures and in a terminal."""

from itertools import combinations

import pytest
from PIL import Image

from mapkit.core.parts import art_of
from mapkit.core.tiles import ROLE_NEEDS, roles_that_suit
from mapkit.render.skin import Skin
from mapkit.render.sprite_names import Vocabulary, assign, name_scores
from tests.declared.tables import level_from, toml

JUMP = "jump = { up = 3, across = 4 }"
GIVEN = ("floor", "solid", "player", "key", *ROLE_NEEDS)
WAYS = ("up", "left", "down", "right")
ARROWS = "\n".join(f'{way[0]} = {{ is = "one-way", heading = "{way}" }}' for way in WAYS)


def picture(level, symbol, size=32):
    return Skin(level).cell(ord(symbol), size)


def mean(image):
    return image.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))


def are_all_different(things):
    return all(one != other for one, other in combinations(things, 2))


@pytest.mark.parametrize("keys", ["", JUMP])
@pytest.mark.parametrize("size", [8, 48])
def test_every_role_has_a_drawing_of_its_own(keys, size):
    roles = [role for role in roles_that_suit(keys == JUMP) if role not in GIVEN]
    tiles = "\n".join(f'{chr(ord("l") + n)}.is = "{role}"' for n, role in enumerate(roles))
    level = level_from(toml("kD", keys, tiles), "@")
    assert are_all_different([picture(level, tile.symbol, size) for tile in level.tiles])


def test_a_one_way_tile_shows_its_heading():
    level = level_from(toml("", tiles=ARROWS), "@")
    assert are_all_different([picture(level, symbol) for symbol in "uldr"])
    assert [level.tiles.named(symbol).look.glyph for symbol in "uldr"] == ["/\\", "<-", "\\/", "->"]
    # Left of the middle, an arrow to the left has its wide head, and one to the right its shaft.
    left, right = (picture(level, symbol, 100).getpixel((42, 32)) for symbol in "lr")
    assert left[2] < 100 < right[2]


@pytest.mark.parametrize("size", [4, 32])
def test_teleports_of_one_name_look_different(size):
    level = level_from(toml("", tiles='"1..9" = { name = "portal", is = "teleport" }'), "@")
    assert are_all_different([picture(level, symbol, size) for symbol in "123456789"])


@pytest.mark.parametrize("keys", ["slide = true", JUMP])
@pytest.mark.parametrize("size", [4, 32])
def test_the_floor_is_ice_under_slide_and_sky_with_jump(keys, size):
    own = level_from(toml(keys=keys), "@")
    inherited = level_from(f'[games.own]\nlike = "so_long"\n{keys}', "P")
    red, _, blue = mean(picture(own, ".", size))
    assert blue > red + 30
    assert picture(inherited, "0", size) == picture(own, ".", size)


@pytest.mark.parametrize(
    ("keys", "tiles", "files"),
    [
        ("", 'x.is = "teleport"', {"x": "portal.png", ".": "ground.png"}),
        ("", ARROWS, {way[0]: f"arrow_{way}.png" for way in WAYS}),
        ("slide = true", "", {".": "ice.png", "#": "wall.png"}),
        (JUMP, 'x.is = "ladder"', {".": "sky.png", "#": "ground.png", "x": "ladder.png"}),
    ],
)
def test_an_image_is_found_by_its_name(keys, tiles, files):
    level = level_from(toml(">", keys, tiles), "@")
    chosen = assign(name_scores(Vocabulary(level.tiles, art_of(level.game)), [*files.values()]))
    assert chosen == {level.tiles.named(symbol).look.sprite: file for symbol, file in files.items()}
