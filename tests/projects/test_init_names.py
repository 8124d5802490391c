"""`mapkit init` on what a project calls its tiles, and on platformers."""

import random
from pathlib import Path

import pytest

from tests.projects.test_init_own_game import config

ROOM = "########/#@..qq.#/#.z..z.#/#.....E#/########/"
HALL = "##############/#@..........E#/#............#/#............#/##############/"
HILLS = "............../......q......./..====q..###../@.....q......E/####..########/"


@pytest.fixture
def table(cli, write):
    def table(rows, **files):
        write("levels/1.lvl", rows)
        for name, text in files.items():
            write(".".join(name.rsplit("_", 1)), text.encode())
        assert cli("init").status == 0
        return config()["games"]["lvl"]

    return table


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a_py", 'if c == "q":\n    Ice(x, y)\nelif c == "z":\n    Portal(x, y)'),
        ("a_py", 'if c == "q": player.on_ice = True\nif c == "z":\n    player.teleport()'),
        ("a_py", 'IMAGES = {"q": "art/ice.png", "z": "art/warp.png"}'),
        ("a_py", "ICE = 'q'\r\nTELEPORTER: str = 'z'\r\n"),
        ("a_c", "#define ICE 'q'\n#define PORTAL 'z'"),
        ("a_cs", "switch (c) {\ncase 'q':\n  Add(new IceFloor());\n  break;\ncase 'z': Warp(); }"),
        ("A_java", 'if (s.equals("q")) {\n draw(ice);\n} else if (s.equals("z")) {\n warp();\n}'),
        ("a_rs", "match c {\n  'q' => Tile::Ice,\n  'z' => Tile::Teleport,\n}"),
        ("a_js", 'cell = {\n  ice: (c === "q"),\n  portal: (c === "z"),\n}'),
        ("a_lua", "-- q = slippery floor, z = teleport"),
        ("README_md", "| `q` | Ice |\n| `z` | Portal |"),
        ("README_txt", "q - ice\nz - portal (there are two)"),
        ("a_py", 'ICE, PORTAL = "q", "z"'),
        ("a_py", 'PORTAL, WALL, ICE = "z", "#", "q"'),
    ],
)
def test_a_role_comes_from_what_the_project_calls_the_tile(table, name, text):
    tiles = table(ROOM, **{name: text})["tiles"]
    assert (tiles["q"]["is"], tiles["z"]["is"]) == ("ice", "teleport")
    assert f"in {name.replace('_', '.')}" in Path("mapkit.toml").read_text()


def test_an_image_names_the_tile_that_it_is_named_for(table):
    assert table(ROOM, q_cracked_wall_png="")["tiles"]["q"]["is"] == "breakable"


@pytest.mark.parametrize(("more", "role"), [({}, "ice"), ({"icon_png": ""}, "floor")])
def test_a_letter_may_be_the_initial_of_one_kind_of_image(table, more, role):
    assert table(ROOM.replace("q", "I"), ice_png="", **more)["tiles"]["I"]["is"] == role


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("TILE_ICE = 3", "ice"),
        ("if grid[y][x] == 3:\n    slide_on_ice()", "ice"),
        ("# Tiles\n# 3: ice", "ice"),
        ("ICE_SPEED = 3", "floor"),
        ("if lives == 3:\n    draw(ice)", "floor"),
        ("weapon = 0  # 3: ice", "floor"),
        ("if event.key == '3':\n    cast(ice)", "floor"),
    ],
)
def test_a_number_is_named_only_where_it_is_a_tile(table, text, role):
    assert table(ROOM.replace("q", "3"), a_py=text)["tiles"]["3"]["is"] == role


def test_a_one_way_tile_gets_its_heading_and_a_door_its_key(table):
    legend = "< - arrow\nq - one-way down\nz - conveyor\nk - key\nD - gate"
    tiles = table("########/#@.<q.z#/#.k.D.E#/########/", README_md=legend)["tiles"]
    assert [tiles[symbol].get("heading") for symbol in "<qz"] == ["left", "down", None]
    assert (tiles["z"]["is"], tiles["D"]["key"]) == ("floor", "key")


@pytest.mark.parametrize(
    ("legend", "reason"),
    [
        ("q - ladder", "the game seems to be seen from above"),
        ("q - teleport", "it does not stand in pairs"),
        ("q - door", "its key is unknown"),
        ("q - player", "it is not once in every map"),
    ],
)
def test_a_name_that_does_not_fit_gives_no_role_and_says_why(table, legend, reason):
    assert table(ROOM.replace(".qq", "qqq"), README_md=legend)["tiles"]["q"]["is"] == "floor"
    assert reason in Path("mapkit.toml").read_text()


@pytest.mark.parametrize(("barred", "role"), [(1, "deadly"), (2, "floor")])
def test_a_hazard_that_bars_several_maps_is_one_to_cross(table, write, barred, role):
    for number in range(barred):
        write(f"levels/bar{number}.lvl", "#######/#@.q.E#/#..q..#/#######/")
    assert table(ROOM, README_md="q - spikes")["tiles"]["q"]["is"] == role


def test_a_floor_of_ice_slides(table):
    assert table(ROOM, README_md=". - ice")["slide"] is True


def test_ice_is_a_tile_of_its_own_where_another_is_the_floor(table):
    game = table(ROOM, README_md=". - ice\nq - floor")
    assert "slide" not in game
    assert [game["tiles"][symbol]["is"] for symbol in ".q"] == ["ice", "floor"]


@pytest.mark.parametrize(
    ("rows", "files", "jump"),
    [
        (HILLS, {"a_py": "GRAVITY = 1"}, (3, 4)),
        (HILLS, {"hero_jump_png": ""}, (3, 4)),
        (HILLS, {"README_md": "q - ladder"}, (3, 4)),
        (HILLS, {"a_py": "GRAVITY = 1\nLADDER = 'q'"}, (0, 0)),
        (ROOM, {"a_py": "GRAVITY = 1\ncanJump = True"}, (3, 4)),
        (HILLS, {}, ()),
        (ROOM, {"a_py": "# Jump to the next level"}, ()),
        (HALL, {"a_py": "jump()"}, ()),
    ],
)
def test_a_jump_is_proposed_on_two_signs_of_a_platformer(table, rows, files, jump):
    assert tuple(table(rows, **files).get("jump", {}).values()) == jump


def test_a_platformer_gets_its_roles_and_is_said_to_be_a_guess(cli, write):
    write("levels/1.lvl", HILLS.replace("q", "H").replace("###..", "iii..", 1))
    write("main.py", "GRAVITY = 1/ICE = 'i'")
    assert "Set `jump` to how high and how far" in cli("init").out
    tiles = config()["games"]["lvl"]["tiles"]
    assert [tiles[symbol]["is"] for symbol in "H=i"] == ["ladder", "platform", "solid"]
    assert "guess: the project speaks of gravity" in Path("mapkit.toml").read_text()


@pytest.mark.parametrize("seed", range(40))
def test_no_legend_makes_a_table_that_is_refused(cli, write, seed):
    dice = random.Random(seed)
    words = "ice portal arrow ladder platform cracked door key exit player wall floor lava box"
    legend = [f"{symbol} - {dice.choice(words.split())}" for symbol in ".#@Eqz=<"]
    write("README.md", "/".join([*legend, dice.choice(["", "gravity jump"])]))
    write("levels/1.lvl", dice.choice([ROOM, HILLS, ROOM.replace("q", "<"), "#@#/#.E/#z#/"]))
    assert cli("init").status == 0
    assert cli("validate", ".").status in (0, 1)


ARROWS = "#########/#@.<>.<.#/#.^v.>.E#/#.^v....#/#########/"


@pytest.mark.parametrize(
    "files",
    [
        {"README_md": "    > < ^ v - one-way arrows"},
        {"README_md": "- `<`, `>`, `^`, `v`: arrows"},
        {"a_py": "# <>^v = arrows"},
        {"a_c": "// </>/^/v: conveyors"},
        {"a_py": 'ARROWS = {">": (0, 1), "<": (0, -1),\n  "^": (-1, 0), "v": (1, 0)}'},
        {"a_js": "const oneWayTiles = ['<', '>', '^', 'v'];"},
        {"a_py": 'CONVEYORS = "<>^v"'},
    ],
)
def test_one_name_may_stand_for_several_symbols(table, files):
    tiles = table(ARROWS, **files)["tiles"]
    assert [tiles[symbol].get("heading") for symbol in "<>^v"] == ["left", "right", "up", "down"]


@pytest.mark.parametrize(
    "text",
    [
        'ARROW_KEYS = {"<": -1, ">": 1}',
        'KEYS = {"<": -1, ">": 1}',
        'ARROW_FRAMES = ["<", ">"]',
        'ARROWS = ["<", "<", ">"]',
        'ARROWS = ["<", "=>", "->", "<-"]',
        "# < a b c - arrows",
    ],
)
def test_other_lists_name_no_tile(table, text):
    assert table(ARROWS, a_py=text)["tiles"]["<"]["name"] == "unknown <"


def test_a_role_that_rests_on_the_symbol_alone_is_worth_correcting(cli, write):
    write("levels/1.lvl", ARROWS)
    assert "alone: '^' (deadly)" in cli("init").out.partition("Worth correcting")[2]


def test_pieces_among_ice_lie_on_it_and_the_route_slides_over_them(cli, table):
    rink = "#########/#@..*..E#/#......_#/#....__k#/#########/"
    tiles = table(rink, README_md=". - ice\n_ - floor\n* - gem\nk - key")["tiles"]
    roles = [["player", "ice"], ["collect", "ice"], "key", "exit"]
    assert [tiles[symbol]["is"] for symbol in "@*kE"] == roles
    assert "lies among ice" in Path("mapkit.toml").read_text()
    assert "1 move" in cli("solve", "levels/1.lvl").out


TUNNEL = "#########/#C......#/ ..###.. /#.......#/#########/"


@pytest.mark.parametrize(
    ("rows", "roles"),
    [(TUNNEL, {".": "collect", " ": "floor"}), (TUNNEL.replace(" ", "#"), {".": "floor"})],
)
def test_dots_are_collected_where_another_tile_can_be_the_floor(table, rows, roles):
    tiles = table(rows, a_py="#  . = dot\n#  C = Pac-Man")["tiles"]
    expected = roles | {"#": "solid", "C": "player"}
    assert {symbol: tile["is"] for symbol, tile in tiles.items()} == expected
    assert "called 'dot'" in Path("mapkit.toml").read_text()


@pytest.mark.parametrize(
    ("rows", "text", "is_set", "is_doubted"),
    [
        (TUNNEL, "# The tunnels wrap.", True, False),
        (TUNNEL, "import textwrap, wrapper", False, True),
        (TUNNEL.replace(".. /", "..#/"), "# The tunnels wrap.", False, False),
        ("........../..C..##.../....##..../........../", "WRAP_AROUND = True", False, True),
        ("........../..C..##.../....##..../........../", "wrap(text)", False, False),
        (ROOM, "WRAP_AROUND = True", False, False),
    ],
)
def test_wrap_is_set_on_two_signs_and_mentioned_on_one(cli, write, rows, text, is_set, is_doubted):
    write("levels/1.lvl", rows)
    write("a.py", text)
    assert ("set `wrap = true`" in cli("init").out) == is_doubted
    assert config()["games"]["lvl"].get("wrap", False) == is_set


@pytest.mark.parametrize(
    ("levels", "are_slips"),
    [
        ([ROOM, ROOM, ROOM.removesuffix("#/")], True),
        ([ROOM, ROOM, ROOM.replace("z.#", "z.")], True),
        ([ROOM.replace("z.#", "z..#")], True),
        ([ROOM.replace(".", " ").replace("z #", "z#")], True),
        ([ROOM.removesuffix("#/")] * 3, False),
        ([ROOM, ROOM, ROOM.replace(".#/", "#/")], False),
        ([ROOM, ROOM, ROOM.replace("#@", ".@").removesuffix("#/")], False),
    ],
)
def test_one_odd_row_in_a_closed_border_is_a_slip(cli, write, levels, are_slips):
    for number, rows in enumerate(levels):
        write(f"levels/{number}.lvl", rows)
    out, game = cli("init").out, config()["games"]["lvl"]
    found = "short-rows" not in game, "enclosed" in game, "not-rectangular" in out, "slips" in out
    assert found == (are_slips,) * 4
