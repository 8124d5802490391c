"""Walking, solving and drawing a maze."""

import pytest
from PIL import Image, ImageColor

import mapkit
from mapkit.games.amazeing import art, tiles
from mapkit.games.amazeing.engine import ENGINE, SOLVER
from mapkit.render.overlays import SEALS
from tests.amazeing.mazes import GOOD, WITH_LOOP
from tests.support import level_of, text_of


def test_walls_stop_the_player_and_the_exit_wins(cli, write):
    maze = write("maze.txt", GOOD)
    stopped = cli("play", maze, "--moves", "swad", "--format", "json").json
    assert (stopped["moves"], stopped["status"]["position"]) == (1, [1, 0])
    assert cli("play", maze, "--moves", "dddss").status == 0


def test_solve_gives_keys_and_draws_real_walls(cli, write):
    out = cli("solve", write("maze.txt", GOOD)).out
    assert "| @ > >   >   v |" in out
    assert "Keys: dddss" in out


def test_a_route_starts_where_the_player_stands():
    state = ENGINE.step(ENGINE.start(level_of(GOOD, "amazeing"), 0, at=5), "a")
    assert [route.keys for route in SOLVER.routes(state, 0)] == ["ddwdss"]


def test_stats_counts_dead_ends_by_walls(cli, write):
    (row,) = cli("stats", write("maze.txt", GOOD), "--format", "json").json["files"]
    assert (row["open_cells"], row["dead_ends"], row["shortest"]) == (12, 3, 5)


def picture(rows, size=32, **flags):
    mapkit.export(mapkit.loads(text_of(rows)), "maze.png", tile_size=size, **flags)
    with Image.open("maze.png") as image:
        pixels = image.convert("RGB")
    return lambda x, y: "#{:02x}{:02x}{:02x}".format(
        *pixels.getpixel((int(x * size), int(y * size)))
    )


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 32, 75])
def test_walls_are_thin_and_sharp_at_every_size(size):
    at = picture("D513/956A/C7FE/FFFF//0,0/3,2/EEESS/", size)
    assert at(0.5, 1) == at(3, 1.5) == tiles.WALL_COLOUR
    assert at(0.5, 2) == at(1, 1.5) == at(1.5, 1.5) == tiles.FLOOR_COLOUR
    assert at(2.5, 2.5) == tiles.SOLID_COLOUR
    assert at(1.5, 0.5) == art._PATH_COLOUR


def test_the_ends_are_drawn_and_a_route_replaces_the_written_path():
    at = picture(GOOD)
    assert (at(0.5, 0.25), at(3.28, 2.62)) == (tiles.ENTRY.colour, tiles.EXIT.colour)
    assert picture(GOOD, route=True)(1.5, 0.4) == tiles.FLOOR_COLOUR != at(1.5, 0.4)


def test_a_one_sided_wall_and_a_wrong_step_are_red():
    assert picture(GOOD.replace("C57E", "C55E"))(3.05, 2.1) == art._FAULT_COLOUR
    at = picture(GOOD.replace("EEESS", "EESES"))
    assert (at(2.5, 1), at(3, 1.5)) == (art._PATH_COLOUR, art._FAULT_COLOUR)


def test_a_problem_tints_its_cells_and_leaves_open_sides_open():
    at = picture(WITH_LOOP.replace("952A", "152A"), problems=True)
    red, green, _ = ImageColor.getrgb(at(0.25, 1.25))
    assert red > green + 30
    assert at(0.97, 1.5) == at(0.25, 1.25) != at(0.5, 1)


def test_a_part_that_is_cut_off_is_shaded_and_one_wall_is_marked():
    at = picture(WITH_LOOP.replace("D513/952A/C546", "D553/957A/C57E"), problems=True)
    assert at(0.5, 1.5) == at(1, 1.5) == at(2.5, 2.5) != tiles.FLOOR_COLOUR
    assert at(0.5, 1) == SEALS["w"].colour != at(1.5, 1)


def test_a_maze_read_back_from_tiled_has_its_shortest_path(tmp_path):
    maze = mapkit.generate("amazeing", seed=1, size=(12, 9))
    mapkit.export(maze, tmp_path / "a.tmx")
    assert mapkit.validate(tmp_path / "a.tmx").findings == ()
