"""The template of a new game works through every command, once it is put among the games."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import MAPKIT, ROOT

GOOD = "moves 6\r\nWWWWWWW\r\nWR_W__W\r\nW____YW\r\nWWWWWWW"


@pytest.fixture(scope="module")
def with_dash(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "mapkit", site / "mapkit")
    shutil.copytree(ROOT / "docs/template", site / "mapkit/games/dash", dirs_exist_ok=True)

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.run(
            [*MAPKIT, *arguments], capture_output=True, text=True, env=environment
        )

    return run


def test_it_is_checked_by_extension_and_by_content(with_dash, write):
    write("a.dash", GOOD.replace("6", "six").encode())
    write("b", GOOD.encode())
    broken, good = json.loads(with_dash("validate", "a.dash", "b", "--format=json").stdout)["files"]
    assert [(f["rule"], f["line"], f["fix"]) for f in broken["findings"]] == [
        ("bad-header", 1, "repair")
    ]
    assert (good["game"], good["valid"], good["guessed"]) == ("dash", True, True)


def test_a_repair_changes_only_the_lines_at_fault(with_dash, write):
    path = write("a.dash", GOOD.replace("6", "six").replace("YW", "Y_").encode())
    assert with_dash("fix", "a.dash", "--repair").returncode == 0
    assert path.read_bytes() == GOOD.replace("6", "20").encode()


def test_it_is_played_and_drawn_with_no_art(with_dash, write):
    write("a.dash", GOOD.encode())
    assert with_dash("play", "a.dash", "--moves", "sdddd").returncode == 0
    assert "Outcome: lost" in with_dash("play", "a.dash", "--moves", "dadadad").stdout
    assert with_dash("export", "a.dash").returncode == 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "write 'moves 20'" in with_dash("rules", "bad-header").stdout


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["solve", "a.dash"], "Dash has no solver"),
        (["generate", "--game", "dash"], "Dash has no generator of levels"),
    ],
)
def test_a_missing_part_gets_a_plain_sentence(with_dash, write, arguments, sentence):
    write("a.dash", GOOD.encode())
    result = with_dash(*arguments)
    assert (result.returncode, result.stderr) == (2, f"mapkit: {sentence}\n")
