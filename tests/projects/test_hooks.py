"""The workflow and the pre-commit hooks work as written."""

import json
import os
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from mapkit.core.parts import samples_of
from mapkit.init import ci, wheel
from tests.support import ROOT, every_game, not_on_windows

GOOD = "111111/1PC0E1/111111/"
OPEN = "111111/1PC0E0/111111/"
GAP = "111111//1PC0E1/111111/"


def read_yaml(path):
    return yaml.safe_load(Path(path).read_text())


def commands():
    steps = read_yaml(ci.WORKFLOW)["jobs"]["validate"]["steps"]
    return [shlex.split(step["run"]) for step in steps if "run" in step]


@pytest.fixture
def hook(cli):
    """Run a published hook's entry on some files."""
    entries = {hook["id"]: hook["entry"] for hook in read_yaml(ROOT / ".pre-commit-hooks.yaml")}
    return lambda name, *files: cli(*entries[f"mapkit-{name}"].split()[1:], *files)


@every_game
def test_the_hook_takes_every_game_and_no_other_file(hook, write, game):
    sample = samples_of(game).good
    others = [write(name, "flake8/mypy") for name in ("README.md", "requirements.txt", "a.c")]
    assert hook("validate", *others) == hook("fix", *others) == (0, "", "")
    path = write(sample.filename or f"a{game.extension}", sample.text.encode())
    assert ": valid" in hook("validate", path, *others).out.replace(": 1 valid", ": valid")


def test_the_hook_checks_what_changed_and_all_when_the_settings_do(hook, write):
    write("mapkit.toml", 'exclude = ["libft"]')
    good, _, excluded = write("a.ber", GOOD), write("b.ber", OPEN), write("libft/c.ber", OPEN)
    assert hook("validate", good, excluded).status == 0
    result = hook("validate", "mapkit.toml")
    assert (result.status, "b.ber" in result.out, "c.ber" in result.out) == (1, True, False)
    write("mapkit.toml", "strickt = true")
    assert hook("validate", "mapkit.toml").status == 2


def test_a_maze_is_checked_under_the_configuration_that_names_it(hook, write):
    write("maze.txt", "D53/93A/EC6//0,0/2,2/EESS/")
    assert hook("validate", "maze.txt").status == 0
    write("config.txt", "WIDTH=9/HEIGHT=9/ENTRY=0,0/EXIT=2,2/OUTPUT_FILE=maze.txt/PERFECT=True/")
    assert "config-mismatch" in hook("validate", "maze.txt").out


def test_no_map_that_is_broken_on_purpose_is_fixed(hook, write):
    write("mapkit.toml", '[[files]]/match = "listed.ber"/expect = "invalid"')
    paths = [
        write(name, GAP) for name in ("listed.ber", "invalid/a.ber", "empty_line.ber", "a.ber")
    ]
    hook("fix", *paths)
    assert ["\n\n" in path.read_text() for path in paths] == [True, True, True, False]


@not_on_windows("the stand-in for mapkit is a shell script")
def test_real_pre_commit_runs_what_init_wrote(cli, write, tmp_path_factory):
    tools = tmp_path_factory.mktemp("tools")
    launcher = f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec "{sys.executable}" -m mapkit "$@"\n'
    write(tools / "mapkit", launcher.encode()).chmod(0o755)
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    env |= {"PATH": f"{tools}{os.pathsep}{env['PATH']}", "PRE_COMMIT_HOME": str(tools / "home")}

    def pre_commit():
        subprocess.run(["git", "add", "."], check=True, env=env)
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    subprocess.run(["git", "init", "-q"], check=True, env=env)
    write("maps/a.ber", GOOD)
    write("maps/invalid/a.ber", GAP)
    assert cli("init", "--ci").status == 0
    result = pre_commit()
    assert (result.returncode, "WARNING" in result.stdout + result.stderr) == (0, False)
    write("maps/level99.ber", OPEN)
    result = pre_commit()
    assert (result.returncode, "open-border" in result.stdout) == (1, True)


def test_the_workflow_installs_a_copy_that_works_by_itself(cli, write, tmp_path_factory):
    write("a.ber", GOOD)
    cli("init", "--ci")
    install, check = commands()
    assert str(ROOT) not in Path(ci.WORKFLOW).read_text()
    assert install[-1].endswith(".whl")
    site = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(install[-1]) as archive:
        archive.extractall(site)
    assert "Requires-Dist: typer" in next(site.glob("*.dist-info/METADATA")).read_text()
    write("level99.ber", OPEN)
    code = "import mapkit.cli; print(mapkit.__file__); mapkit.cli.main()"
    env = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-c", code, *check[1:]]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout.startswith(str(site))) == (1, True)
    assert "::error file=" in result.stdout


@pytest.mark.parametrize(
    ("url", "is_public"),
    [
        ("https://github.com/someone/mapkit.git", True),
        ("https://token@github.com/someone/mapkit.git", False),
        ("ssh://git@github.com/someone/mapkit.git", False),
        ("file:///home/someone/mapkit", False),
    ],
)
def test_a_public_address_is_used_instead(cli, write, monkeypatch, url, is_public):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
    write("info/direct_url.json", json.dumps(origin).encode())
    write("info/METADATA", "Requires-Python: >=3.10/Requires-Dist: typer")
    monkeypatch.setattr(wheel, "_checkout", lambda: None)
    monkeypatch.setattr(wheel, "_installed", lambda: wheel.metadata.Distribution.at("info"))
    write("a.ber", GOOD)
    assert cli("init", "--ci").status == 0
    expected = (
        f"mapkit-games @ git+{url}@abc123" if is_public else f"./.github/mapkit/{wheel.WHEEL_NAME}"
    )
    assert commands()[0][-1] == expected
    assert os.path.exists(".github/mapkit") != is_public


def test_a_project_within_a_repository(cli, write):
    os.mkdir(".git")
    write("so long: #1/a.ber", GOOD)
    write("other/a.ber", OPEN)
    assert cli("init", "so long: #1", "--ci").status == 0
    assert cli(*commands()[1][1:]).status == 0
    assert read_yaml(ci.PRE_COMMIT)["repos"][0]["hooks"][0]["files"].startswith("^so")


def test_what_exists_is_kept_and_the_rest_is_written(cli, write):
    write("a.ber", GOOD)
    settings, hooks = write("mapkit.toml", "# mine"), write(ci.PRE_COMMIT, "repos: []")
    result = cli("init", "--ci")
    assert (result.status, settings.read_text(), hooks.read_text()) == (0, "# mine", "repos: []")
    assert "id: mapkit-validate" in result.out
    assert os.path.exists(ci.WORKFLOW)
    assert cli("init", "--ci").status == 2


SIDE_FILES = [
    ci.WORKFLOW,
    ci.PRE_COMMIT,
    f".github/mapkit/{wheel.WHEEL_NAME}",
    ".github/mapkit/.gitignore",
]


@pytest.mark.parametrize("name", SIDE_FILES)
def test_a_side_file_is_replaced_only_with_force_and_can_be_brought_back(cli, write, name):
    write("a.ber", GOOD)
    mine = write(name, b"mine")
    result = cli("init", "--ci")
    assert (result.status, mine.read_bytes()) == (0, b"mine")
    assert f"Kept {name}" in result.err
    assert cli("init", "--ci", "--force").status == 0
    assert mine.read_bytes() != b"mine"
    assert cli("fix", "--undo").status == 0
    assert mine.read_bytes() == b"mine"


def test_no_link_leads_a_write_out_of_the_repository(cli, write, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    os.symlink(outside, ".github")
    write("a.ber", GOOD)
    assert cli("init", "--ci", "--force").status == 2
    assert (os.listdir(outside), os.path.exists("mapkit.toml")) == ([], False)
