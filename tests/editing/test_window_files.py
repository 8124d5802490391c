"""Opening, saving and recovering, through the editor's real window."""

import glob
import os
import signal
from pathlib import Path
from tkinter import filedialog

import pytest

import mapkit
from mapkit.files.user_data import data_folder
from mapkit.files.writer import level_rows
from mapkit.tasks.load import Loader
from mapkit_editor.model import recovery, storage
from tests.editing.driver import ROOM
from tests.support import (
    EXAMPLES,
    focused_title,
    wait_until,
    xdotool,
)


def test_saving_an_invalid_map_asks_and_line_ends_can_be_changed(editor):
    user = editor(ROOM)
    user.drag((1, 3))
    user.window.run("crlf")
    user.window.run("final-newline")
    user.answer("Cancel")
    user.press("Control-s")
    assert Path("a.ber").read_text() == ROOM.replace("/", "\n")
    user.answer("Save anyway")
    user.press("Control-s")
    assert Path("a.ber").read_bytes() == b"1111111\r\n1P01001\r\n10110E1\r\n1111111"


def test_unsaved_work_is_not_dropped_unasked_nor_by_a_failed_save(editor):
    user = editor(ROOM, "maps/a.ber")
    user.drag((2, 1))
    user.answer("Cancel")
    user.press("Control-w")
    os.remove("maps/a.ber")
    os.rmdir("maps")
    Path("maps").write_text("now a file")
    user.answer("Save", "OK")
    user.press("Control-w")
    assert (user.asked[-1], user.space.document.modified) == ("That did not work", True)
    user.answer("Don't save")
    user.press("Control-w")
    assert user.window.start.buttons["courtyard.ber"]


def test_a_change_on_disk_is_noticed_and_never_overwritten_unasked(editor, write):
    user = editor(ROOM)
    write("a.ber", "11111/1PCE1/11111")
    wait_until(lambda: "Reload" in user.space.banner.buttons, user.root.update)
    user.answer("Cancel")
    user.press("Control-s")
    user.space.banner.buttons["Reload"].invoke()
    assert (user.rows, user.space.document.modified) == ("11111/1PCE1/11111", False)
    user.press("Control-z")
    assert user.rows + "/" == ROOM


@pytest.mark.parametrize("change", ["replaced", "deleted"])
def test_a_version_that_is_no_longer_on_disk_is_not_dropped_unasked(editor, write, change):
    user = editor(ROOM)
    write("a.ber", "11111/1PCE1/11111") if change == "replaced" else os.remove("a.ber")
    wait_until(user.space.banner.winfo_ismapped, user.root.update)
    user.space.banner.buttons["Keep mine" if change == "replaced" else "OK"].invoke()
    user.answer("Cancel")
    user.press("Control-w")
    assert user.asked == ["Save the changes?"]


def test_a_file_that_was_only_touched_draws_no_notice(editor):
    user = editor(ROOM)
    os.utime("a.ber", (1, 1))
    wait_until(lambda: not storage.changed_on_disk(user.space.document), user.root.update)
    assert not user.space.banner.winfo_ismapped()


def test_an_unknown_letter_becomes_an_enemy_and_stays_one(editor, cli):
    user = editor("111111/1PCEX1/111111")
    assert "--set" not in user.problems()
    user.space.problems.option_buttons[0].invoke()
    assert "No problems" in user.problems()
    user.press("Control-s")
    assert cli("validate", "a.ber").status == 1
    user.space.banner.buttons["Keep in mapkit.toml"].invoke()
    assert cli("validate", "a.ber").status == 0


def test_a_map_from_a_chat_opens_without_its_indents(editor):
    user = editor()
    user.root.clipboard_clear()
    user.root.clipboard_append("  11111\r\n  1PCE1\r\n  11111")
    user.press("Control-Shift-V")
    assert "No problems" in user.problems()


def test_an_internal_error_shows_a_message_and_keeps_the_work(editor):
    user = editor(ROOM)
    user.drag((2, 1))
    user.answer("OK")
    user.report_bug(ValueError, ValueError("boom"), None)
    assert user.asked == ["mapkit hit an internal error"]
    user.window.recovery.release()
    assert level_rows(recovery.orphans()[0].restore(Loader()).level()) == user.rows.split("/")


@pytest.mark.parametrize(("command", "name"), [("png", "out.png"), ("tiled", "out.tmx")])
def test_exports(editor, monkeypatch, command, name):
    monkeypatch.setattr(filedialog, "asksaveasfilename", lambda **_: name)
    editor(ROOM).window.run(command)
    mapkit.export("a.ber", f"expected-{name}")
    assert Path(name).read_bytes() == Path(f"expected-{name}").read_bytes().replace(
        b"expected-", b""
    )


def test_real_pointer_and_keys_then_a_kill_and_a_recovery(launch, write):
    path = write("a.ber", "/".join(["1" * 9, "1PCE00001", *["100000001"] * 3, "1" * 9]))
    original = path.read_bytes()
    process = launch("edit", path, title="a.ber")
    xdotool("key", "3", "mousemove", 620, 430, "click", 1)
    wait_until(lambda: glob.glob(data_folder("recovery", "*.json")))
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert path.read_bytes() == original

    process = launch("edit", title="Restore your work?")
    xdotool("key", "Return")
    wait_until(lambda: "a.ber (not saved)" in focused_title())
    xdotool("key", "ctrl+s", "ctrl+q")
    assert process.wait(30) == 0
    assert path.read_text().count("C") == 2
    assert recovery.orphans() == []


def test_a_path_that_does_not_exist_starts_that_map(launch):
    process = launch("edit", "new.copa", title="new.copa (not saved)")
    xdotool("key", "ctrl+s", "ctrl+q")
    assert process.wait(30) == 0
    assert mapkit.validate("new.copa").valid


def test_the_start_page_opens_recent_files_and_copies_of_examples(editor):
    user = editor(ROOM, "maps/a.ber")
    user.press("Control-w")
    user.window.start.buttons["maps/a.ber"].invoke()
    assert user.rows + "/" == ROOM
    user.press("Control-w")
    user.window.start.buttons["vault.ber"].invoke()
    assert tuple(user.rows.split("/")) == mapkit.load(EXAMPLES / "so_long/vault.ber").rows
    assert (user.root.title(), user.space.document.path) == ("vault.ber (not saved) - mapkit", None)


def test_reloading_drops_the_edits_and_can_be_undone(editor):
    user = editor(ROOM)
    user.drag((2, 1))
    edited = user.rows
    user.window.run("reload")
    assert (user.rows + "/", user.space.document.modified) == (ROOM, False)
    user.press("Control-z")
    assert user.rows == edited != ROOM[:-1]
