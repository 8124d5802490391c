"""Opening, saving and recovering, through the editor's real window."""

import glob
import os
import signal
from functools import partial
from pathlib import Path

import pytest

import mapkit
from mapkit.formats.level_io import level_rows
from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model import recovery, storage
from tests.editing.driver import filling, typing
from tests.editing.support import ROOM
from tests.support import (
    EXAMPLES,
    focused_title,
    wait_until,
    xdotool,
)


def test_saving_an_invalid_map_asks_and_line_ends_can_be_changed(editor):
    user = editor(ROOM)
    user.drag((1, 3))
    user.run("crlf")
    user.run("final-newline")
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
    assert user.window.main_area.page.buttons["courtyard.ber"]


def test_a_change_on_disk_is_noticed_and_never_overwritten_unasked(editor, write):
    user = editor(ROOM)
    write("a.ber", "11111/1PCE1/11111")
    user.wait(lambda: "Reload" in user.view.banner.buttons)
    user.answer("Cancel")
    user.press("Control-s")
    user.view.banner.buttons["Reload"].invoke()
    assert (user.rows, user.space.document.modified) == ("11111/1PCE1/11111", False)
    user.press("Control-z")
    assert user.rows + "/" == ROOM


@pytest.mark.parametrize("change", ["replaced", "deleted"])
def test_a_version_that_is_no_longer_on_disk_is_not_dropped_unasked(editor, write, change):
    user = editor(ROOM)
    write("a.ber", "11111/1PCE1/11111") if change == "replaced" else os.remove("a.ber")
    user.wait(user.view.banner.winfo_ismapped)
    user.view.banner.buttons["Keep mine" if change == "replaced" else "OK"].invoke()
    user.answer("Cancel")
    user.press("Control-w")
    assert user.asked == ["Save the changes?"]


def test_a_file_that_was_only_touched_draws_no_notice(editor):
    user = editor(ROOM)
    os.utime("a.ber", (1, 1))
    user.wait(lambda: not storage.changed_on_disk(user.space.document))
    assert not user.view.banner.winfo_ismapped()


def test_an_unknown_letter_becomes_an_enemy_and_stays_one(editor, cli):
    user = editor("111111/1PCEX1/111111")
    assert "--set" not in user.problems()
    user.view.side.problems.option_buttons[0].invoke()
    assert "No problems" in user.problems()
    user.press("Control-s")
    assert cli("validate", "a.ber").status == 1
    user.view.banner.buttons["Keep in mapkit.toml"].invoke()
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
    user.space.recovery.release()
    assert level_rows(recovery.orphans()[0].restore(Loader()).document.level()) == user.rows.split(
        "/"
    )


@pytest.mark.parametrize(
    ("kind", "name", "fields", "flags"),
    [
        ("Picture (PNG)", "out.png", {}, ""),
        (
            "Picture (PNG)",
            "out.png",
            {"tile_size": "20", "grid_lines": "on", "coordinates": "on", "route": "on"},
            "--tile-size 20 --grid --coordinates --route",
        ),
        ("Animated solution (GIF)", "out.gif", {}, "--route"),
        ("Tiled map (TMX)", "out.tmx", {}, ""),
        ("Converted to cub3D (.cub)", "out.cub", {}, ""),
    ],
)
def test_an_export_is_what_the_command_line_writes(editor, cli, kind, name, fields, flags):
    user = editor(ROOM)

    def choose(dialog):
        dialog.kind.set(kind)
        user.wait(lambda: dialog.preview.picture)
        return filling("Export...", **fields)(dialog)

    user.answer(choose, typing(name, "Save"))
    user.press("Control-e")
    assert cli("export", "a.ber", "-o", f"expected-{name}", *flags.split()).status == 0
    expected = Path(f"expected-{name}").read_bytes().replace(b"expected-", b"")
    assert Path(name).read_bytes() == expected


def test_a_kill_with_three_unsaved_maps_loses_none(launch, write):
    text = "/".join(["1" * 9, "1PCE00001", *["100000001"] * 3, "1" * 9])
    paths = [write(f"{name}.ber", text) for name in "abc"]
    original = paths[0].read_bytes()
    process = launch("edit", *paths, title="a.ber")
    for name, x in zip("abc", (520, 590, 660), strict=True):
        wait_until(lambda name=name: f"{name}.ber" in focused_title())
        # The title comes before the map is laid out, and a click until then paints nothing.
        paint = partial(xdotool, "key", "3", "mousemove", x, 445, "sleep", 0.2, "click", 1)
        wait_until(lambda: "not saved" in focused_title(), paint)
        xdotool("key", "ctrl+Tab")
    wait_until(lambda: len(glob.glob(data_folder("recovery", "*.json"))) == 3)
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert {path.read_bytes() for path in paths} == {original}

    process = launch("edit", title="Restore your work?")
    xdotool("key", "Return")
    wait_until(lambda: "c.ber (not saved)" in focused_title())
    quit_editor = partial(xdotool, "key", "ctrl+q", "sleep", 0.2)
    wait_until(lambda: "Save the changes?" in focused_title(), quit_editor)
    xdotool("key", "Return")
    assert process.wait(30) == 0
    assert [path.read_text().count("C") for path in paths] == [2, 2, 2]
    assert len({path.read_text() for path in paths}) == 3
    assert recovery.orphans() == []


def test_a_path_that_does_not_exist_starts_that_map(launch):
    process = launch("edit", "new.copa", title="new.copa (not saved)")
    xdotool("key", "ctrl+s", "ctrl+q")
    assert process.wait(30) == 0
    assert mapkit.validate("new.copa").valid


def test_the_start_page_opens_recent_files_and_copies_of_examples(editor):
    user = editor(ROOM, "maps/a.ber")
    user.press("Control-w")
    user.window.main_area.page.buttons[os.path.join("maps", "a.ber")].invoke()
    assert user.rows + "/" == ROOM
    user.press("Control-w")
    user.window.main_area.page.buttons["vault.ber"].invoke()
    assert tuple(user.rows.split("/")) == mapkit.load(EXAMPLES / "so_long/vault.ber").rows
    assert (user.root.title(), user.space.document.path) == ("vault.ber (not saved) - mapkit", None)


def test_reloading_drops_the_edits_and_can_be_undone(editor):
    user = editor(ROOM)
    user.drag((2, 1))
    edited = user.rows
    user.run("reload")
    assert (user.rows + "/", user.space.document.modified) == (ROOM, False)
    user.press("Control-z")
    assert user.rows == edited != ROOM[:-1]


def test_a_file_of_no_known_game_opens_as_the_one_that_is_chosen(editor, write):
    write("notes", "wwwww/wPCEw/wwwww")
    user = editor()
    user.answer(typing("notes", "Open"), "Open as...", "Open")
    user.press("Control-o")
    assert (user.asked[-1], user.space.document.game.name) == ("Which game is notes?", "so_long")
