"""The view against geometry."""

import math
import random

import numpy as np
import pytest
from PIL import Image

from mapkit.games.cub3d.engine import ENGINE
from mapkit.games.cub3d.pose import Pose
from mapkit.games.cub3d.rays import cast
from mapkit.games.cub3d.view import HALF_SCREEN, render
from tests.cub3d.scenes import HEADER, level, text

SIZE = 330, 400
SCALE = SIZE[0] / 2 / HALF_SCREEN
FLOOR, CEILING = (1, 2, 3), (4, 5, 6)
BLUES = {"n": 40, "s": 80, "w": 120, "e": 160, "door": 200}
HALL = "/".join(["1" * 41, *["1" + "0" * 39 + "1"] * 9, "1" * 41])


@pytest.fixture(autouse=True)
def textures(isolated):
    """Red grows to the right and green downward; blue tells the file. The sizes differ."""
    for number, (name, blue) in enumerate(BLUES.items()):
        x, y = np.meshgrid(np.linspace(0, 255, 32 + 16 * number), np.linspace(0, 255, 96 - number))
        pixels = np.dstack([x, y, np.full_like(x, blue)]).astype(np.uint8)
        Image.fromarray(pixels).save(f"{name}.xpm", "PNG")


def seen(rows, keys="", header=HEADER, **options):
    state = ENGINE.start(level(text(rows, header), **options), 0)
    for key in keys:
        state = ENGINE.step(state, key)
    return np.asarray(ENGINE.picture(state, SIZE, instruments=False)).astype(int)


def heights(pixels):
    return ((pixels != FLOOR).any(axis=2) & (pixels != CEILING).any(axis=2)).sum(axis=0)


@pytest.mark.parametrize("distance", [1, 2.5, 4, 8.25])
def test_a_wall_is_as_tall_as_its_distance_says_in_every_column(distance):
    pixels = np.asarray(render(level(text(HALL)), Pose(20.3, 1 + distance, 0), SIZE))
    (height,) = set(heights(pixels))  # a fish-eye would bend it
    assert abs(height - SCALE / distance) <= 1
    top = (SIZE[1] - height) // 2
    assert (pixels[:top] == CEILING).all()
    assert (pixels[top + height :] == FLOOR).all()


def test_a_wall_seen_at_an_angle_has_a_straight_edge():
    pixels = np.asarray(render(level(text(HALL)), Pose(20, 4, 0.5), SIZE))
    aside = (np.arange(SIZE[0]) + 0.5 - SIZE[0] / 2) / SCALE
    expected = SCALE * (math.cos(0.5) - aside * math.sin(0.5)) / 3
    assert np.abs(heights(pixels) - expected).max() <= 1.01


@pytest.mark.parametrize("start", "NSWE")
def test_each_face_has_its_texture_upright_and_not_mirrored(start):
    pixels = seen(f"11111/10001/10{start}01/10001/11111")
    side = round(SCALE / 1.5)
    left, top = (SIZE[0] - side) // 2 + 2, (SIZE[1] - side) // 2 + 2
    face = pixels[top : top + side - 4, left : left + side - 4]
    assert (face[..., 2] == BLUES[start.lower()]).all()
    ramp = np.linspace(0, 255, side)[2:-2]
    assert np.abs(face[..., 0] - ramp).max() < 12
    assert np.abs(face[..., 1] - ramp[:, None]).max() < 12


def test_facing_north_west_is_on_the_left():
    horizon = seen("111/101/101/1N1/111")[SIZE[1] // 2, :, 2]
    assert list(dict.fromkeys(horizon)) == [BLUES["w"], BLUES["n"], BLUES["e"]]


def test_rays_end_where_a_slow_march_does():
    chance = random.Random(2)
    for _ in range(20):
        rows = ["1" + "".join(chance.choices("01 ", [60, 1, 1], k=29)) for _ in range(30)]
        x, y, angle = (chance.uniform(1, 29) for _ in range(3))
        rows[int(y)] = "1" + "0" * 29
        angles = angle + np.arange(12) / 2
        hits = cast(level(text("/".join(rows))), (x, y), (np.cos(angles), np.sin(angles)), 99)
        cells = np.pad([list(row.encode()) for row in rows], 50, constant_values=32)
        depths = np.arange(0, 45, 0.0005)
        for way, depth, code in zip(angles, hits.depth, hits.code, strict=True):
            marched = cells[
                (50 + y + depths * np.sin(way)).astype(int),
                (50 + x + depths * np.cos(way)).astype(int),
            ]
            first = (marched != ord("0")).argmax()
            assert (depth, code) == (pytest.approx(depths[first], abs=0.001), marched[first])


@pytest.mark.parametrize("rows", ["101/101/1N1/111", "111/1 1/101/101/1N1/111"])
def test_a_ray_that_leaves_the_map_ends_there(rows):
    pixels = seen(rows)
    assert abs(heights(pixels)[SIZE[0] // 2] - SCALE / 2.5) <= 1
    assert pixels[SIZE[1] // 2, SIZE[0] // 2].max() < 30


@pytest.mark.parametrize(
    ("rows", "behind"), [("111/101/1D1/1N1/111", "n"), ("11111/10DW1/11111", "w")]
)
def test_a_door_stands_in_the_middle_of_its_cell_until_it_is_opened(rows, behind):
    options = {"header": "DO door.xpm\n" + HEADER, "doors": "D", "elements": "DO"}
    shut, opened = (seen(rows, keys, **options) for keys in ("", " "))
    middle = SIZE[1] // 2, SIZE[0] // 2
    assert (shut[middle][2], heights(shut)[middle[1]]) == (BLUES["door"], SCALE)
    assert (opened[middle][2], heights(opened)[middle[1]]) == (BLUES[behind], SCALE / 2.5)
    assert BLUES["door"] in opened[middle[0], :, 2]


def test_objects_are_billboards_that_walls_and_nearer_objects_hide():
    sprite = Image.new("RGB", (4, 4))  # black is transparent, as in MiniLibX programs
    sprite.paste((0, 0, 250), (0, 0, 2, 4))
    sprite.save("x.png")
    Image.new("RGB", (1, 1), (0, 0, 251)).save("y.png")
    options = {"header": "X x.png\nY y.png\n" + HEADER, "objects": "XY", "elements": "X,Y"}
    blue = seen("111/101/1Y1/101/1X1/101/1N1/111", **options)[..., 2]
    (near_rows, near), (_, far) = np.nonzero(blue == 250), np.nonzero(blue == 251)
    assert abs(np.ptp(near_rows) + 1 - SCALE / 2) <= 1
    assert (near.max() + 1, far.min()) == (SIZE[0] / 2, SIZE[0] / 2)
    assert abs(np.ptp(far) + 1 - SCALE / 8) <= 1
    assert 250 not in seen("11111/10X01/10101/10001/10001/10N01/11111", **options)[..., 2]
    assert 250 not in seen("111/1X1/101/1S1/101/111", **options)[..., 2]


def test_textures_that_are_not_found_are_four_that_differ():
    header = HEADER.replace(".xpm", "-gone.xpm")
    colours = [seen(f"111/1{key}1/111", header=header).mean(axis=(0, 1)) for key in "NSWE"]
    gaps = [np.abs(one - other).max() for at, one in enumerate(colours) for other in colours[:at]]
    assert min(gaps) > 30
    assert "NO, SO, WE and EA" in ENGINE.picture_notice(level(text(header=header)))
    assert ENGINE.picture_notice(level(text())) == ""


def test_the_minimap_shows_the_walls_around_the_player():
    state = ENGINE.start(level(text("11111/1N001/11111")), 0)
    pixels = np.asarray(ENGINE.picture(state, (800, 500)))
    cell, middle = 7, 7 + 9 * 7 + 3
    names = {tuple(bytes.fromhex(tile.look.colour[1:])): tile.symbol for tile in state.level.tiles}
    row = "".join(names[tuple(pixels[middle, middle + cell * n])] for n in range(-2, 5))
    assert row == " 1W001 "  # the four starts share a colour


@pytest.mark.parametrize("size", [(1, 1), (2, 90), (90, 1), (33, 21)])
def test_any_size_can_be_drawn(size):
    state = ENGINE.start(level(text("11111/1E2D1/11111"), doors="D", objects="2"), 0)
    assert ENGINE.picture(state, size).size == size


def test_a_texture_is_read_again_once_its_file_changes():
    middle = SIZE[1] // 2, SIZE[0] // 2
    assert seen("111/1N1/111")[middle][2] == BLUES["n"]
    Image.new("RGB", (8, 8), (7, 8, 9)).save("n.xpm", "PNG")
    assert tuple(seen("111/1N1/111")[middle]) == (7, 8, 9)
