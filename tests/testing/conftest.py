import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import need
from tests.testing.support import PROGRAMS, by_result, group_of


@pytest.fixture
def only_tools(monkeypatch, tmp_path_factory):
    """Leave nothing else on the PATH."""

    def restrict(*tools):
        folder = tmp_path_factory.mktemp("bin")
        for tool in filter(None, map(shutil.which, tools)):
            (folder / Path(tool).name).write_text(f'#!/bin/sh\nexec {tool} "$@"\n')
            (folder / Path(tool).name).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder))

    return restrict


@pytest.fixture
def build(only_tools):
    """Build a program of `programs/` with one quirk. After that there is no xdotool to be found."""
    need("cc", "Xvfb")
    environment = dict(os.environ)

    def build(quirk, *flags, name="so_long", folder="game"):
        os.makedirs(f"{folder}/sprites", exist_ok=True)
        for sprite in ("wall", "player", "unused"):
            Path(f"{folder}/sprites/{sprite}.xpm").write_text("/* XPM */")
        compiler = ["cc", "-g", "-w", f"-DQUIRK={quirk}", PROGRAMS / f"{name}.c", *flags]
        subprocess.run(
            [*compiler, "-o", f"{folder}/{name}", "-lX11", "-lm"], check=True, env=environment
        )
        only_tools("Xvfb", "valgrind")
        return f"{folder}/{name}"

    return build


@pytest.fixture
def build_each(build):
    def build_each(quirks, name="so_long"):
        return {quirk: build(quirk, name=name, folder=f"game/{quirk}") for quirk in quirks}

    return build_each


@pytest.fixture
def results(cli):
    """Runs the tester, and gives its status and the groups of cases that got each result."""

    def run(program, *flags, by=group_of):
        outcome = cli("test", program, "--format", "json", *flags)
        assert outcome.out, outcome.err
        return outcome.status, by_result(outcome.json, by)

    return run


@pytest.fixture
def others(results):
    """The names of the cases that got each result but `pass`, which some must have got."""

    def run(program, *flags):
        _, found = results(program, *flags, by=str)
        assert found.pop("pass")
        return found

    return run
