"""`mapkit init`: what it excludes, expects and allows."""

import os
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.config.patterns import Patterns
from mapkit.core.parts import samples_of
from mapkit.init import tree
from mapkit.init.draft import as_toml, file_pattern, files_block
from mapkit.init.intent import sounds_broken
from tests.support import every_game, table

GOOD = "111111/1PC0E1/111111"
OPEN = "111111/1PC0E0/111111"
GUARDED = "111111/1PC0E1/10X001/111111"
TWO_EXITS = "111111/1PCEE1/111111"
EXIT_IN_THE_WAY = "111111/1PE0C1/111111"
PARSER = b"int ok(char c) { return c == '0' || c == '1' || c == 'C' || c == 'E' || c == 'P'; }\n"
XPM = b'/* XPM */ static char *x[] = {"1 1 1 1", "a c #ff0000", "a"};'


def config():
    return tomlkit.parse(Path("mapkit.toml").read_text("utf-8")).unwrap()


@pytest.fixture
def failing(cli):
    """Run `init` unless it has run, and give the maps that `validate .` does not find ok."""

    def failing():
        if not os.path.exists("mapkit.toml"):
            result = cli("init")
            assert result.status == 0, result.err
        files = cli("validate", ".", "--format", "json").json["files"]
        return sorted(Path(file["path"]).as_posix() for file in files if not file["ok"])

    return failing


@every_game
def test_every_game_is_found(cli, write, failing, game):
    sample = samples_of(game).good
    write(f"maps/{sample.filename or 'a' + game.extension}", sample.text.encode())
    write("requirements.txt", "flake8/mypy")
    assert failing() == []
    assert game.name in config()


@pytest.mark.parametrize(
    "path",
    [
        "maps/invalid/a.ber",
        "maps/Bad_Maps/deep/a.ber",
        "maps_not_valid/a.ber",
        "cartes/erreurs/a.ber",
        "mapas/inválidos/a.ber",
        "mapas/errados/a.ber",
        "maps/error_3.ber",
        "maps/wrong2.ber",
        "maps/no_exit.ber",
        "maps/noexit.ber",
        "maps/twoPlayers.ber",
        "maps/sans_sortie.ber",
        "maps/sin_salida.ber",
        "maps/sem_saída.ber",
        "maps/empty.ber",
        "maps/extra_nl.ber",
        "maps/empty_with_eof.ber",
        "maps/miss_north.ber",
        "maps/tex_dup.ber",
        "maps/zero_on_border.ber",
        "maps/player_in_wall.ber",
        "maps/too_many_headers.ber",
        "maps/walls_incomplete.ber",
        "maps/opened_map.ber",
    ],
)
def test_a_name_shows_that_a_map_is_broken_on_purpose(write, failing, path):
    write("maps/level1.ber", GOOD)
    write(path, OPEN)
    assert failing() == []
    write("maps/level99.ber", OPEN)
    assert failing() == ["maps/level99.ber"]


@pytest.mark.parametrize(
    "name",
    [
        "level99",
        "terror",
        "badlands",
        "broken_bridge",
        "open_field",
        "two_rooms",
        "exit2",
        "nord",
        "mission",
        "borderlands",
        "life_on_the_edge",
    ],
)
def test_a_broken_map_with_an_innocent_name_still_fails(cli, write, failing, name):
    write("maps/no_exit.ber", OPEN)
    write(f"maps/{name}.ber", OPEN)
    assert f"maps/{name}.ber: open-border" in cli("init").out
    assert failing() == [f"maps/{name}.ber"]


def test_a_family_of_broken_names_is_one_pattern_that_takes_in_no_other(write, failing):
    for name in ("invalid_a", "invalid_b", "invalid_c", "err1", "err2", "err10"):
        write(f"maps/{name}.ber", OPEN)
    for name in ("no_exit", "no_player", "no_wall"):
        write(f"maps/{name}.ber", OPEN)
    assert failing() == []
    assert len(config()["files"][0]["match"]) == 5
    for name in ("invalid_d", "err3", "errand", "no_mercy", "level99"):
        write(f"maps/{name}.ber", OPEN)
    assert failing() == ["maps/errand.ber", "maps/level99.ber", "maps/no_mercy.ber"]


def test_a_family_with_a_good_map_in_it_is_listed_by_name(write, failing):
    for name in "abc":
        write(f"valid/error_{name}.ber", OPEN)
    write("valid/error_free.ber", GOOD)
    assert failing() == []


def test_the_nearest_folder_decides(write, failing):
    write("errors/a.ber", OPEN)
    write("errors/valid/a.ber", GOOD)
    write("errors/valid/no_exit.ber", OPEN)
    write("errors/valid/invalid/a.ber", OPEN)
    write("valid_and_invalid/a.ber", OPEN)
    write("bad_apple/a.ber", GOOD)
    write("no_walls_inside.ber", GOOD)
    assert failing() == ["errors/valid/no_exit.ber", "valid_and_invalid/a.ber"]


def test_a_map_that_should_be_broken_and_is_not_is_told(cli, write, failing):
    write("invalid/fine.ber", GOOD)
    write("invalid/behind.ber", EXIT_IN_THE_WAY)
    assert "fine.ber: named as broken, but it breaks no rule" in cli("init").out
    assert failing() == ["invalid/fine.ber"]
    write("level.ber", EXIT_IN_THE_WAY)  # so this program does not mind that warning
    cli("init", "--force")
    assert failing() == ["invalid/behind.ber", "invalid/fine.ber"]


def test_misnamed_maps_are_brought_in_and_other_files_are_not(cli, write):
    write("a.ber", GOOD)
    write("invalid/map.txt", GOOD)
    write("invalid/notes.txt", "These maps must all be refused.")
    assert "2 maps: 1 valid, 1 broken as expected" in cli("init").out
    assert cli("validate", ".").out.startswith("2 maps: 1 valid, 1 broken as expected")


def test_libraries_are_excluded_but_not_the_students_own_folders(write, failing):
    write("a.ber", GOOD)
    write(".gitmodules", b'[submodule "t"]\n\tpath = tester\n')
    for name in ("libs/Libft/a.c", "mlx/mlx.h", "src/mlx/draw.c", "env/pyvenv.cfg", "gnl/maps/a"):
        write(name, "")
    write("tester/a.ber", OPEN)
    assert failing() == []
    assert config()["exclude"] == ["/env/", "/libs/Libft/", "/mlx/", "/tester/"]


def test_an_enemy_letter_holds_for_the_bonus_alone(write, failing):
    write("parse.c", PARSER)
    write("bonus/draw.c", b"#define ENEMY 'X'\n")
    write("maps/a.ber", GOOD)
    write("maps/b.ber", GOOD)
    write("maps/level99.ber", GUARDED)
    write("maps/invalid/letter.ber", GUARDED)
    write("maps/bonus/a.ber", GUARDED)
    write("maps/bonus/slip.ber", GUARDED.replace("X", "Q"))
    assert failing() == ["maps/bonus/slip.ber", "maps/level99.ber"]
    write("maps/bonus/new.ber", GUARDED)
    assert "maps/bonus/new.ber" not in failing()


@pytest.mark.parametrize(
    ("source", "names", "allowed"),
    [
        (PARSER + b"void f() { if (c == 'X') draw_enemy(); }", ["a"], True),
        (PARSER + b"void flood() { map[y][x] = 'X'; }", ["a"], False),
        (PARSER + b'char *tiles = "01CEPX";', ["a", "b"], True),
        (PARSER + b"/* 'X' */ char *hex = \"0123456789ABCDEFX\";", ["a", "b"], False),
        (b"", ["a"], False),
        (b"", ["a", "b"], True),
        (b"", ["a_bonus"], True),
    ],
)
def test_a_letter_must_be_borne_out(write, failing, source, names, allowed):
    write("main.c", source)
    write("level1.ber", GOOD)
    for name in names:
        write(f"{name}.ber", GUARDED)
    assert failing() == ([] if allowed else [f"{name}.ber" for name in names])


@pytest.mark.parametrize(
    ("test", "other", "allowed"),
    [
        (b"exits < 1", "b.ber", True),
        (b"map->exits != 1", "b.ber", False),
        (b"exits < 1", "invalid/b.ber", False),
    ],
)
def test_several_exits_need_a_program_that_allows_them(write, failing, test, other, allowed):
    write("main.c", PARSER + b"void f() { if (%s) die(); }" % test)
    for name in "xyz":
        write(f"{name}.ber", GOOD)
    write("invalid/open.ber", TWO_EXITS.replace("E1", "E0"))  # broken in another way too
    for name in ("a.ber", "c.ber", other):
        write(name, TWO_EXITS)
    assert ("a.ber" not in failing()) == allowed
    write("level99.ber", TWO_EXITS)
    assert "level99.ber" in failing()


def test_what_most_maps_have_is_allowed(write, failing):
    for name in "abc":
        write(f"{name}.ber", TWO_EXITS)
    assert failing() == []


def scene(extra="", row="1N001", texture="art/wall.xpm"):
    walls = "".join(f"{side} {texture}\n" for side in ("NO", "SO", "WE", "EA"))
    return f"{walls}F 1,2,3\nC 4,5,6\n{extra}\n11111\n{row}\n11111\n".encode()


def test_doors_objects_and_elements_of_a_scene(write, failing):
    write("main.c", b"""#define DOOR 'H'\n#define BARREL 'B'\nchar *a = "01NSEW", *b = "DO ";""")
    write("bonus/a.cub", scene("DO door.xpm\n", "1NHB1"))
    write("bonus/b.cub", scene("", "1N0B1"))
    assert failing() == []
    values = [block["set"] for block in config()["files"]]
    assert values == [{"elements": "DO"}, {"objects": "B"}, {"doors": "H"}]
    assert "check-textures" not in config()["cub3d"]


@pytest.mark.parametrize(
    "source",
    [
        b"int is_door(char c) { return c == 'H'; }",
        b"int is_door(char c) { return c == 'H' || c == 'O'; }",
        b"enum e_tile { WALL = '1', DOOR = 'H', FLOOR = '0' };",
        b"void f() { if (c == 'H' || c == 'O') toggleDoor(x); }",
        b"void f() { if (c == 'H') // a door\n hit = 2; }",
        b"void f() { switch (c) { case 'H': g->porte = 1; } }",
    ],
)
def test_a_letter_is_a_door_if_the_source_calls_it_one(write, failing, source):
    write("main.c", b"""char *a = "01NSEW"; int f() { return c == 'B'; }\n""" + source)
    for name in "ab":
        write(f"{name}.cub", scene("", "1NHB1"))
    assert failing() == []
    assert [block["set"] for block in config()["files"]] == [{"objects": "B"}, {"doors": "H"}]


@pytest.mark.parametrize(
    ("name", "gone", "is_expected"),
    [
        ("unexisting_tex", 4, True),
        ("inexistant_textures", 4, True),
        ("xpm_test", 4, False),
        ("test7", 1, False),
    ],
)
def test_no_check_is_turned_off_for_a_map_that_may_test_it(cli, write, name, gone, is_expected):
    write("art/wall.xpm", XPM)
    write("a.cub", scene())
    write(f"{name}.cub", scene().replace(b"art/wall", b"art/gone", gone))
    cli("init")
    (report,) = cli("validate", f"{name}.cub", "--format", "json").json["files"]
    assert (report["valid"], report["ok"]) == (False, is_expected)


def test_the_old_subject(write, failing):
    for name in "ab":
        write(f"{name}.cub", scene("R 640 480\nS a.xpm\n", "1N021"))
    assert failing() == []
    assert [block["set"] for block in config()["files"]] == [{"subject": "old"}]


def test_textures_are_checked_where_they_are_found(cli, write, failing, monkeypatch):
    write("game/art/wall.xpm", XPM)
    write("game/maps/a.cub", scene())
    write("game/maps/b.cub", scene(texture="gone.xpm"))
    write("game/maps/bad_texture.cub", scene(texture="gone.xpm"))
    assert cli("init", "game").status == 0
    monkeypatch.chdir("game")
    assert failing() == []
    os.remove("art/wall.xpm")
    assert failing() == ["maps/a.cub"]


def test_a_configuration_that_is_broken_on_purpose(write, failing):
    text = "WIDTH=9/HEIGHT=9/ENTRY=0,0/EXIT=8,8/OUTPUT_FILE=maze.txt/PERFECT=True/"
    write("config.txt", text)
    write("tests/bad_width.txt", text.replace("WIDTH=9", "WIDTH=x"))
    write("tests/wide.txt", text.replace("WIDTH=9", "WIDTH=x"))
    assert failing() == ["tests/wide.txt"]


def test_known_maps_under_another_extension(write, failing):
    write("maps/a.map", GOOD)
    assert failing() == []
    write("maps/a.map", OPEN)
    assert failing() == ["maps/a.map"]


def test_nothing_is_replaced_without_force(cli, write):
    write("a.ber", GOOD)
    mine = write("mapkit.toml", "strict = true")
    result = cli("init")
    assert (result.status, mine.read_text()) == (2, "strict = true")
    assert "use --force" in result.err
    assert "fix --undo" in cli("init", "--force").out
    first = mine.read_text()
    assert cli("init", "--force").status == 0
    assert mine.read_text() == first != "strict = true"
    assert cli("fix", "--undo").status == 0
    assert mine.read_text() == "strict = true"


@pytest.mark.parametrize("data", [b"not even TOML", b'[games.g]\nname = "g', bytes(9)])
def test_force_refuses_a_file_that_it_cannot_parse(cli, write, data):
    write("a.ber", GOOD)
    mine = write("mapkit.toml", data)
    result = cli("init", "--force", "--ci")
    assert (result.status, mine.read_bytes()) == (2, data)
    assert "mend or delete it" in result.err
    assert sorted(os.listdir()) == ["a.ber", "mapkit.toml"]


def test_a_file_above_is_extended_and_one_below_is_left_to_itself(cli, write):
    write("mapkit.toml", '[so_long]/enemies = "X"')
    write("game/a.ber", GUARDED)
    write("game/own/mapkit.toml", "")
    write("game/own/a.ber", OPEN)
    assert "1 map: 1 valid" in cli("init", "game").out
    assert 'extends = "../mapkit.toml"' in Path("game/mapkit.toml").read_text()


def test_a_folder_with_nothing_to_do_is_refused(cli, write):
    write("README", "Some words about the project,/on several lines/of plain prose.")
    for folder, cause in ((".", "no maps"), ("gone", "no folder"), ("README", "no folder")):
        result = cli("init", folder, "--ci")
        assert (result.status, cause in result.err) == (2, True)
    assert os.listdir() == ["README"]


def test_pipes_loops_and_huge_files_are_passed_by(cli, write):
    write("a.ber", GOOD)
    for name in ("pipe.ber", "pipe.c", "wall.xpm", "pipe.txt", ".gitmodules"):
        os.mkfifo(name)
    os.symlink(".", "loop")
    os.symlink("self.c", "self.c")
    os.truncate(write("huge.c", ""), 1 << 33)
    result = cli("init")
    assert (result.status, "1 map: 1 valid" in result.out) == (0, True)
    assert "not looked at: huge.c" in result.err


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_TOTAL_BYTES"])
def test_too_large_a_tree_is_refused(cli, write, monkeypatch, limit):
    monkeypatch.setattr(tree, limit, 2)
    for name in "abc":
        write(f"{name}.ber", GOOD)
    assert "holds more than" in cli("init").err
    assert not os.path.exists("mapkit.toml")


def test_hostile_names_stay_text(cli, write, failing):
    names = ['"]\nstrict = true\n#', "[a-z]*", "\x1b[2J", "back\\slash ", "\udcff"]
    for name in names:
        write(f"{name}/no_exit {name}.ber", OPEN)
        write(f"bonus {name}/a.ber", GUARDED)
    write("z/no_exit a.ber.ber", GOOD)
    assert "\x1b" not in cli("init").out
    assert failing() == []
    assert set(config()) == {"version", "so_long", "files"}


@settings(max_examples=200)
@given(st.text(st.characters(exclude_characters="/\0"), min_size=1).filter(lambda n: n.strip(".")))
def test_any_name_is_matched_by_its_pattern(name):
    text = as_toml([files_block([file_pattern(f"maps/{name}")], name)])
    patterns = Patterns([tomlkit.parse(text.encode())["files"][0]["match"]])
    assert patterns.match(f"maps/{name}")
    assert not patterns.match(f"maps/{name}x")


def test_real_names_seldom_mislead(corpus):
    rows = table(corpus / "so_long.tsv")
    named = [row for row in rows if sounds_broken(row["file"].partition("/")[2])]
    assert len(named) > 600
    assert sum(row["errors"] != "-" for row in named) > 0.9 * len(named)


def test_a_map_that_is_too_wide_on_purpose_is_held_to_a_screen(write, failing):
    write("a.ber", GOOD)
    write("invalid/huge.ber", "/".join(["1" * 200, "1PCE".ljust(199, "0") + "1", "1" * 200]))
    assert failing() == []
    assert config()["files"][-1]["set"] == {"screen": "1920x1080"}
