"""What `fix` and `export` never do, whatever a rule offers or a link leads to."""

import os
from dataclasses import replace

import pytest

import mapkit
from mapkit.check import fixer
from mapkit.check.checker import check
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from mapkit.formats.level_io import level_bytes, retyped
from mapkit_editor.model.problems import check_level
from tests.support import level_of, text_of

GOOD = "11111/1PCE1/11111/"
CUT_OFF = "111111/1PE1C1/111111/"
TABLE = b"""[games.g]
extension = ".g"
enclosed = "border"
[games.g.tiles]
"1" = { is = "solid" }
"0" = { is = "floor" }
"2" = { is = "player" }
"3" = { is = "collect" }
"4" = { is = "exit" }
"""


def reckless(typed, result, kind="repair", **options):
    """A level whose first rule offers to replace all of its text by `result`."""
    level, text = level_of(typed, **options), text_of(result)

    def retype(level):
        edits = dict.fromkeys(range(1, level.source.text.last_line + 1), ())
        return [Fix(retyped(level, edits | {1: text.splitlines()}), "retyped")]

    def faults(level):
        if level.source.text.string == text_of(typed):
            yield Fault("wrong", "", **{kind: retype})

    def rules():
        own = rules_of(level.game).rules
        is_broken = bool(check(level))
        rule = Rule("reckless", "For a test.", lambda it: faults(it) if is_broken else ())
        return Rulebook([rule, *own])

    return replace(level, game=replace(level.game, rules=rules))


@pytest.mark.parametrize("result", [f"MY FIRST MAP/{GOOD}", f"{GOOD}my first map/", GOOD])
def test_a_safe_fix_leaves_words_where_they_are_as_typed(result):
    level = reckless(f"my first map/{GOOD}", result, "safe_fix")
    assert fixer.fix(level).changes == ()
    assert fixer.fix_fault(level, check(level)[0]) is None
    assert ("reckless", "safe") not in fixer.working_fixes(level)


def test_if_only_words_are_wrong_a_repair_removes_them_and_changes_no_cell():
    level = reckless(f"my first map/{GOOD}", "11111/11111/1PCE1/11111/")
    assert level_bytes(fixer.fix(level, repair=True).level).decode() == text_of(GOOD)
    assert fixer.fix_fault(level, check(level)[0]).changes == ()


@pytest.mark.parametrize(
    "typed", [f"10001/{GOOD}", f"{GOOD}100/", f"11011//{GOOD}", f"10001/{GOOD}00000/"]
)
def test_lines_of_tiles_around_a_valid_map_are_not_built_into_it(cli, write, typed):
    path = write("a.ber", typed)
    assert "valid without line" in cli("fix", "--repair", path).out
    assert path.read_text() == text_of(typed)
    assert {finding.fix for finding in mapkit.validate(path).findings} == {None}


def test_a_room_that_is_cut_off_is_still_a_part_of_the_map():
    level = level_of(f"11111/1C001/{GOOD}")
    assert "opened 1 wall" in fixer.fix(level, repair=True).changes[0]


def test_no_right_line_is_dropped_for_a_wrong_one(cli, write):
    scene = "NO north.xpm/SO a.xpm/WE a.xpm/EA a.xpm/F 1,2,3/C 4,5,6//111/1N1/111/"
    for wrong in ("NO doors\n", "no doors\n", "NO ./notes.txt\n", "F 1,2\n"):
        path = write("a.cub", (wrong + text_of(scene)).encode())
        cli("fix", "--repair", path)
        assert path.read_text() in (text_of(scene), wrong + text_of(scene))


def test_no_rule_can_keep_words_in_place_of_an_element():
    rest = "SO a.xpm/WE a.xpm/EA a.xpm/F 1,2,3/C 4,5,6//111/1N1/111/"
    level = reckless(f"NO notes.txt/NO north.xpm/{rest}", f"NO notes.txt/{rest}", game="cub3d")
    assert b"north.xpm" in level_bytes(fixer.fix(level, repair=True).level)


def test_no_repair_removes_every_piece_of_a_kind():
    level = reckless("110111/1PCEX1/111111/", "111111/1PCE01/111111/", enemies="X")
    assert fixer.fix(level, repair=True).refusal == "a repair would remove every enemy X 'X'"
    assert fixer.fix_fault(level, check(level)[0]).changes == ()
    assert not fixer.can_repair(level, check(level))
    one_of_two = reckless("1101111/1PCEXX1/1111111/", "1111111/1PCEX01/1111111/", enemies="X")
    assert fixer.fix(one_of_two, repair=True).changes == ("retyped",)


@pytest.mark.parametrize(
    ("name", "typed", "way"),
    [
        ("a.g", "1,1,1,1,1,1/1,2,0,3,4,1/1,0,0,0,0,1/1,1,1,1,1,1/", '`separator = ","`'),
        ("a.g", "1:1:1:1:1/1:2:3:4:1/1:1:1:1:1/", "':' stands between"),
        ("a.lay", "\t%%%%%/\t%P .%/\t%%%%%/", "a tab recurs"),
        ("a.g", "11111111>/12003041>/10000001>/11111111>/", "'>' recurs"),
        ("a.g", "111111/1hg041/111111/", "'g' and 'h' may stand for"),
        ("a.g", "1111111111/1122003311/1100004411/1111111111/", "`cell-width = 2`"),
        ("a.g", "11111111/12a0b0c1/1d3e4f01/11111111/", "`tiles`"),
        ("a.ber", "111111111/1PX0X0X01/1XC0X0EX1/111111111/", "the option 'enemies'"),
    ],
)
def test_another_notation_is_left_with_the_way_to_read_it(cli, write, name, typed, way):
    write("mapkit.toml", TABLE)
    path = write(name, typed)
    assert way in cli("fix", "--repair", path).out
    assert path.read_text() == text_of(typed)
    assert {finding.fix for finding in mapkit.validate(path).findings} == {None}
    assert not mapkit.fix(path, repair=True).changes


def test_no_single_fault_is_repaired_around_characters_that_have_no_repair():
    level = level_of("5(#/#@$.#/#####", "sokoban")
    results = [fixer.fix_fault(level, fault) for fault in check(level) if fault.fix]
    assert results
    assert all("run-length" in result.refusal and not result.changes for result in results)
    assert {problem.finding.fix for problem in check_level(level, ()).problems} == {None}


@pytest.mark.parametrize("link", ["symlink", "link"])
@pytest.mark.parametrize("real", ["bad/a.ber", "maps/a.ber"])
def test_an_expected_failure_is_left_under_every_name(cli, write, link, real):
    write("mapkit.toml", b'[[files]]\nmatch = "bad/"\nexpect = "invalid"')
    write("bad/keep", b""), write("maps/keep", b"")
    (other,) = {"bad/a.ber", "maps/a.ber"} - {real}
    getattr(os, link)(write(real, CUT_OFF).resolve(), other)
    for path in (".", "maps", "maps/a.ber"):
        assert "maps/a.ber: passed over" in cli("fix", "--repair", path).out
    assert mapkit.validate("maps/a.ber").findings[0].fix is None
    assert not mapkit.fix("maps/a.ber", repair=True).changes
    assert os.path.samefile(real, other)
    assert not mapkit.validate(real).valid


def test_an_expected_failure_of_another_project_is_left_too(cli, write):
    write("one/mapkit.toml", b'[[files]]\nmatch = "*.ber"\nexpect = "invalid"')
    os.link(write("one/a.ber", CUT_OFF), "hard.ber")
    os.symlink("one/a.ber", "soft.ber")
    assert "Changed 0" in cli("fix", "--repair", "soft.ber").out
    os.remove("soft.ber")
    assert "Changed 0" in cli("fix", "--repair", ".").out


def test_fix_follows_a_link_out_of_the_project_only_if_it_is_named(cli, write):
    outside, inside = write("out.ber", GOOD + "/"), write("repo/other/b.ber", GOOD + "/")
    write("repo/maps/a.ber", GOOD)
    os.symlink("../../out.ber", "repo/maps/link.ber")
    os.symlink("../other/b.ber", "repo/maps/near.ber")
    result = cli("fix", "repo")
    assert (result.status, "Changed 1 of 4" in result.out) == (2, True)
    assert "link.ber: a link leads it out of the project" in result.err
    assert (outside.read_text(), inside.read_text()) == (text_of(GOOD + "/"), text_of(GOOD))
    assert cli("fix", "repo/maps/link.ber").status == 0
    assert outside.read_text() == text_of(GOOD)


@pytest.mark.parametrize(
    ("picture", "flags"),
    [("a.png", []), ("out/a.png", ["-o", "repo/out"]), ("a.tmx.tiles.png", ["-o", "repo/a.tmx"])],
)
def test_export_follows_no_link_out_of_the_project(cli, write, picture, flags):
    kept = write("keep.txt", b"kept")
    write("repo/mapkit.toml", b""), write("repo/out/keep", b"")
    os.symlink(kept.resolve(), f"repo/{picture}")
    assert cli("export", write("repo/a.ber", GOOD), "--force", *flags).status == 2
    assert kept.read_bytes() == b"kept"
    assert cli("export", "repo/a.ber", "--force", "-o", f"repo/{picture}").status == 0


@pytest.mark.parametrize(
    ("picture", "flags"),
    [
        ("a.png", []),
        ("b.gif", ["--route", "-o", "b.gif"]),
        ("sheet.png", ["b.ber", "-o", "sheet.png"]),
        ("a.tmj.tiles.png", ["-o", "a.tmj"]),
    ],
)
def test_a_picture_replaces_only_a_picture(cli, write, picture, flags):
    write("a.ber", GOOD), write("b.ber", GOOD)
    path = write(picture, b"notes")
    result = cli("export", "a.ber", *flags)
    assert (result.status, path.read_bytes()) == (2, b"notes")
    assert "is no picture; use --force" in result.err
    assert cli("export", "a.ber", "--force", *flags).status == 0
    if os.path.exists("a.tmj"):
        os.remove("a.tmj")
    assert cli("export", "a.ber", *flags).status == 0


@pytest.mark.parametrize(
    ("output", "is_tried"), [("text", True), ("json", True), ("concise", False), ("github", False)]
)
def test_a_repair_is_tried_only_where_its_answer_shows(cli, write, monkeypatch, output, is_tried):
    trials = []
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.setattr(fixer, "working_fixes", lambda *given: trials.append(given) or set())
    result = cli("validate", write("a.ber", CUT_OFF), "--format", output)
    assert bool(trials) == is_tried
    assert ("--repair --diff` shows" in result.err) != is_tried


def test_a_hint_names_its_setting_as_a_flag_or_as_an_option():
    (enemy,), (start,) = (
        check(level_of("111111/1PCEX1/111111")),
        check(level_of("111111/1PCEP1/111111")),
    )
    assert enemy.hint_with_flag == "if 'X' is an enemy, say so with --set enemies=X"
    assert enemy.hint_with_option == "if 'X' is an enemy, say so with X in the option 'enemies'"
    assert start.hint_with_flag.endswith("say so with --set several-starts")
    assert start.hint_with_option.endswith("say so with the option 'several-starts'")
