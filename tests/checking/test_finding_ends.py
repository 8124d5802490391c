"""Where a finding ends, and unsaved text that is checked under its project."""

import json
from pathlib import Path

import pytest

import mapkit
from mapkit.check.manual import sample_file
from mapkit.check.verdict import judge
from mapkit.core.parts import samples_of
from mapkit.tasks.load import Loader
from mapkit.tasks.validate import validate_companion, validate_file
from tests.amazeing.mazes import CONFIG, GOOD, WITH_LOOP
from tests.support import games_with, text_of

SCENE = "NO a.xpm/SO a.xpm/WE a.xpm/EA a.xpm/F 1,2,3/C 4,5,6//111/1N1/111/"


@pytest.mark.parametrize(
    ("game", "rows", "rule", "covered"),
    [
        ("so_long", "111111/1PXCE1/111111/", "unknown-tile", "X"),
        ("so_long", "1100011/1P0C0E1/1111111/", "open-border", "000"),
        ("so_long", "111100/0P0CE1/111111/", "open-border", "00"),
        ("so_long", "1 1 0 0 1/1 P C E 1/1 1 1 1 1/", "open-border", "0 0"),
        ("so_long", "My first map/11111/1PCE1/11111/", "unknown-tile", "My first map"),
        ("so_long", "11111/1PCE1 // start here  /11111/", "unknown-tile", "// start here"),
        ("so_long", "11111/1PCE1/11111/1111/", "not-rectangular", ""),
        ("so_long", "11111/1PCE1/10001001/11111/", "not-rectangular", "001"),
        ("so_long", "11111/10001001 // oops/1PCE1/11111/", "not-rectangular", "001"),
        ("so_long", "11111/  1PCE1/11111/", "whitespace", "  "),
        ("so_long", "1,1,1,1,1/1,P,C,E,1/1,1,1,1,1/", "unknown-tile", ","),
        ("cub3d", SCENE.replace("1,2,3", "1,+2,3"), "loose-syntax", "+"),
        ("cub3d", SCENE.replace("F ", "F\t"), "loose-syntax", "\t"),
        ("amazeing", GOOD.replace("EEESS", "EEXSS"), "bad-footer", "X"),
        ("amazeing", GOOD.replace("956A", "956A11 # oops"), "not-rectangular", "11"),
        ("2048", "2 0 0 0/0 1000 0 0/0 0 0 0/0 0 0 2/", "unknown-tile", "1000"),
        ("cub3d", SCENE.replace("1,2,3", " 1,2,300  "), "bad-colour", "1,2,300"),
        ("amazeing", CONFIG.replace("=4", " = four "), "bad-config", "four"),
        ("amazeing", CONFIG.replace("=4", " 4"), "bad-config", "WIDTH 4"),
        ("amazeing", GOOD.replace("0,0", "(0, 0)"), "bad-footer", "(0, 0)"),
        ("amazeing", GOOD.replace("956A", "956A11"), "not-rectangular", "11"),
        ("amazeing", GOOD.replace("D513", "  5513"), "open-border", "5"),
    ],
)
def test_a_finding_covers_its_text(game, rows, rule, covered):
    text = text_of(rows.replace("// ", "\0")).replace("\0", "// ")
    findings = mapkit.validate(mapkit.loads(text, game=game)).findings
    found = next(finding for finding in findings if finding.rule == rule)
    assert (found.end_line, found.end_column) == (found.line, found.column + len(covered))
    assert text.split("\n")[found.line - 1][found.column - 1 :].startswith(covered)


@games_with(where=lambda game: game.samples)
def test_every_rule_ends_within_its_line(game):
    for sample in samples_of(game).bad.values():
        for found in judge(sample_file(game, sample)).report.findings:
            assert found.end_line == found.line
            if found.line is None:
                assert found.end_column is None
            else:
                line = sample.text.splitlines()[found.line - 1]
                assert found.column <= found.end_column <= max(found.column, len(line) + 1)


def test_the_ends_are_in_the_json(cli, write):
    result = cli("validate", write("a.ber", "1100011/1P0C0E1/1111111/"), "--format", "json")
    (found,) = result.json["files"][0]["findings"]
    assert [found[key] for key in ("line", "column", "end_line", "end_column")] == [1, 3, 1, 6]


def rules(report):
    return [finding.rule for finding in report.findings]


def test_unsaved_text_is_read_under_the_project_of_its_path(write):
    write("p/mapkit.toml", b'[[files]]\nmatch = "bonus/*"\nset = { enemies = "X" }\n')
    write("p/bonus/a.ber", "saved long ago")
    text = text_of("1111111/1PCE001/10000X1/1111111/")
    assert mapkit.validate(mapkit.loads(text, path=Path("p/bonus/a.ber"))).valid
    assert rules(mapkit.validate(mapkit.loads(text, path="p/new.ber"))) == ["unknown-tile"]
    assert rules(mapkit.validate(mapkit.loads(text, path="p/bonus/a.BER"))) == ["extension"]
    assert rules(mapkit.validate(mapkit.loads(text))) == ["unknown-tile"]


def test_unsaved_text_of_a_declared_game(write):
    write("p/mapkit.toml", b'[games.mine]\nlike = "so_long"\nextension = ".mine"\n')
    loaded = mapkit.loads(text_of("11111/1PCE1/11111/"), path="p/a.mine")
    assert (loaded.game, loaded.path, mapkit.validate(loaded).valid) == ("mine", "p/a.mine", True)


def test_unsaved_tiled_text(write):
    level = mapkit.generate(seed=1)
    mapkit.export(level, "saved.tmj")
    text = json.dumps(json.loads(Path("saved.tmj").read_text()))
    assert mapkit.loads(text, path="unsaved.tmj").rows == level.rows


def test_an_unsaved_configuration_is_checked_with_its_saved_or_unsaved_maze(write):
    write("p/maze.txt", WITH_LOOP)
    report = mapkit.validate(mapkit.loads(text_of(CONFIG), path="p/config.txt"))
    assert rules(report.companion) == ["not-perfect"]
    for name in ("p/config.txt", "nowhere/config.txt"):
        configuration = validate_file(Loader(), name, text_of(CONFIG).encode()).file
        assert validate_companion(Loader(), configuration, text_of(GOOD).encode()).report.valid
