"""`mapkit init` on maps of no built-in game."""

from pathlib import Path

import pytest
import tomlkit

CAVE = "#######/#@.$.>#/#..^?.#/#######/"


def config():
    return tomlkit.parse(Path("mapkit.toml").read_text("utf-8")).unwrap()


def roles(name):
    return {symbol: tile["is"] for symbol, tile in config()["games"][name]["tiles"].items()}


def test_a_starter_table_makes_a_game_that_can_be_played(cli, write):
    write("levels/1.cave", CAVE)
    write("levels/2.cave", "#####/#@$>#/#...#/#####/")
    write("levels/invalid/open.cave", "#####/#@$>./#...#/#####/")
    assert "3 maps: 2 valid, 1 broken as expected" in cli("init").out
    assert roles("cave") == {
        "#": "solid",
        ".": "floor",
        "@": "player",
        ">": "exit",
        "$": "collect",
        "^": "deadly",
        "?": "floor",
    }
    assert Path("mapkit.toml").read_text().count("# guess:") == 8
    assert cli("play", "levels/1.cave", "--moves", "dddd").status == 0
    write("levels/99.cave", CAVE.replace(">#", ">."))
    assert cli("validate", ".").status == 1


@pytest.mark.parametrize(
    "text",
    [
        "6 3/######/#S  G#/######/",
        "; first/#####/#A B#/#####//; second/######/#A  B#/######/",
        "##B##/#   #/# ##/A  /",
        "+-+-+/|S  |/+ + +/|  E|/+-+-+/",
        "00100/00100/0P000/01110/",
        "█████/█☺·♥█/█···█/█████/",
        '#####/#"\\.#/#...#/#####/',
        "WWWWW/WcmcW/WH..W/W...W/WWWWW/",
        "#B###/# ###/   ##/A####/",
        "Level one/XXXXX/XH.gX/XXXXX/",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.lvl"])
def test_the_maps_are_valid_under_their_starter(cli, write, text, name):
    write(f"maps/{name}", text)
    write("requirements.txt", "flake8/mypy/pytest/")
    write("LICENSE", "Permission is granted,/free of charge,/to any person./")
    assert cli("init").status == 0
    files = cli("validate", ".", "--format", "json").json["files"]
    assert [(Path(file["path"]).name, file["valid"]) for file in files] == [(name, True)]
    assert "games" in config()
    write(f"maps/new{Path(name).suffix}", text[:-2] + "Q/")
    assert cli("validate", ".").status == 1


@pytest.mark.parametrize(
    "text",
    [
        "1,0,1/0,1,0/1,1,1/",
        "g,g,g,g,/g,w,d,g,/g,g,g,g,/",
        "a = 1/b = 2/c = 3/",
        "====/Title/====/",
        "enum Tile {/        WALL,/        FLOOR,/        EXIT,/        KEY/}/",
        'deps ++= Seq(/          "a" %% "b",/          "c" %% "d",/          "e" %% "f"/)/',
        '    "#####",/    "#@.>#",/    "#####",/',
        "1000/2000/500/",
        "100/200/300/",
        "versions:/  - 9/  - 8/  - 7/  - 6/",
        "AAA 000/BBB 000/AAA 000/",
        "0.001/0.010/0.100/",
        b" ____  ___\n|  _ \\/ _ \\\n|_|__/\\___/\n",
    ],
)
def test_other_text_is_no_game(cli, write, text):
    write("a.txt", text)
    assert "no maps" in cli("init").err


@pytest.mark.parametrize("name", ["Tile.java", "build.sbt", "levels.cpp", "main.go"])
def test_source_code_is_no_map_whatever_is_drawn_in_it(cli, write, name):
    write(name, CAVE)
    assert "no maps" in cli("init").err


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("#######/#@.#$>#/#######/", "unreachable"),
        (3 * "#####/#@.>#/#####//" + "#####/#..>#/#####/", "missing-piece"),
    ],
)
def test_no_rule_is_ignored_to_make_a_guess_pass(cli, write, text, rule):
    write("a.cave", text)
    said = cli("init").out
    assert f"a.cave: {rule}" in said
    assert "The tiles are guesses" in said
    assert cli("validate", ".").status == 1


MINE = """\
# Why there is a base.
extends = "base.toml"

# A note that stands apart.

# My game.
[games.h]  # beside the header
like = "g"
extension = ".hh"
title = '''
[so_long]'''
# tiles.x = { is = "solid" }

[h]
ignore = [
    "unreachable",  # on purpose
]

# An odd one.
[[files]]
match = "odd.txt"
game = "h"
"""
BASE = """[games.g]
tiles."#" = { is = "solid" }
tiles."." = { is = "floor" }
tiles."@" = { is = "player" }
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("like", "status"), [("g", 0), ("typo", 2)])
def test_force_keeps_what_was_declared_as_typed(cli, write, newline, like, status):
    mine = MINE.replace('like = "g"', f'like = "{like}"')
    old = mine.replace("\n\n# A note", "\nstrickt = true\n\n# A note") + "\n# Old.\n[so_long]\n"
    settings = write("mapkit.toml", old.replace("\n", newline).encode())
    write("base.toml", BASE.encode())
    write("a.ber", "111111/1PC0E1/111111")
    write("odd.txt", "####/#@.#/####")
    result = cli("init", "--force")
    assert (result.status, "typo" in result.err) == (status, status == 2)
    first = settings.read_text()
    assert mine in first
    assert "strickt" not in first
    assert "# Old." not in first
    cli("init", "--force")
    assert settings.read_text() == first


def test_a_mistake_in_the_only_game_is_reported_and_no_other_is_invented(cli, write):
    old = (BASE.replace("solid", "soild") + 'extension = ".g"\n').encode()
    settings = write("mapkit.toml", old)
    write("a.g", "####/#@.#/####")
    result = cli("init", "--force")
    assert (result.status, "soild" in result.err, settings.read_bytes()) == (2, True, old)


def test_force_keeps_the_games_that_the_user_declared(cli, write):
    write("a.cave", CAVE)
    write("b.txt", CAVE)
    cli("init")
    settings = Path("mapkit.toml")
    mine = settings.read_text().replace('"unknown ?"', '"mushroom"')
    settings.write_text(mine + '\n[[files]]\nmatch = "b.txt"\ngame = "cave"\n')
    for _ in range(2):
        assert "2 maps: 2 valid" in cli("init", "--force").out
        assert config()["games"]["cave"]["tiles"]["?"]["name"] == "mushroom"
