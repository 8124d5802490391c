import gc
import importlib.util
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from mapkit.cli import main
from tests.support import MAPKIT, focused_title, missing, need, text_of, wait_until
from tests.xvfb import private_display

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with SIGINT ignored, and our child processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


if not importlib.util.find_spec("_tkinter") and os.environ.get("CI") != "true":
    collect_ignore_glob = ["editing/test_window*.py"]


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty folder, with a data folder of its own and no display."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAPKIT_DATA", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("MAPKIT_DEBUG", "1")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


_CORPUS = os.environ.get("MAPKIT_CORPUS") and Path(os.environ["MAPKIT_CORPUS"]).resolve()


@pytest.fixture
def corpus():
    return _CORPUS or pytest.skip("MAPKIT_CORPUS is not set")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["mapkit", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else text_of(content).encode())
        return path

    return write


@pytest.fixture(scope="session")
def xvfb():
    need("Xvfb")
    with private_display("1280x800") as name:
        yield name


@pytest.fixture
def display(xvfb, monkeypatch, isolated):
    if not importlib.util.find_spec("_tkinter"):
        missing("Tk")
    monkeypatch.setenv("DISPLAY", xvfb)
    return xvfb


@pytest.fixture
def root(display):
    """A fresh Tk window."""
    import tkinter as tk

    from mapkit_editor.ui.top_level import shut

    window = tk.Tk(screenName=display)
    yield window
    shut(window)
    _INTERPRETERS.append(window.tk)


_INTERPRETERS = []
"""Kept to the end: Tcl aborts if one of them dies on another thread."""


def pytest_runtest_logfinish(nodeid):
    # So must images and variables die here, not in a later test's worker.
    if "test_window" in nodeid:
        gc.collect()
        gc.enable()


@pytest.fixture
def launch(display):
    """Start mapkit as a process of its own, and wait until its window has the keyboard."""
    need("xdotool")
    started = []

    def start(*arguments, title):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen([*MAPKIT, *map(str, arguments)], text=True, **pipes))
        wait_until(lambda: title in focused_title())
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
