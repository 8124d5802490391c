"""so_long's cases, on small programs with one behaviour each."""

import os
import re

import pytest

import mapkit
from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.suites.so_long.maps import CONTROL_SIZES, Maps, generated
from tests.testing.support import contents, only, running_programs

REFUSALS = {rule.name for rule in GAME.rules if rule.severity == "error"} - {"spawn-distance"} | {
    "arguments",
    "sprites",
}
ALL_WELL = {"pass": REFUSALS | {"valid"}, "disputed": {"disputed"}}
NO_CREDIT = {"not-checked": REFUSALS | {"valid", "disputed"}}


@pytest.mark.parametrize(
    ("quirk", "status", "expected"),
    [
        ("CORRECT", 0, ALL_WELL),
        ("USES_STDOUT", 0, ALL_WELL),
        ("NEEDS_CRLF", 0, ALL_WELL),
        ("WINDOW_FIRST", 0, ALL_WELL),
        ("LEAKS", 0, ALL_WELL),
        ("CHATTERS", 0, ALL_WELL),
        ("WRITES_A_FILE", 0, ALL_WELL),
        ("LEAVES_A_DAEMON", 0, ALL_WELL),
        (
            "ACCEPTS_ALL",
            1,
            ALL_WELL | {"pass": {"valid", "sprites"}, "accepted-invalid": REFUSALS - {"sprites"}},
        ),
        ("NO_MESSAGE", 1, ALL_WELL | {"pass": {"valid"}, "bad-message": REFUSALS}),
        (
            "NO_PATH_CHECK",
            1,
            ALL_WELL
            | {"pass": ALL_WELL["pass"] - {"unreachable"}, "accepted-invalid": {"unreachable"}},
        ),
        ("ONE_LINE_ERROR", 1, ALL_WELL | {"pass": {"valid"}, "bad-message": REFUSALS}),
        ("ABORTS", 1, ALL_WELL | {"pass": {"valid"}, "crash": REFUSALS | {"disputed"}}),
        ("FLOODS", 1, ALL_WELL | {"pass": {"valid"}, "hang": REFUSALS | {"disputed"}}),
        ("REJECTS_ALL", 1, NO_CREDIT | {"rejected-valid": {"valid"}}),
        ("HANGS", 1, NO_CREDIT | {"hang": {"valid"}}),
        (
            "SILENT",
            1,
            {
                "not-checked": {"valid", "sprites"},
                "disputed": {"disputed"},
                "accepted-invalid": REFUSALS - {"sprites"},
            },
        ),
    ],
)
def test_each_behaviour_gets_its_results_and_no_others(build, results, quirk, status, expected):
    program = build(quirk)
    before = contents("game")
    jobs = 16 if quirk == "ACCEPTS_ALL" else 4  # each wrongly opened window is watched for long
    assert results(program, "--jobs", jobs) == (status, expected)
    assert not running_programs()
    assert contents("game") == before


@pytest.mark.parametrize("size", CONTROL_SIZES)
@pytest.mark.parametrize("dialect", DIALECTS, ids=str)
def test_each_broken_case_has_exactly_its_one_fault(size, dialect, write):
    for seed in range(3):
        cases = Maps(generated(GAME.configure(), seed, size), dialect, seed, (60, 33)).cases()
        broken = [case for case in cases if case.expect == "reject" and case.group != "arguments"]
        assert len(broken) >= 60
        assert len({case.path(".") for case in cases}) == len(cases)
        for case in broken:
            report = mapkit.validate(
                write(case.path("."), case.data), game="so_long", ignore=["line-endings"]
            )
            assert [finding.rule for finding in report.findings] == [case.group]


def test_an_unknown_tile_never_also_blocks_the_way():
    for seed in range(10):
        suite = Maps(generated(GAME.configure(), seed, (13, 7)), DIALECTS[0], seed, (60, 33))
        odd = [case.data for case in suite.cases() if case.group == "unknown-tile"]
        assert len(odd) == 8
        for data in odd:
            walled = re.sub(rb"[^01CEP\n]", b"1", data)
            assert mapkit.validate(mapkit.loads(walled), strict=True).valid


@pytest.mark.parametrize(
    ("quirk", "expected"),
    [
        ("IGNORES_MISSING_SPRITE", {"accepted-invalid": {"sprites/missing/sprites/player.xpm"}}),
        ("CRASHES_ON_EMPTY_SPRITE", {"crash": {"sprites/empty/sprites/player.xpm"}}),
        ("CRASHES_LATE", {"crash": {"valid/stays-open"}}),
        ("REFUSES_LATE", {}),
        ("SMALL_BUFFER", {"rejected-valid": {"valid/large"}}),
        ("SMALL_MAPS_ONLY", {"disputed": {"valid/large"}}),
    ],
)
def test_sprites_late_ends_and_a_large_map(build, others, quirk, expected):
    cases = only("sprites", "valid/stays-open", "valid/large", "open-border/top")
    assert others(build(quirk), *cases) == expected


def test_sprites_behind_a_link_are_spoilt_only_in_the_copy(build, results):
    program = build("CORRECT")
    os.rename("game/sprites", "art")
    os.symlink("../art", "game/sprites")
    os.symlink("..", "art/up")
    before = {path: path.read_bytes() for path in contents("art")}
    status, found = results(program, "--only", "sprites/empty", by=os.path.basename)
    assert (status, found) == (0, {"pass": {"control", "wall.xpm", "player.xpm"}})
    assert {path: path.read_bytes() for path in contents("art")} == before


def test_a_missing_tool_is_never_a_pass(build, results, only_tools):
    program = build("CORRECT")
    only_tools("Xvfb")
    assert results(program, "--leaks") == (0, ALL_WELL | {"not-checked": {"leaks"}})


def test_with_no_display_nothing_is_credited(build, results, only_tools):
    program = build("CORRECT")
    only_tools()
    assert results(program) == (2, NO_CREDIT)


def test_own_maps_are_judged_by_the_validator(build, results, write):
    write("maps/good.ber", "11111\r/1PCE1\r/11111")
    write("maps/deep/bad.ber", "111111/1PE1C1/111111/")
    found = results(build("NO_PATH_CHECK"), "--maps", "maps", "--only", "own", by=str)
    assert found == (
        1,
        {"pass": {"valid/control", "own/good.ber"}, "accepted-invalid": {"own/deep/bad.ber"}},
    )
