"""`mapkit test`, on small programs with one behaviour each."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mapkit
from mapkit.core.parts import rules_of
from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.suite import CONTROL_SIZES, Suite, generated
from tests.support import MAPKIT, need, wait_until


@pytest.fixture
def build():
    need("cc", "Xvfb")

    def build(quirk, *flags):
        os.makedirs("game/sprites", exist_ok=True)
        source = Path(__file__).with_name("so_long.c")
        subprocess.run(
            ["cc", "-g", "-w", *flags, f"-DQUIRK={quirk}", source, "-o", "game/so_long", "-lX11"],
            check=True,
        )
        return "game/so_long"

    return build


@pytest.fixture
def results(cli):
    """Runs the tester, and gives its status and the groups of cases that got each result."""

    def run(program, *flags, by=lambda name: name.partition("/")[0]):
        outcome, groups = cli("test", program, "--format", "json", *flags), {}
        for case in outcome.json["cases"]:
            groups.setdefault(case["result"], set()).add(by(case["name"]))
        return outcome.status, groups

    return run


def running_programs():
    wanted, found = os.path.abspath("game/so_long"), []
    for link in Path("/proc").glob("[0-9]*/exe"):
        with suppress(OSError):
            if os.readlink(link) == wanted:
                found.append(link.parent.name)
    return found


REFUSALS = {rule.name for rule in rules_of(GAME).rules if rule.severity == "error"} - {
    "spawn-distance"
} | {"arguments"}
ALL_WELL = {"pass": REFUSALS | {"valid"}, "disputed": {"disputed"}}
ROUTES = {"shortest", "exit-too-early", "walls"}
NO_CREDIT = {"not-checked": REFUSALS | {"valid", "disputed"}}


@pytest.mark.parametrize(
    ("quirk", "status", "expected"),
    [
        ("CORRECT", 0, ALL_WELL),
        ("USES_STDOUT", 0, ALL_WELL),
        ("NEEDS_CRLF", 0, ALL_WELL),
        ("WINDOW_FIRST", 0, ALL_WELL),
        ("LEAKS", 0, ALL_WELL),
        ("ACCEPTS_ALL", 1, ALL_WELL | {"pass": {"valid"}, "accepted-invalid": REFUSALS}),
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
            {"not-checked": {"valid"}, "disputed": {"disputed"}, "accepted-invalid": REFUSALS},
        ),
    ],
)
def test_each_behaviour_gets_its_results_and_no_others(build, results, quirk, status, expected):
    assert results(build(quirk)) == (status, expected)
    assert wait_until(lambda: not running_programs())
    assert sorted(os.listdir("game")) == ["so_long", "sprites"]


@pytest.mark.parametrize("size", CONTROL_SIZES)
@pytest.mark.parametrize("dialect", DIALECTS, ids=str)
def test_each_broken_case_has_exactly_its_one_fault(size, dialect, write):
    for seed in range(3):
        cases = Suite(generated(GAME.configure(), seed, size), dialect, seed, (60, 33)).cases()
        broken = [case for case in cases if case.expect == "reject" and case.group != "arguments"]
        assert len(broken) >= 60
        assert len({case.path(".") for case in cases}) == len(cases)
        for case in broken:
            report = mapkit.validate(
                write(case.path("."), case.data), game="so_long", ignore=["line-endings"]
            )
            assert [finding.rule for finding in report.findings] == [case.group]


@pytest.mark.parametrize(
    ("quirk", "expected"),
    [
        ("CORRECT", {}),
        ("ARROWS_ONLY", {}),
        ("ENDS_EARLY", {"wrong-play": {"exit-too-early"}}),
        ("IGNORES_ESCAPE", {"wrong-play": {"escape"}}),
        ("LOADS_SLOWLY", {}),
        ("IGNORES_WALLS", {"wrong-play": {"walls"}}),
        ("NEVER_ENDS", {"wrong-play": {"corridor"}, "not-checked": ROUTES}),
        ("VICTORY_SCREEN", {"not-checked": ROUTES | {"corridor"}}),
        ("MOVES_BY_PIXELS", {"not-checked": ROUTES | {"corridor"}}),
    ],
)
def test_play(build, results, quirk, expected):
    need("xdotool")
    _, found = results(
        build(quirk), "--play", "--only", "play", by=lambda n: n.split("/")[1].split("-route")[0]
    )
    assert found.pop("pass")
    assert found == expected


@pytest.mark.parametrize(
    ("quirk", "only", "result"),
    [
        ("CORRECT", "valid", "pass"),
        ("CORRECT", "arguments", "pass"),
        ("LEAKS", "arguments", "leak"),
    ],
)
def test_leaks(build, results, quirk, only, result):
    need("valgrind", "xdotool")
    _, found = results(build(quirk), "--leaks", "--only", f"leaks/{only}")
    assert [name for name, groups in found.items() if "leaks" in groups] == [result]


@pytest.mark.parametrize(
    ("quirk", "result"), [("CORRECT", "pass"), ("LEAKS", "leak"), ("OVERFLOWS", "crash")]
)
def test_a_sanitizer_is_heard_and_valgrind_gives_it_no_pass(build, results, quirk, result):
    need("valgrind")
    program = build(quirk, "-fsanitize=address", "-no-pie")
    _, found = results(program, "--leaks", "--only", "leaks/arguments/none", by=str)
    assert "arguments/none" in found[result]
    assert found["not-checked"] == {"leaks/arguments/none"}


def test_a_program_built_into_bin_runs_from_here(build, cli, monkeypatch):
    build("ONE_LINE_ERROR")
    monkeypatch.chdir("game")
    os.renames("so_long", "bin/so_long")
    result = cli("test", "bin/so_long", "--only", "arguments/none", "--keep", "cases")
    assert "2 cases: 1 pass, 1 bad-message" in result.out
    assert "repeat:   ./bin/so_long\n" in result.out


def test_an_unknown_tile_never_also_blocks_the_way():
    for seed in range(10):
        suite = Suite(generated(GAME.configure(), seed, (13, 7)), DIALECTS[0], seed, (60, 33))
        odd = [case.data for case in suite.cases() if case.group == "unknown-tile"]
        assert len(odd) == 8
        for data in odd:
            walled = re.sub(rb"[^01CEP\n]", b"1", data)
            assert mapkit.validate(mapkit.loads(walled), strict=True).valid


def test_only_names_the_flag_that_a_group_needs(build, cli):
    assert "only with --play" in cli("test", build("CORRECT"), "--only", "play").err


def only_tools(monkeypatch, *tools):
    os.mkdir("bin")
    for tool in filter(shutil.which, tools):
        os.symlink(shutil.which(tool), f"bin/{tool}")
    monkeypatch.setenv("PATH", os.path.abspath("bin"))


def test_a_missing_tool_is_never_a_pass(build, results, monkeypatch):
    program = build("CORRECT")
    only_tools(monkeypatch, "Xvfb")
    assert results(program, "--leaks", "--play") == (
        0,
        ALL_WELL | {"not-checked": {"leaks", "play"}},
    )


def test_without_xvfb_it_uses_the_display_and_says_so(build, cli, monkeypatch, display):
    program = build("CORRECT")
    only_tools(monkeypatch)
    result = cli("test", program, "--only", "open-border")
    assert (result.status, "12 cases: 12 pass" in result.out) == (0, True)
    assert "on your display" in result.err


def test_with_no_display_nothing_is_credited(build, results, monkeypatch):
    program = build("CORRECT")
    only_tools(monkeypatch)
    assert results(program) == (2, NO_CREDIT)


def test_own_maps_are_judged_by_the_validator(build, results, write):
    write("maps/good.ber", "11111\r/1PCE1\r/11111")
    write("maps/deep/bad.ber", "111111/1PE1C1/111111/")
    found = results(build("NO_PATH_CHECK"), "--maps", "maps", "--only", "own", by=str)
    assert found == (
        1,
        {"pass": {"valid/control", "own/good.ber"}, "accepted-invalid": {"own/deep/bad.ber"}},
    )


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
    assert root.find(".//failure").get("type") == "crash"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_its_children_and_leaves_nothing(build, number, tmp_path):
    os.mkdir("scratch")
    command = [*MAPKIT, "test", build("HANGS"), "--timeout", "60"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "scratch")}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as tester:
        wait_until(running_programs)
        tester.send_signal(number)
        assert (tester.communicate(timeout=30)[1], tester.returncode) == (b"", 128 + number)
    assert wait_until(lambda: not running_programs())
    assert os.listdir("scratch") == []


def test_a_program_that_cannot_be_run(cli, write):
    assert "build it first" in cli("test", "./so_long").err
    assert "not executable" in cli("test", write("so_long.c", "int main;")).err
