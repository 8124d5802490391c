"""`mapkit init` finds how a game stores its levels."""

import json
from pathlib import Path

import pytest
import tomlkit

from mapkit.formats.embedded import candidates
from mapkit.init.one_game import propose_game
from mapkit.tasks.load import Loader

ROOM = ["1111111", "1000021", "1011001", "1000001", "1111111"]
HALL = ["111111111", "120000001", "100110001", "100000001", "100000001", "111111111"]
DRAWN = ["#######", "#@..$.#", "#.##..#", "#....>#", "#######"]
MOVING_AI = "type octile\nheight 4\nwidth 6\nmap\n..@@..\n.T....\n.@..@.\n......\n"


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode())


def spelled(rows, separator="", row="{}\n"):
    return "".join(row.format(separator.join(cells)) for cells in rows)


def table():
    (game,) = tomlkit.parse(Path("mapkit.toml").read_text("utf-8")).unwrap()["games"].values()
    return game


def roles():
    return {symbol: tile["is"] for symbol, tile in table()["tiles"].items()}


def sizes(path):
    return [(level.grid.width, level.grid.height) for level in Loader().load(path).levels]


@pytest.fixture
def init(cli):
    def run(valid):
        said = cli("init").out
        files = cli("validate", ".", "--format", "json").json["files"]
        assert [file["valid"] for file in files] == [True] * valid
        return said

    return run


@pytest.mark.parametrize("row", ["{}\n", "{} \r\n"])
@pytest.mark.parametrize(
    ("typed", "separator"), [(",", ","), (", ", ","), (";", ";"), ("\t", "\t"), ("  ", " ")]
)
def test_a_separator_is_found(init, typed, separator, row):
    put("a1.txt", spelled(ROOM, typed, row))
    put("a2.txt", spelled(HALL, typed, row))
    init(valid=2)
    assert (table()["separator"], sizes("a1.txt")) == (separator, [(7, 5)])
    assert roles() == {"0": "floor", "1": "solid", "2": "player"}


def test_wide_cells_are_found(init, cli):
    put("r1.room", "##########\n##@@..$$##\n##....>>##\n##########\n")
    put("r2.room", "##########\n##..@@$$##\n##>>....##\n##########\n")
    init(valid=2)
    assert table()["cell-width"] == 2
    assert "3 moves" in cli("solve", "r1.room").out


def test_padded_cells_may_be_blank(init):
    put("level.txt", "  - - - -\n-     A -\n- B   A -\n- - - - -\n")
    init(valid=1)
    assert (table()["cell-width"], sizes("level.txt")) == (2, [(5, 4)])


def test_thick_walls_are_no_wide_cells(init):
    put(
        "level.txt",
        spelled([row for row in ROOM for _ in "ab"])
        .replace("1", "##")
        .replace("0", "..")
        .replace("2", ".."),
    )
    init(valid=1)
    assert sizes("level.txt") == [(14, 10)]


@pytest.mark.parametrize(
    ("first", "second", "patterns"),
    [
        ("1 5 7", "2 6 9", ["{} {height} {width}"]),
        ("The cellar\n7x5", "Hall\n9x6", ["{}", "{width}x{height}"]),
        ("rows=5\ncols=7", "rows=6\ncols=9", ["rows={height}", "cols={width}"]),
        ("Time: 30\n", "Time: 45\n", ["Time: {}", ""]),
        ("start 1,5", "start 1,1", ["start {player.row},{player.column}"]),
        ("7 Old cellar", "9 Hall", ["{width} {}"]),
        ("1 40", "1 50", ["{}"]),
    ],
)
@pytest.mark.parametrize("separator", ["", " "])
def test_the_header_fits_every_file(init, first, second, patterns, separator):
    put("levels/1.txt", f"{first}\n{spelled(ROOM, separator)}")
    put("levels/2.txt", f"{second}\n{spelled(HALL, separator)}")
    init(valid=2)
    assert (table()["header"], sizes("levels/2.txt")) == (patterns, [(9, 6)])


@pytest.mark.parametrize(
    ("slip", "rule"),
    [
        (f"8 5\n{spelled(ROOM)}", "header-mismatch"),
        (f"7 5\n{spelled(ROOM)[:-2]}\n", "not-rectangular"),
    ],
)
def test_a_slip_in_one_file_is_reported_and_not_built_into_the_table(cli, slip, rule):
    for name in "abcd":
        put(f"levels/{name}.txt", f"7 5\n{spelled(ROOM)}")
    put("levels/e.txt", slip)
    assert f"levels/e.txt: {rule}" in cli("init").out


def test_a_footer_is_found(init):
    put("levels/1.txt", spelled(DRAWN) + "music cave.ogg\n(4, 6) 0;\n")
    put("levels/2.txt", spelled(DRAWN))
    init(valid=2)
    assert (table()["footer"], sizes("levels/1.txt")) == (True, [(7, 5)])


def test_moving_ai_is_known(init):
    put("field.map", MOVING_AI)
    init(valid=1)
    assert {symbol for symbol, role in roles().items() if role != "floor"} == set("@OTW")
    assert set(roles().values()) == {"floor", "solid"}
    assert table()["header"][1:3] == ["height {height}", "width {width}"]


SOURCES = {
    "game.py": "WORLD = [\n" + spelled(DRAWN, row='    "{}",\n') + "]\n",
    "block.py": 'level = """\n' + spelled(DRAWN) + '"""\n',
    "main.c": "int cells[5][7] = {\n" + spelled(ROOM, ", ", "  {{{}}}, // a row\n") + "};\n",
    "flat.js": "const map = [\n" + spelled(ROOM, ",", "  {},\n") + "];\n",
    "Game.java": "class G { String map =\n" + spelled(DRAWN, row='"{}\\n" +\n')[:-3] + "; }\n",
    "main.lua": "local map = {\n" + spelled(ROOM, ",", "  {{{}}},\n") + "}\n",
    "main.ts": "const map: number[][] = [\n" + spelled(ROOM, ",", "  [{}],\n") + "];\n",
    "spaced.py": "maze = [\n" + spelled(ROOM, " ", '    "{}",\n') + "]\n",
    "one-line.json": json.dumps({"grid": [list(map(int, row)) for row in ROOM]}),
    "indented.json": json.dumps({"grid": [list(map(int, row)) for row in ROOM]}, indent=2),
}


@pytest.mark.parametrize("name", SOURCES)
def test_levels_in_source_code_are_found(init, name):
    put(f"src/{name}", SOURCES[name])
    put("src/other.py", "print(1)\n")
    init(valid=1)
    assert (table()["embedded"], sizes(f"src/{name}")) == (True, [(7, 5)])


OTHER_LITERALS = [
    "T = [\n [0, 0, 0, 0],\n [1, 1, 1, 1],\n [0, 0, 0, 0],\n [0, 0, 0, 0]]\n",
    "S = [\n '.....',\n '.....',\n '..00.',\n '.00..',\n '.....']\n",
    "SPRITE = [\n" + spelled(ROOM, ",", "[{}],\n") + "]\n",
    "FONT = [\n" + spelled(HALL, row='"{}",\n') + "]\n",
    "FORTY_TWO = [\n"
    + spelled(["1000111", "1000001", "1110111", "0010100", "0010111"], ",", "[{}],\n")
    + "]\n",
    "board = [\n" + "".join(f"{list(range(n, n + 12))},\n" for n in range(0, 120, 12)) + "]\n",
    "board = [\n" + 8 * "[0, 0, 0, 0, 0, 0, 0, 0],\n" + "]\n",
    "level = [\n" + 8 * "[0.5, 0.5, 0.5, 0.5, 0.5, 0.1, 0.1, 0.1],\n" + "]\n",
    "levels = ['easy', 'medium', 'hard', 'expert', 'master']\n",
    'x = """\n#########\n# Hello #\n# there #\n# folks #\n#########\n"""\n',
]


@pytest.mark.parametrize("source", OTHER_LITERALS)
def test_other_literals_are_no_levels(cli, source):
    put("game.py", source)
    assert "no maps" in cli("init").err


def test_the_levels_are_named_where_a_shape_has_their_tiles(init):
    put("game.py", "walls = [\n" + spelled(ROOM, ",", "[{}],\n") + "]\n" + OTHER_LITERALS[0])
    init(valid=1)
    assert (table()["embedded"], sizes("game.py")) == (["walls"], [(7, 5)])


def test_only_files_that_may_hold_a_level_are_lexed(init, monkeypatch):
    lexed, candidates_in = [], candidates.candidates_in

    def noting(text, path):
        lexed.append(path)
        return candidates_in(text, path)

    monkeypatch.setattr(candidates, "candidates_in", noting)
    put("game.py", SOURCES["game.py"])
    put("starter.py", Path(candidates.__file__).read_text("utf-8"))
    put("primes.c", "/* ******** */\nint p[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};\n")
    init(valid=1)
    assert lexed == ["game.py"]


def test_a_table_of_data_is_no_level(cli):
    put("levels.csv", "id,lives,keys,boss,dark\n" + 8 * "1,1,0,0,0\n")
    assert "no maps" in cli("init").err


def test_unknown_tiles_are_floor_in_colours_of_their_own_and_no_player_is_made_up(init):
    rows = ["1111111111", "1334455661", "1778899001", "1000000001", "1000000001", "1111111111"]
    put("level.csv", spelled(rows, ","))
    said = init(valid=1)
    unknown = [tile for tile in table()["tiles"].values() if tile["name"].startswith("unknown")]
    assert roles() == dict.fromkeys("03456789", "floor") | {"1": "solid"}
    assert len({tile["colour"] for tile in unknown}) == 7
    assert "role is unknown: '3', '4'" in said
    assert "No tile is known to be the player" in said
    assert "`mapkit edit level.csv`" in said.splitlines()[-1]


def test_more_numbers_than_a_game_has_tiles_become_a_range(init):
    for file in range(3):
        numbers = [
            [0] * 10 + [file * 100 + row * 10 + n + 1 for n in range(10) for _ in "abc"]
            for row in range(10)
        ]
        put(f"levels/{file}.csv", spelled([list(map(str, row)) for row in numbers], ","))
    init(valid=3)
    assert roles() == {"0": "floor", "1..300": "floor"}


def test_an_exit_may_stand_in_the_border(init):
    put("level.txt", "#######\n#@....>\n#.....#\n#######\n")
    init(valid=1)
    assert (table()["enclosed"], table()["in-border"]) == ("border", ["exit"])


@pytest.mark.parametrize(
    ("name", "text"),
    [("field.map", MOVING_AI), ("level.csv", spelled(ROOM, ",")), ("game.py", SOURCES["game.py"])],
)
def test_the_editor_offers_the_table_that_init_writes(init, name, text):
    put(name, text)
    (offered,) = tomlkit.parse(propose_game(name).text).unwrap()["games"].values()
    init(valid=1)
    assert offered == table()


def test_a_border_may_be_of_several_walls(init):
    put("map.txt", spelled(["111122", "100002", "100002", "300002", "333333"], " "))
    init(valid=1)
    assert roles() == dict.fromkeys("123", "solid") | {"0": "floor"}


def test_what_lies_in_a_tunnel_is_no_wall(init):
    put("map.txt", "#########\n#·· P ··#\n" + 2 * "  ·   ·  \n" + "#·· C ··#\n#########\n")
    init(valid=1)
    assert roles() == {" ": "floor", "#": "solid", "P": "player", "·": "collect", "C": "floor"}


def test_a_file_that_is_too_large_is_named_when_no_map_is_found(cli):
    put("level.txt", ("#" + "." * 2000 + "\n") * 600)
    assert "too large or unreadable: level.txt" in cli("init").err


@pytest.mark.parametrize("separator", ["", ","])
@pytest.mark.parametrize("cut", [1, 4])
def test_a_stray_blank_line_turns_no_row_into_a_header_or_footer(cli, separator, cut):
    put("level.txt", f"{spelled(ROOM[:cut], separator)}\n{spelled(ROOM[cut:], separator)}")
    cli("init")
    assert table().keys().isdisjoint(["header", "footer"])
    assert sizes("level.txt") == [(7, 5)]


def test_a_bitmap_is_no_level_though_its_file_is_called_a_maze(cli):
    put("a_maze_ing.py", 'FORTY_TWO = ("#...###", "#.....#", "###.###", "..#.#..", "..#.###")\n')
    assert "no maps" in cli("init").err


def test_commas_are_never_tiles_of_a_table_that_is_no_level(cli):
    put("level.csv", spelled(ROOM, ",").replace("1,0", "1E+00,0"))
    assert "no maps" in cli("init").err or "," not in roles()


def test_a_spreadsheet_may_have_a_title(init):
    put("level.csv", "Cellar,,,,,,\n,,,,,,\n" + spelled(ROOM, ","))
    init(valid=1)
    assert sizes("level.csv") == [(7, 5)]
