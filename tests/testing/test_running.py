"""Where programs run, on which display, and what is left behind."""

import os
import signal
import subprocess
import sys

import pytest
from Xlib.display import Display
from Xlib.X import CurrentTime, KeyPress, KeyPressMask, RevertToParent

from mapkit.tester.running import folder_copy
from tests.support import MAPKIT, wait_until
from tests.testing.support import only, running_programs


def test_a_program_built_into_bin_runs_from_here(build, cli, monkeypatch):
    build("ONE_LINE_ERROR")
    monkeypatch.chdir("game")
    os.renames("so_long", "bin/so_long")
    result = cli("test", "bin/so_long", "--only", "arguments/none", "--keep", "cases")
    assert "2 cases: 1 pass, 1 bad-message" in result.out
    assert "repeat:   ./bin/so_long\n" in result.out


def test_a_program_that_looks_above_its_folder_runs_in_place(build, cli, write):
    build("CORRECT")
    write("game/bin/so_long", b'#!/bin/sh\ncd .. && exec ./so_long "$@"\n').chmod(0o755)
    result = cli("test", "game/bin/so_long", *only("arguments/none", "sprites"))
    assert "4 cases: 2 pass, 2 not-checked" in result.out
    assert "runs in the folder itself" in result.err


def test_what_is_past_the_limit_of_a_copy_is_linked(write, monkeypatch):
    monkeypatch.setattr(folder_copy, "_MAX_BYTES", 5)
    for name in ("a.xpm", "b.xpm", "main.c"):
        write(f"game/{name}", "abc")
    folder_copy.FolderCopy("game", "scratch/copy", "scratch")
    linked = {entry.name: entry.is_symlink() for entry in os.scandir("scratch/copy")}
    assert linked == {"a.xpm": False, "b.xpm": True, "main.c": True}


def test_without_xvfb_it_plays_on_the_display_and_leaves_it_as_found(
    build, cli, only_tools, display
):
    program, desktop = build("NO_KEY_REPEAT"), Display(display)
    bystander = desktop.screen().root.create_window(900, 600, 50, 50, 0, 0, event_mask=KeyPressMask)
    bystander.map()
    bystander.set_input_focus(RevertToParent, CurrentTime)
    desktop.sync()
    only_tools()
    cases = only("too-small", "play/walls", "play/close-button", "play/redraw")
    result = cli("test", program, "--play", *cases)
    assert (result.status, "8 cases: 8 pass" in result.out) == (0, True)
    assert "on your display" in result.err
    assert desktop.get_keyboard_control().global_auto_repeat
    assert desktop.get_input_focus().focus == bystander
    events = [desktop.next_event() for _ in range(desktop.pending_events())]
    assert KeyPress not in [event.type for event in events]
    desktop.close()


def test_under_wayland_the_program_is_told_to_use_x(build, results, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    assert results(build("NEEDS_X11_SESSION"), "--only", "valid/tall") == (0, {"pass": {"valid"}})


@pytest.mark.parametrize("on_macos", [True, False])
def test_where_a_window_cannot_be_seen_staying_alive_is_accepting(
    build, cli, only_tools, monkeypatch, on_macos
):
    program = build("NATIVE_WINDOW")
    only_tools()
    if on_macos:
        monkeypatch.setattr(sys, "platform", "darwin")
    flags = only("valid/tall", "too-small", "disputed/final-newline", "play/escape")
    result = cli(
        "test", program, "--play", "--verbose", *flags, *["--native-window"] * (not on_macos)
    )
    assert (result.status, "8 cases: 6 pass, 1 disputed, 1 not-checked" in result.out) == (0, True)
    assert "final-newline: accepted" in result.out
    assert "stays alive" in result.err


def test_elsewhere_a_program_with_no_window_hangs(build, results):
    found = results(build("NATIVE_WINDOW"), "--only", "valid/control", "--timeout", 1)
    assert found == (1, {"hang": {"valid"}})


@pytest.mark.parametrize("quirk", ["PRINTS_AS_IT_LOADS", "NATIVE_WINDOW"])
def test_a_program_that_is_still_printing_is_told_of_the_timeout(build, cli, quirk):
    report = cli("test", build(quirk), "--only", "valid/control", "--timeout", 1).out
    assert ("still printing; if it needs more" in report) == (quirk == "PRINTS_AS_IT_LOADS")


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
