"""A-Maze-ing's cases, on a small program with one behaviour at a time."""

import os
import sys

import pytest

from mapkit.tester.suites.amazeing.configs import Configs
from tests.testing.support import PROGRAMS, contents, only, results_of_each

SOME = only("valid/wide-imperfect", "bad-position/entry-is-exit", "arguments/missing-file")
VALID = {"valid/control", "valid/wide-imperfect"}
BAD = {"bad-position/entry-is-exit", "arguments/missing-file"}


@pytest.fixture
def program(write, only_tools):
    """With no display, and a maze left from an earlier run."""
    only_tools()
    source = (PROGRAMS / "a_maze_ing.py").read_bytes()

    def with_quirk(quirk, folder="game", seed_line="# SEED=42"):
        write(f"{folder}/maze.txt", "D53/93A/EC6//0,0/2,2/EESS/")
        write(f"{folder}/config.txt", f"WIDTH=3/ALGORITHM=dfs/{seed_line}/")
        choice = f"import os; os.environ.setdefault('QUIRK', '{quirk}')\n"
        return write(f"{folder}/a_maze_ing.py", choice.encode() + source)

    return with_quirk


def test_a_correct_program_passes_all_and_its_folder_is_untouched(program, cli):
    path = program("CORRECT")
    before = contents("game")
    result = cli("test", path, "--format", "json", "--jobs", 8)
    others = {c["name"]: c["result"] for c in result.json["cases"] if c["result"] != "pass"}
    assert (result.status, set(others.values())) == (0, {"disputed"})
    assert {name for name in others if not name.startswith("disputed/")} == {"arguments/none"}
    assert contents("game") == before


BEHAVIOURS = {
    "NO_MENU": {},
    "WRITES_SLOWLY": {},
    "NO_FINAL_NEWLINE": {},
    "NEEDS_ITS_OWN_KEY": {},
    "LONG_PATH": {"wrong-output": VALID},
    "ONE_ROW_TOO_MANY": {"wrong-output": VALID},
    "OWN_FILE_NAME": {"wrong-output": VALID},
    "NEVER_PERFECT": {"wrong-output": {"valid/control"}},
    "ACCEPTS_ENTRY_AS_EXIT": {"accepted-invalid": {"bad-position/entry-is-exit"}},
    "FAILS_ON_A_MISSING_FILE": {"crash": {"arguments/missing-file"}},
    "SAYS_NOTHING": {"bad-message": BAD},
    "FAILS_IN_ITS_MENU": {"crash": VALID},
    "HANGS": {"hang": {"valid/control"}, "not-checked": BAD | {"valid/wide-imperfect"}},
}


def test_each_behaviour_gets_its_results_and_no_others(program):
    programs = {quirk: program(quirk, f"game/{quirk}") for quirk in BEHAVIOURS}
    found = results_of_each(programs, *SOME, own_flags={"HANGS": ["--timeout", 1]}, at_once=7)
    for quirk, expected in BEHAVIOURS.items():
        assert found[quirk].pop("pass", set()) == (VALID | BAD).difference(*expected.values())
    assert found == BEHAVIOURS


FORTY_TWOS = {"forty-two/perfect", "forty-two/imperfect"}
BOARDS = {"board/odd-sides", "board/even-sides", "board/large"}
SEEDS = {"seed/perfect", "seed/imperfect", "seed/zero"}
FEATURES = {
    "forty-two": {
        "NO_42": {"wrong-output": FORTY_TWOS, "not-checked": {"forty-two/message"}},
        "NO_42_WITH_LOOPS": {"wrong-output": {"forty-two/imperfect"}},
        "NO_MESSAGE": {"wrong-output": {"forty-two/message"}},
        "SPEAKS_FRENCH": {},
        "LONG_PATH": {"wrong-output": {"valid/control"}},
        "ONE_ROW_TOO_MANY": {
            "wrong-output": {"valid/control"},
            "not-checked": FORTY_TWOS | {"forty-two/message"},
        },
        "SPEAKS_LATE": {},
        "ANIMATES": {},
    },
    "board": {
        "ALWAYS_PERFECT": {"wrong-output": BOARDS},
        "ONE_LOOP": {"wrong-output": BOARDS},
        "KEEPS_DEAD_ENDS": {"wrong-output": BOARDS},
        "42_ON_THE_MIDDLE": {
            "wrong-output": {"board/odd-sides"},
            "disputed": BOARDS - {"board/odd-sides"},
        },
    },
    "seed": {
        "IGNORES_THE_SEED": {
            "wrong-output": {"seed/perfect"},
            "not-checked": SEEDS - {"seed/perfect"},
        },
        "REFUSES_THE_SEED": {
            "rejected-valid": {"seed/perfect"},
            "not-checked": SEEDS - {"seed/perfect"},
        },
        "UNSEEDED_LOOPS": {"wrong-output": {"seed/imperfect"}},
        "SEED_0_IS_NONE": {"disputed": {"seed/zero"}},
        "ONE_MAZE": {"not-checked": SEEDS},
    },
}


@pytest.mark.parametrize("group", FEATURES)
def test_the_42_the_board_and_the_seed(program, group):
    programs = {quirk: program(quirk, f"game/{quirk}") for quirk in FEATURES[group]}
    found = results_of_each(programs, *only(group), at_once=6)
    for results in found.values():
        results.pop("pass", None)
    assert found == FEATURES[group]


def test_an_older_subject_asks_for_no_board(program, cli):
    result = cli("test", program("ONE_LOOP"), "--set", "subject=old", "--only", "board")
    assert (result.status, "board" in result.err) == (2, True)
    result = cli("test", program("ONE_LOOP"), "--only", "board")
    assert (result.status, "--set subject=old" in result.out) == (1, True)


@pytest.mark.parametrize(
    ("quirk", "seed_line", "expected"),
    [
        ("OWN_SEED_KEY", "#RANDOM_SEED = 7  # optional", {}),
        ("CORRECT", "", {}),
        ("OWN_SEED_KEY", "", {"not-checked": SEEDS}),
        ("IGNORES_THE_SEED", "# a seed = the same maze again", {"not-checked": SEEDS}),
        ("IGNORES_THE_SEED", "USE_SEED=False/SEED=1", {"not-checked": SEEDS}),
    ],
)
def test_only_a_seed_that_config_txt_shows_can_fail(program, others, quirk, seed_line, expected):
    assert others(program(quirk, seed_line=seed_line), "--only", "seed") == expected


@pytest.mark.parametrize("quirk", ["READS_ROW_FIRST", "WRITES_ROW_FIRST"])
def test_swapped_x_and_y_are_named(program, cli, quirk):
    result = cli("test", program(quirk), "--only", "valid/control", "--format", "json")
    assert result.status == 1
    assert "swapping x and y would mend it" in result.json["cases"][0]["detail"]


def test_a_program_that_is_still_printing_is_no_hang(program, cli):
    flags = "--only", "valid/control", "--timeout", 1, "--format", "json"
    [control] = cli("test", program("ANIMATES_FOR_LONG"), *flags).json["cases"]
    assert control["result"] == "not-checked"
    assert "still printing; if it needs more time, raise --timeout" in control["detail"]


@pytest.mark.parametrize(
    ("quirk", "said"),
    [("SMALL_MAZES_ONLY", "rejected"), ("SHRINKS_LARGE_MAZES", "accepted, with other values")],
)
def test_a_size_limit_is_the_program_s_own_choice(program, cli, quirk, said):
    result = cli("test", program(quirk), "--only", "disputed/large", "--verbose")
    assert (result.status, f"disputed/large: {said}" in result.out) == (0, True)


def test_the_report_names_the_rule_and_the_line_that_failed(program, cli):
    assert "happened: long-path: " in cli("test", program("LONG_PATH"), *SOME).out
    report = cli("test", program("FAILS_ON_A_MISSING_FILE"), *SOME).out
    assert "happened: it printed a traceback: FileNotFoundError" in report
    assert ", in read_config" in report
    assert "directory: 'arguments/missing-file/config.txt'" in report


def test_the_program_s_own_environment_is_used(program, cli, write, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    wrapper = f'#!/bin/sh\nQUIRK=LONG_PATH exec {sys.executable} "$@"\n'
    write("game/.venv/bin/python", wrapper.encode()).chmod(0o755)
    os.rename(program("CORRECT"), "game/main.py")
    result = cli("test", "game/main.py", "--game", "amazeing", "--only", "valid/control")
    assert "1 wrong-output" in result.out
    assert "--game amazeing" in result.out


def test_the_validator_agrees_with_each_case_s_group():
    expectations = {"valid": "accept", "disputed": "either"}
    for case in Configs(1, {"SEED": "1"}).cases():
        if case.name != "arguments/none":
            assert case.expect == expectations.get(case.group, "reject"), case.name
