import gc
import importlib.util
import io
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from mapkit.cli import main
from tests.support import (
    HAS_X11,
    MAPKIT,
    TOOLS_REQUIRED,
    focused_title,
    missing,
    need,
    text_of,
    wait_until,
)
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


HAS_TK = importlib.util.find_spec("_tkinter") is not None


class SkippedModule(pytest.Module):
    """A file of tests that cannot run here, and may not even import."""

    def collect(self):
        pytest.skip(why_not_here(self.path))


def why_not_here(path):
    if path.name.startswith("test_window") and not HAS_TK and not TOOLS_REQUIRED:
        return "Tk is missing"
    if path.parent.name == "testing" and sys.platform == "win32":
        return "Windows: `mapkit test` needs Linux or macOS"
    if path.name.startswith("test_terminal") and sys.platform == "win32":
        return "Windows: there are no pseudo-terminals"
    return None


def pytest_pycollect_makemodule(module_path, parent):
    if why_not_here(module_path):
        return SkippedModule.from_parent(parent, path=module_path)
    return None


@pytest.fixture(scope="session", autouse=True)
def special_files(tmp_path_factory):
    """Skip a test at the point where it asks for a kind of file that this system cannot make."""
    link = tmp_path_factory.mktemp("probe") / "link"
    with suppress(OSError):
        link.symlink_to(link.parent)
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", refusing("symbolic links cannot be made here"))
        if not hasattr(os, "mkfifo"):
            patch.setattr(os, "mkfifo", refusing("Windows: there are no FIFOs"), raising=False)
        yield


class UnsupportedError(Exception):
    """Raised in place of a skip, since pytest itself tries to make links and shrugs off errors."""


def refusing(reason):
    def refuse(*arguments, **keywords):
        raise UnsupportedError(reason)

    return refuse


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except UnsupportedError as error:
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty folder, with a data folder of its own and no X display."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAPKIT_DATA", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("MAPKIT_DEBUG", "1")
    if HAS_X11:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "WSL_DISTRO_NAME"):
            monkeypatch.delenv(name, raising=False)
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
        return Result(exit.value.code or 0, *map(as_on_posix, capsys.readouterr()))

    return run


def as_on_posix(text):
    """Give Windows's output the line ends, and its paths the slashes, that the tests expect."""
    if sys.platform != "win32":
        return text
    text = text.replace(os.linesep, "\n")
    for folder, folders, names in os.walk(os.curdir):
        above = os.path.basename(folder)
        for name in (*folders, *names):
            for separator in ("\\", "\\\\"):  # JSON doubles it
                text = text.replace(f"{above}{separator}{name}", f"{above}/{name}")
    return text


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        if sys.platform == "win32" and re.search(r'[<>:"|?*\0-\x1f]', str(path)[len(path.drive) :]):
            pytest.skip("Windows: a file cannot have such a name")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else text_of(content).encode())
        return path

    return write


@pytest.fixture(scope="session")
def xvfb():
    if not HAS_X11:
        pytest.skip("this system has no X11")
    need("Xvfb")
    with private_display("1280x800") as name:
        yield name


@pytest.fixture
def display(request, monkeypatch, isolated):
    """The name of a private X display. On macOS and Windows it is None, for the desktop."""
    if not HAS_TK:
        missing("Tk")
    if HAS_X11:
        monkeypatch.setenv("DISPLAY", request.getfixturevalue("xvfb"))
        return os.environ["DISPLAY"]
    if "PYTEST_XDIST_WORKER" in os.environ:
        pytest.skip("parallel tests would fight over the desktop's keyboard")
    return None


@pytest.fixture
def root(display, monkeypatch):
    """A fresh Tk window."""
    import tkinter as tk

    from mapkit_editor.ui.top_level import shut

    # No test can answer the file dialogs of macOS and Windows, so ours stands in for them.
    monkeypatch.setattr("mapkit_editor.ui.dialogs.file_chooser.is_x11", lambda widget: True)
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
def launch(display, xvfb):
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
