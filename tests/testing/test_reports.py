"""Choosing cases, reporting them, and repeating them."""

import io
import shlex
import subprocess
from xml.etree import ElementTree

import pytest

from mapkit.core.style import Style
from mapkit.tester import reports
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.suites import game_of_program
from tests.testing.support import only


def test_the_report_shows_the_map_and_commands_that_repeat_the_failure(build, cli):
    program = build("ONE_LINE_ERROR")
    report = cli("test", program, "--only", "open-border").out
    for words in (
        "== open-border ==",
        "  | 1",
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
    assert report.count("\nbad-message ") == 1
    assert "likewise: 7 more, in too-small and arguments (" in report
    assert cli(*command, "--verbose").out.count("\nbad-message ") == 8


def test_many_groups_that_failed_alike_are_counted():
    verdicts = [Verdict(Case(f"{g}/a", "reject", ""), "bad-message", "", g) for g in "abcdef"]
    lines = reports.as_text(verdicts, lambda case: "", Style.of(io.StringIO()), False)
    assert "  likewise: 5 more, in 5 groups (--verbose shows each)" in lines


def test_failures_with_other_causes_are_shown_apart():
    def verdict(name, result, said):
        return Verdict(Case(name, "reject", "it is broken"), result, "it ended", said)

    verdicts = [
        verdict("duplicate-element/a", "crash", "free(): invalid pointer"),
        verdict("duplicate-element/b", "crash", "free(): invalid pointer"),
        verdict("duplicate-element/c", "crash", "double free"),
        verdict("open-map/a", "crash", "double free"),
        verdict("open-map/b", "bad-message", ""),
        verdict("no-map/a", "bad-message", ""),
    ]
    lines = list(reports.as_text(verdicts, lambda case: "", Style.of(io.StringIO()), False))
    assert sum("repeat:" in line for line in lines) == 5
    assert "  likewise: b (--verbose shows each)" in lines
    assert "  duplicate-element  3 crash" in lines


def test_the_last_line_says_whether_it_would_pass(build, cli):
    assert cli("test", build("ONE_LINE_ERROR")).out.splitlines()[-1] == (
        "Not ready for an evaluation: 1 kind of failure, shown above. "
        "Add --leaks and --play to check more."
    )


@pytest.mark.parametrize(
    ("result", "answer"),
    [
        ("disputed", "Nothing failed."),
        ("not-checked", "Nothing failed; 1 case left to try by hand."),
    ],
)
def test_what_was_not_checked_is_part_of_the_answer(result, answer):
    verdicts = [Verdict(Case("a/b", "either", ""), each, "") for each in ("pass", result)]
    assert reports.conclusion(verdicts, [], Style.of(io.StringIO())) == answer


def test_accepting_different_faults_is_not_one_failure(build, cli):
    report = cli("test", build("ACCEPTS_ALL"), "--only", "arguments").out
    assert (report.count("\naccepted-invalid arguments/"), "likewise" in report) == (4, False)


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
