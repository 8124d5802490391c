"""The README's commands run as typed, on the wheel that its install builds."""

import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support import EXAMPLES, MAPKIT, ROOT, need, readme_commands

COMMANDS = readme_commands()
ON_EXAMPLES = [
    words
    for heading, commands in COMMANDS.items()
    for words in commands
    if words[0] == "mapkit" and heading != "In your project"
]
WINDOW_TITLES = {"edit": "so_long - mapkit", "play": "so_long"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))
    shutil.copytree(EXAMPLES, "examples")


def test_the_first_screen_installs_and_then_shows_the_four_commands():
    first = [words[1] for words in COMMANDS["mapkit"]]
    assert first == ["install", "run", "test", "validate", "edit", "play", "export"]


def test_the_wheel_has_the_command_the_editor_and_the_examples(site, installed):
    assert "mapkit = mapkit.cli:main" in next(site.glob("*/entry_points.txt")).read_text()
    code = (
        "from mapkit_editor.model import storage as s\n"
        "print(s.__file__, *s.example_paths(), sep='\\n')"
    )
    paths = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert len(paths) > 1
    assert all(Path(path).is_relative_to(site) for path in paths)


@pytest.mark.parametrize("words", ON_EXAMPLES, ids=shlex.join)
def test_a_command_runs_as_typed(installed, request, words):
    if title := WINDOW_TITLES.get(words[1]):
        assert request.getfixturevalue("launch")(*words[1:], title=title).poll() is None
        return
    result = subprocess.run([*MAPKIT, *words[1:]], capture_output=True)
    assert result.returncode == 0, result
    assert os.path.getsize(words[-1]) if "-o" in words else result.stdout


def test_the_make_targets_exist():
    need("make")
    for words in COMMANDS["mapkit"]:
        if words[0] == "make":
            subprocess.run([*words, "--dry-run"], cwd=ROOT, check=True, capture_output=True)
