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

    def with_quirk(quirk, folder="game"):
        write(f"{folder}/maze.txt", "D53/93A/EC6//0,0/2,2/EESS/")
        write(f"{folder}/config.txt", "WIDTH=3/ALGORITHM=comb/")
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
    assert "the warning no-42, which fails nothing" in result.err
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


@pytest.mark.parametrize(
    ("quirk", "said"),
    [("SMALL_MAZES_ONLY", "rejected"), ("SHRINKS_LARGE_MAZES", "accepted, with other values")],
)
def test_a_size_limit_is_the_program_s_own_choice(program, cli, quirk, said):
    result = cli("test", program(quirk), "--only", "disputed/large")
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
