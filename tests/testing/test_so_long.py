"""so_long's cases, on small programs with one behaviour each."""

import os
import re

import pytest

import mapkit
from mapkit.core.parts import rules_of
from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.suites.so_long.maps import CONTROL_SIZES, Maps, generated
from tests.testing.support import (
    contents,
    group_of,
    only,
    results_of_each,
    running_programs,
    without_passes,
)

REFUSALS = {rule.name for rule in rules_of(GAME).rules if rule.severity == "error"} - {
    "spawn-distance"
} | {
    "arguments",
    "sprites",
}
ALL_WELL = {"pass": REFUSALS | {"valid"}, "disputed": {"disputed"}}
NO_CREDIT = {"not-checked": REFUSALS | {"valid", "disputed"}}


BEHAVIOURS = {
    "ACCEPTS_ALL": ALL_WELL
    | {"pass": {"valid", "sprites"}, "accepted-invalid": REFUSALS - {"sprites"}},
    "CORRECT": ALL_WELL,
    "USES_STDOUT": ALL_WELL,
    "NEEDS_CRLF": ALL_WELL,
    "WINDOW_FIRST": ALL_WELL,
    "LEAKS": ALL_WELL,
    "CHATTERS": ALL_WELL,
    "WRITES_A_FILE": ALL_WELL,
    "LEAVES_A_DAEMON": ALL_WELL,
    "NO_MESSAGE": ALL_WELL | {"pass": {"valid"}, "bad-message": REFUSALS},
    "NO_PATH_CHECK": ALL_WELL
    | {"pass": ALL_WELL["pass"] - {"unreachable"}, "accepted-invalid": {"unreachable"}},
    "ONE_LINE_ERROR": ALL_WELL | {"pass": {"valid"}, "bad-message": REFUSALS},
    "ABORTS": ALL_WELL | {"pass": {"valid"}, "crash": REFUSALS | {"disputed"}},
    "FLOODS": ALL_WELL | {"pass": {"valid"}, "hang": REFUSALS | {"disputed"}},
    "REJECTS_ALL": NO_CREDIT | {"rejected-valid": {"valid"}},
    "HANGS": NO_CREDIT | {"hang": {"valid"}},
    "SILENT": {
        "not-checked": {"valid", "sprites"},
        "disputed": {"disputed"},
        "accepted-invalid": REFUSALS - {"sprites"},
    },
}


def test_each_behaviour_gets_its_results_and_no_others(build_each, only_tools):
    programs = build_each(BEHAVIOURS)
    only_tools("Xvfb")  # Finding the line of every crash would take long.
    before = contents("game")
    # Each wrongly opened window is watched for long, so that program goes first, with more jobs.
    own_flags = {"ACCEPTS_ALL": ["--jobs", 24]}
    assert results_of_each(programs, by=group_of, at_once=6, own_flags=own_flags) == BEHAVIOURS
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


LATE_FAULTS = {
    "IGNORES_MISSING_SPRITE": {"accepted-invalid": {"sprites/missing/sprites/player.xpm"}},
    "CRASHES_ON_EMPTY_SPRITE": {"crash": {"sprites/empty/sprites/player.xpm"}},
    "CRASHES_LATE": {"crash": {"valid/stays-open"}},
    "REFUSES_LATE": {},
    "SMALL_BUFFER": {"rejected-valid": {"valid/large"}},
    "SMALL_MAPS_ONLY": {"disputed": {"valid/large"}},
}


def test_sprites_late_ends_and_a_large_map(build_each):
    cases = only("sprites", "valid/stays-open", "valid/large", "open-border/top")
    found = results_of_each(build_each(LATE_FAULTS), *cases, at_once=6)
    assert without_passes(found) == LATE_FAULTS


def test_a_sprite_past_the_limit_is_named_as_not_checked(build, cli, monkeypatch):
    monkeypatch.setattr("mapkit.tester.suites.so_long._sample", lambda sprites: sprites[:1])
    program = build("CORRECT")
    unchecked = cli("test", program).out.partition("Not checked:")[2]
    assert "  sprites/wall.xpm, missing or empty: run with --only sprites\n" in unchecked
    assert "player.xpm" not in unchecked
    assert "wall.xpm" not in cli("test", program, "--only", "sprites").out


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


def test_own_maps_follow_mapkit_toml_and_bonus_maps_are_not_blamed(build, results, write):
    for path in ("bonus/a", "invalid/a", "unsorted/a", "old/a"):
        write(f"maps/{path}.ber", "111111/1PCEX1/111111/")
    write("maps/lenient/a.ber", "11110/1PCE1/11111/")
    write("maps/invalid/sound.ber", "11111/1PCE1/11111/")
    write(
        "mapkit.toml",
        b"""exclude = ["old/"]
        files = [
            { match = "bonus/", set = { enemies = "X" } },
            { match = "invalid/", expect = "invalid" },
            { match = "lenient/", ignore = ["open-border"] },
        ]""",
    )
    program, flags = build("CORRECT"), ("--maps", "maps", "--only", "own")
    disputed = {"own/unsorted/a.ber", "own/lenient/a.ber", "own/invalid/sound.ber"}
    passed, bonus = {"valid/control", "own/invalid/a.ber"}, {"own/bonus/a.ber"}
    assert results(program, *flags, by=str) == (0, {"pass": passed, "disputed": disputed | bonus})
    os.rename(program, "game/so_long_bonus")
    assert results("game/so_long_bonus", *flags, by=str)[1]["rejected-valid"] == bonus


def test_an_older_subject_allows_several_exits_and_starts(build, results):
    program = build("OLD_SUBJECT")
    maps = {"valid/several-exits", "valid/several-starts"}
    routes = {"play/first-exit", "play/last-exit", "play/first-start"}
    older = ("--set", "several-exits", "--set", "several-starts", "--play")
    found = results(program, *older, *only(*maps, *routes), by=str)
    assert found == (0, {"pass": {"valid/control", *maps, *routes}})
    assert results(program, *older[:-1])[0] == 0
    assert results(program, "--only", "extra-piece/exit-last")[0] == 1
