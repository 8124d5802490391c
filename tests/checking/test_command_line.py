"""`validate`, `rules` and `games`, as a user or a script sees them."""

import os
import signal
import subprocess
import sys

import pytest

import mapkit
from mapkit.core.registry import FATAL_RULES
from mapkit.games import BUILT_IN
from tests.support import MAPKIT, every_game, not_on_windows

GOOD = "11111/1PCE1/11111/"
CUT_OFF = "1111111111/1P0C000111/10000001C1/1000E00111/1111111111/"
BONUS = "111111/1PCEX1/111111/"


def test_the_text_report(cli, write):
    result = cli("validate", write("maps/level2.ber", CUT_OFF))
    assert result.status == 1
    assert result.out.splitlines()[:9] == [
        "Error",
        "maps/level2.ber:3:9: error[unreachable]: 1 collectible cannot be reached from the player",
        "  1 | 1111111111",
        "  2 | 1P0C000111",
        "  3 | 10000001C1",
        "    |         ^",
        "  4 | 1000E00111",
        "  5 | 1111111111",
        "  help: open the wall at 3:8",
    ]


def test_json_lists_every_file_and_2_outranks_1(cli, write):
    result = cli("validate", "gone", write("a.ber", CUT_OFF), "--format", "json")
    gone, cut_off = result.json["files"]
    assert (result.status, result.json["version"]) == (2, 1)
    assert (gone["path"], gone["game"], gone["valid"]) == ("gone", None, False)
    expected = {"rule": "unreachable", "severity": "error", "line": 3, "column": 9}
    expected |= {"cells": [[3, 9]], "count": 1, "fix": "repair"}
    assert expected.items() <= cut_off["findings"][0].items()


def test_line_formats_escape_what_a_file_name_holds(cli, write):
    path = write("a,b%\x1b[31m\n::x.ber", CUT_OFF)
    assert cli("validate", path, "--format", "concise").out.startswith(
        "a,b%\\x1b[31m\\n::x.ber:3:9: error[unreachable]"
    )
    (line,) = cli("validate", path, "--format", "github").out.splitlines()
    assert line.startswith("::error file=a%2Cb%25\\x1b[31m\\n%3A%3Ax.ber,line=3,col=9,")


def test_folders(cli, write):
    write("maps/a.ber", GOOD)
    write("maps/deep/b.ber", CUT_OFF)
    write("maps/.hidden/c.ber", CUT_OFF)
    write("maps/notes.txt", "hello")
    result = cli("validate", "maps")
    assert result.status == 1
    assert "2 maps: 1 valid, 1 invalid (1 other file skipped)" in result.out
    assert not result.out.startswith("Error")


def test_a_folder_with_no_maps(cli):
    result = cli("validate", ".")
    assert (result.status, result.out) == (2, "")
    assert "no .ber" in result.err


def test_strict_and_ignore(cli):
    crlf = b"11111\r\n1PCE1\r\n11111"
    assert cli("validate", "-", stdin=crlf).status == 0
    assert cli("validate", "-", "--strict", stdin=crlf).status == 1
    assert cli("validate", "-", "--strict", "--ignore", "line-endings", stdin=crlf).status == 0


def test_settings_are_found_upward_and_flags_win(cli, write):
    path = write("maps/deep/a.ber", BONUS)
    assert cli("validate", path).status == 1
    write("mapkit.toml", 'version = 1/[so_long]/enemies = "X"')
    assert cli("validate", path).status == 0
    assert cli("validate", path, "--set", "enemies=M").status == 1


def test_in_a_mixed_batch_each_game_takes_its_own_options(cli, write):
    write("maps/a.ber", BONUS)
    board = write("maps/b.2048", "2 . . ./. . . ./. . . ./. . . .")
    assert cli("validate", "maps", "--set", "enemies=X").status == 0
    assert cli("validate", board, "--set", "enemies=X").status == 2


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--game", "solong"], "did you mean 'so_long'"),
        (["--set", "exit-block"], "did you mean 'exit-blocks'"),
        (["--set", "spawn-distance=far"], "whole number"),
        (["--set", "step-cost=2"], "an option of copa, not of so_long"),
        (["--set", "enemies"], "needs a value"),
        (["--set", "enemies=C"], "other than the tiles"),
        (["--set", "difficulty=hrad"], "did you mean 'hard'"),
        (["--ignore", "unreachble"], "did you mean 'unreachable'"),
    ],
)
def test_wrong_flags_are_refused_with_the_nearest_name(cli, write, flags, words):
    result = cli("validate", write("a.ber", GOOD), *flags)
    assert result.status == 2
    assert words in result.err


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("[solong]", "did you mean 'so_long'"),
        ("[so_long]/enemy = 'X'", "did you mean 'enemies'"),
        ("enemies = 'X'", "[so_long]"),
        ("ignore = 3", "a list of rule names"),
        ("version = 2", "`version = 1`, not 2"),
        ("[so_long", "line 1"),
    ],
)
def test_a_wrong_settings_file_is_named(cli, write, toml, words):
    write("mapkit.toml", toml + "/")
    result = cli("validate", write("a.ber", GOOD))
    assert result.status == 2
    assert "mapkit.toml" in result.err
    assert words in result.err


def test_a_wrong_settings_file_does_not_stop_other_folders(cli, write):
    write("a/mapkit.toml", "[solong]")
    result = cli("validate", write("a/a.ber", GOOD), write("b/b.ber", GOOD))
    assert result.status == 2
    assert "did you mean 'so_long'" in result.out
    assert "2 maps: 1 valid, 1 could not be checked" in result.out


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        (b"\x89PNG\0\0", "unreadable"),
        (b"\xff\xfe1", "unreadable"),
        (b"Dear diary", "unknown-game"),
        (b"1" * 5000 + b"\n1" * 5000, "too-large"),
    ],
    ids=["binary", "cut-utf-16", "prose", "ragged"],
)
def test_what_cannot_be_checked_gets_one_line(cli, write, content, rule):
    result = cli("validate", write("input", content))
    assert (result.status, result.out.count("\n")) == (2, 1)
    assert f"error[{rule}]" in result.out


def test_endless_and_oversized_input(cli):
    with open("big.ber", "wb") as stream:
        stream.truncate((64 << 20) + 1)
    assert "too-large" in cli("validate", "big.ber").out
    assert "unreadable" in cli("validate", "/dev/zero").out
    assert "too-large" in cli("validate", "-", stdin=b"1" * ((64 << 20) + 1)).out


def test_a_million_bad_cells_give_a_short_report(cli, write):
    path = write("a.ber", "1" * 1002 + ("/1" + "x" * 1000 + "1") * 1000 + "/" + "1" * 1002)
    assert len(cli("validate", path).out) < 3000
    unknown = cli("validate", path, "--format", "json").json["files"][0]["findings"][0]
    assert (unknown["count"], len(unknown["cells"])) == (1_000_000, 1000)


def test_a_large_map_is_cropped_around_the_fault(cli, write):
    rows = ["1" * 300, "1PCE" + "0" * 295 + "1", *["1" + "0" * 298 + "1"] * 400, "1" * 300]
    rows[300] = rows[300][:200] + "X" + rows[300][201:]
    lines = cli("validate", write("a.ber", "/".join(rows))).out.splitlines()
    at = next(index for index, line in enumerate(lines) if line.startswith("  301 |"))
    assert lines[at].index("X") == lines[at + 1].index("^")
    assert len(lines) < 20


def test_one_small_map_imports_nothing_heavy(write):
    command = [sys.executable, "-X", "importtime", *MAPKIT[1:], "validate", write("a.ber", GOOD)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "mapkit.check.checker" in imported
    assert not imported & {"numpy", "PIL", "tkinter", "rich", "prompt_toolkit"}


def test_an_ascii_locale_a_closed_pipe_and_a_full_disk_give_no_traceback(write):
    command = [*MAPKIT, "validate", write("a.ber", "111111/1PCéE1/111111")]
    plain = {**os.environ, "PYTHONIOENCODING": "ascii"}
    result = subprocess.run(command, env=plain, capture_output=True)
    assert (result.returncode, result.stderr) == (1, b"")

    read_end, write_end = os.pipe()
    os.close(read_end)
    result = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (result.returncode, result.stderr) == (2, b"")

    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full:
            result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
        assert result.returncode == 2
        assert result.stderr.splitlines() == [b"mapkit: no space left on device"]


@not_on_windows("one process cannot send another Ctrl+C")
def test_watch_checks_again_after_a_change(write):
    command = [*MAPKIT, "validate", write("a.ber", GOOD), "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as watcher:
        try:
            assert watcher.stdout.readline() == "1 map: 1 valid\n"
            write("new", CUT_OFF).rename("a.ber")
            assert watcher.stdout.readline() == "Error\n"
        finally:
            watcher.send_signal(signal.SIGINT)
        assert "Traceback" not in watcher.communicate()[1]


def test_rules(cli):
    listing = cli("rules").out
    for name in [*sorted(set(BUILT_IN.rule_names())), *FATAL_RULES]:
        assert f"  {name} " in listing
        assert cli("rules", name).out.startswith(name)
    page = cli("rules", "open-border").out
    assert page.index("Bad") < page.index("^") < page.index("Good")
    assert "did you mean 'open-border'" in cli("rules", "open-boarder").err


@every_game
def test_games(cli, game):
    page = cli("games", game.name).out
    assert "w a s d" in page or not game.engine
    assert all(tile.name in page for tile in game.tiles(game.configure()))
    assert all(option.name in page for option in game.options)


def test_version_help_and_completion(cli):
    assert cli("--version").out == f"mapkit {mapkit.__version__}\n"
    assert "mapkit validate maps/" in cli("validate", "--help").out
    words = {
        "_MAPKIT_COMPLETE": "complete_bash",
        "COMP_WORDS": "mapkit rules open-b",
        "COMP_CWORD": "2",
    }
    completed = subprocess.run(MAPKIT, env=os.environ | words, capture_output=True, text=True)
    assert completed.stdout.split() == ["open-border"]


@pytest.mark.parametrize("on_a_terminal", [True, False])
def test_a_long_batch_shows_a_bar_only_on_a_terminal(cli, write, monkeypatch, on_a_terminal):
    monkeypatch.setattr("mapkit.cli.common._SECONDS_BEFORE_BAR", -1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: on_a_terminal)
    monkeypatch.setenv("TERM", "xterm")
    result = cli("validate", write("a.ber", GOOD), write("b.ber", GOOD))
    assert ("Checking" in result.err, result.out) == (on_a_terminal, "2 maps: 2 valid\n")
