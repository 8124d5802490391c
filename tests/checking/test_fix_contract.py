"""What the fixer and the verdict promise to any rule, shown with made-up ones."""

from dataclasses import replace

import pytest

import mapkit
from mapkit.check import verdict
from mapkit.check.fixer import fix, set_final_newline
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from tests.support import level_of

ROOM = "11111/10001/11111/"
CUT_OFF = "111111/1PE1C1/111111/"
MARK = 6


def under(*rules):
    level = level_of(ROOM)
    return replace(level, game=replace(level.game, rules=lambda: Rulebook(list(rules))))


def marked(level):
    return chr(level.grid.cells[MARK])


def rule(wrong, ways, severity="error"):
    """Raised when the marked cell is one of `wrong`; each of `ways` is a repair."""

    def repair(level):
        for symbol in ways:
            yield Fix(level.edited(level.grid.edited({MARK: ord(symbol)})), symbol)

    def check(level):
        return [Fault("wrong", "", repair=repair)] * (marked(level) in wrong)

    return Rule(f"no-{wrong}", "For a test.", check, severity)


@pytest.mark.parametrize(
    ("ways", "ways_out", "chosen"), [("CEP", "", "P"), ("C", "EP", "P"), ("CE", "", "C")]
)
def test_a_repair_brings_no_warning_that_it_can_avoid(ways, ways_out, chosen):
    level = under(rule("0", ways), rule("CE", ways_out, "warning"))
    assert marked(fix(level, repair=True).level) == chosen


def test_repairs_that_undo_each_other_are_given_up_at_once():
    checked = []
    counter = Rule("counter", "For a test.", lambda level: checked.append(level) or ())
    assert fix(under(rule("0", "C"), rule("C", "0"), counter), repair=True).changes == ()
    assert len(checked) == 3


@pytest.mark.parametrize("content", ["", "all: main.c"])
def test_no_final_newline_is_added_to_what_is_no_map(content):
    assert set_final_newline(fix(level_of(content)), True).changes == ()


def test_a_repair_that_was_not_tried_is_not_offered_but_a_safe_fix_is(monkeypatch):
    def offers():
        report = mapkit.validate(mapkit.loads(CUT_OFF.replace("/", "\r\n")))
        return {finding.rule: finding.fix for finding in report.findings}

    assert offers() == {"line-endings": "safe", "unreachable": "repair"}
    monkeypatch.setattr(verdict, "MAX_TRIED_CELLS", 17)
    assert offers() == {"line-endings": "safe", "unreachable": None}


@pytest.mark.parametrize(
    ("levels", "allowed_by"),
    [
        (["111111/1PCEX1/111111/"], (("enemies", "X"),)),
        (["111111/1P0EX1/111111/"], ()),
        (["111111/1PCEX1/111111/", CUT_OFF], ()),
    ],
)
def test_an_option_is_named_only_if_it_makes_the_whole_file_valid(levels, allowed_by):
    levels = tuple(map(level_of, levels))
    file = MapFile(None, levels, Settings(levels[0].options))
    assert verdict.tried(verdict.judge(file)).allowed_by == allowed_by


def test_strict_fails_on_a_warning():
    warned = mapkit.loads("11111\r\n1PCE1\r\n11111\r\n")
    assert [mapkit.validate(warned, strict=s).valid for s in (False, True)] == [True, False]


@pytest.mark.parametrize(
    ("content", "expect", "status"),
    [
        (CUT_OFF, "invalid", 0),
        (CUT_OFF, "unreachable", 0),
        (CUT_OFF, "open-border", 1),
        ("11111/1PCE1/11111/", "invalid", 1),
        (b"1\0", "invalid", 0),
    ],
)
def test_expectations_decide_the_status_and_keep_the_file(cli, write, content, expect, status):
    write("mapkit.toml", f'version = 1\n[[files]]\nmatch = "*.ber"\nexpect = "{expect}"\n')
    path = write("a.ber", content)
    before = path.read_bytes()
    assert cli("validate", path).status == status
    cli("fix", "--repair", path)
    assert path.read_bytes() == before


def test_a_newline_that_is_added_and_removed_is_no_change(cli, write):
    path = write("a.maze", "D57//0,0/2,0/EE")
    assert "Changed 0" in cli("fix", "--no-final-newline", path).out


def test_a_broken_tiled_map_is_not_rewritten(cli, write):
    cli("export", write("a.ber", CUT_OFF), "-o", "a.tmx")
    result = cli("fix", "--repair", "a.tmx")
    assert result.status == 2
    assert "convert it first" in result.out + result.err


def test_the_api_too_keeps_a_map_that_is_expected_to_fail(write):
    path = write("a.ber", CUT_OFF)
    assert mapkit.fix(path, repair=True).changes
    write("mapkit.toml", 'version = 1\n[[files]]\nmatch = "*.ber"\nexpect = "invalid"\n')
    assert not mapkit.fix(path, repair=True).changes


@pytest.mark.parametrize(("cell", "is_advised"), [("0", True), ("X", False)])
def test_no_repair_is_advised_that_would_remove_an_enemy(cli, write, cell, is_advised):
    path = write("a.ber", f"110111/1PCE{cell}1/111111/")
    for command in ("validate", "fix"):
        assert ("--repair" in cli(command, path).out) == is_advised
