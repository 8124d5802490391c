"""Choosing cases, reporting them, and repeating them."""

import shlex
import subprocess
from xml.etree import ElementTree

import pytest

from mapkit.tester.suites import game_of_program
from tests.support import need
from tests.testing.support import PROGRAMS, only


def test_the_report_shows_the_map_and_commands_that_repeat_the_failure(build, cli):
    program = build("ONE_LINE_ERROR")
    report = cli("test", program, "--only", "open-border").out
    for words in (
        "1 | 1",
        "^\n",
        "expected: the line `Error`",
        "> Error: a wrong tile",
    ):
        assert words in report
    again = shlex.split(report.partition("repeat:")[2].splitlines()[0])
    assert "2 cases: 1 pass, 1 bad-message" in cli(*again[1:]).out

    kept = cli("test", program, "--only", "open-border/top", "--keep", "cases").out
    direct = subprocess.run(
        kept.partition("repeat:")[2].splitlines()[0], shell=True, capture_output=True
    )
    assert direct.stderr == b"Error: a wrong tile\n"
    assert (
        "--force"
        in cli("test", program, "--only", "open-border/top", "--keep", "cases", "--seed", 1).err
    )


def test_junit(build, cli):
    root = ElementTree.fromstring(
        cli("test", build("ABORTS"), "--only", "too-small", "--format", "junit").out
    )
    assert (root.get("tests"), root.get("failures")) == ("5", "4")
    assert {part.get("errors") for part in (root, *root)} == {"0"}
    assert root.find(".//failure").get("type") == "crash"


def test_only_names_the_flag_that_a_group_needs(build, cli):
    assert "only with --play" in cli("test", build("CORRECT"), "--only", "play").err


def test_only_can_be_repeated_and_each_name_must_exist(build, results, cli):
    program = build("CORRECT")
    found = results(program, *only("too-small", "arguments/two"))
    assert found == (0, {"pass": {"valid", "too-small", "arguments"}})
    assert "did you mean 'too-small'" in cli("test", program, *only("to-small", "valid")).err


def test_an_error_with_no_message_is_called_that(build, cli):
    report = cli("test", build("NO_MESSAGE"), "--only", "arguments/none").out
    assert "happened: it printed Error, but no message after it" in report


def test_a_message_in_the_wrong_form_is_one_failure_whatever_it_says(build, cli):
    command = "test", build("ONE_LINE_ERROR"), *only("arguments", "too-small")
    report = cli(*command).out
    assert report.count("repeat:") == 1
    assert "likewise: 7 more, in too-small and arguments (" in report
    assert cli(*command, "--verbose").out.count("repeat:") == 8


def test_the_report_ends_with_what_to_fix_and_what_was_not_checked(build, cli):
    *_, heading, cause, title, flags, folder, _ = cli(
        "test", build("ONE_LINE_ERROR")
    ).out.splitlines()
    assert heading.startswith("Not ready for an evaluation.")
    assert cause.startswith("  1. bad-message  it refused, but no line was just `Error`; print")
    assert (title, flags) == ("Not checked:", "  memory and play: add --leaks and --play")
    assert "`mapkit test FOLDER`" in folder


def test_nothing_failed_comes_with_what_was_left_out(build, cli):
    report = cli("test", build("CORRECT"), "--only", "too-small").out
    assert "Nothing failed in what was checked.\nNot checked:\n  every other case" in report


@pytest.mark.parametrize("flags", [[], ["-fsanitize=address", "-no-pie"]])
def test_a_crash_has_its_line_and_is_one_cause_in_any_group(build, cli, flags):
    need("valgrind")
    quirk, statement = ("OVERFLOWS", "malloc(4))[4]") if flags else ("ABORTS", "QUIRK == ABORTS")
    lines = (PROGRAMS / "window.h").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1 if flags else 2) if statement in text)
    cases = only("arguments/none", "too-small/one-row")
    report = cli("test", build(quirk, *flags), *cases, "--timeout=30").out
    assert f"  1. crash  window.h:{line} in refuse: " in report
    assert "  2. " not in report


def test_accepting_different_faults_is_not_one_failure(build, cli):
    report = cli("test", build("ACCEPTS_ALL"), "--only", "arguments").out
    assert (report.count(". accepted-invalid "), "likewise" in report) == (4, False)


@pytest.mark.parametrize("flags", [[], ["--keep", "kept"]])
def test_a_repeat_command_survives_control_characters(build, cli, write, flags):
    name = "a\x1b[2J\n%s'b.ber"
    write(f"maps/{name}", "111111/1PE1C1/111111/")
    report = cli("test", build("NO_PATH_CHECK"), "--maps", "maps", "--only", "own", *flags).out
    line = report.partition("repeat:")[2].splitlines()[0]
    assert line.isprintable()
    words = line.rpartition("so_long ")[2].removesuffix(")" if flags else "")
    listing = subprocess.run(f"printf '%s\\0' {words}", shell=True, capture_output=True).stdout
    assert listing.decode().split("\0")[-2].endswith(f"/{name}")


@pytest.mark.parametrize(
    ("program", "game"),
    [
        ("./so_long", "so_long"),
        ("cub3D/a.out", "so_long"),
        ("bin/cub3D_bonus", "cub3d"),
        ("a_maze_ing.py", "amazeing"),
    ],
)
def test_the_name_of_the_program_tells_the_game(program, game):
    assert game_of_program(program) == game


def test_a_game_with_no_suite_is_refused(cli):
    assert "not for copa" in cli("test", "./copa", "--game", "copa").err


def test_a_repeat_command_keeps_the_flags_that_shaped_the_case(build, cli, write):
    write("maps/a.ber", "111111/1PE1C1/111111/")
    program = build("NO_PATH_CHECK")
    flags = "--seed 3 --set=enemies=X --game so_long --maps maps --timeout 4"
    report = cli("test", program, *flags.split(), "--only", "own").out
    assert f"repeat:   mapkit test {program} {flags} --only own/a.ber\n" in report
