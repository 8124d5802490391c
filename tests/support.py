"""Helpers that many tests share."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mapkit
from mapkit.core.parts import samples_of, solver_of
from mapkit.formats.level_io import read_level
from mapkit.games import BUILT_IN

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
MAPKIT = [sys.executable, "-m", "mapkit"]
HAS_X11 = sys.platform not in ("win32", "darwin")
TOOLS_REQUIRED = os.environ.get("CI") == "true" and sys.platform == "linux"


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows: {reason}")


def games_with(*parts, where=lambda game: True):
    """Run a test for each built-in game that has those parts, and examples to run it on."""
    games = [game for game in BUILT_IN if all(getattr(game, part) for part in ("samples", *parts))]
    return pytest.mark.parametrize("game", list(filter(where, games)), ids=lambda game: game.name)


every_game = games_with()
every_winnable_game = games_with("engine", where=lambda game: game.solver or game.name == "2048")


def text_of(rows):
    """`/` stands for a newline."""
    return rows.replace("/", "\n")


def level_of(rows, game="so_long", **options):
    game = BUILT_IN.named(game)
    given = {name.replace("_", "-"): value for name, value in options.items()}
    return read_level(text_of(rows).encode(), game, game.configure(given))


def good_level(game, **options):
    return level_of(samples_of(game).good.text, game.name, **options)


def missing(what):
    """Skip the test. In CI on Linux, where every tool can be installed, fail it."""
    if TOOLS_REQUIRED:
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def need(*tools):
    for tool in tools:
        if not shutil.which(tool):
            missing(tool)


def readme_commands():
    """The words of each command in the README's `sh` blocks, by the heading above it."""
    commands = {}
    text = (ROOT / "README.md").read_text("utf-8")
    for heading, block in re.findall(r"^#+ ([^\n]*)|^```sh\n(.*?)```", text, re.M | re.S):
        if heading:
            section = commands[heading] = []
        section += (shlex.split(line, comments=True) for line in block.splitlines())
    return commands


def table(path):
    with open(path, encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def wait_until(condition, pump=lambda: None, seconds=30):
    """Poll. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        pump()
        time.sleep(0.01)
    return result


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


def focused_title():
    window = xdotool("getwindowfocus", "-f").strip()
    return xdotool("getwindowname", window) if window else ""


def press(root, *keys):
    """Send keys to whatever has the focus, as a keyboard would."""
    for key in keys:
        root.update()
        (root.focus_get() or root).event_generate(f"<{key}>" if "-" in key else f"<Key-{key}>")


def winning_keys(game):
    """A map of the game, the options, and keys that win it."""
    if game.solver is None:
        return "1024 1024 . ./. . . ./. . . ./. . . .", {}, "a"
    options = solver_of(game).replay_options()
    text = samples_of(game).good.text
    return text, options, mapkit.solve(mapkit.loads(text, game=game.name)).moves
