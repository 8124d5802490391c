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
        "00100/00100/00000/01110/",
        "█████/█☺·♥█/█···█/█████/",
        '#####/#"\\.#/#...#/#####/',
        "#######/#@.#$>#/#######/",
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


@pytest.mark.parametrize("text", ["1,0,1/0,1,0/1,1,1/", "a = 1/b = 2/c = 3/", "====/Title/====/"])
def test_other_text_is_no_game(cli, write, text):
    write("a.txt", text)
    assert "no maps" in cli("init").err


def test_force_keeps_the_games_that_the_user_declared(cli, write):
    write("a.cave", CAVE)
    write("b.txt", CAVE)
    cli("init")
    settings = Path("mapkit.toml")
    mine = settings.read_text().replace('"thing"', '"mushroom"')
    settings.write_text(mine + '\n[[files]]\nmatch = "b.txt"\ngame = "cave"\n')
    for _ in range(2):
        assert "2 maps: 2 valid" in cli("init", "--force").out
        assert config()["games"]["cave"]["tiles"]["?"]["name"] == "mushroom"
