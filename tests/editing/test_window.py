"""The editor, through its real window."""

import glob
import os
import signal
from pathlib import Path
from tkinter import filedialog

import pytest

import mapkit
from mapkit.core.grid import Rect
from mapkit.files.user_data import data_folder
from mapkit.files.writer import level_rows
from mapkit.render.painter import Painter
from mapkit.tasks.load import Loader
from mapkit_editor.model import recovery, storage
from mapkit_editor.ui import commands
from mapkit_editor.ui.dialogs import Dialog
from mapkit_editor.ui.palette import TILE_KEYS
from mapkit_editor.ui.window import EditorWindow
from tests.support import every_game, focused_title, press, wait_until, winning_keys, xdotool

ROOM = "1111111/1P0C001/10110E1/1111111/"
SHIFT, CAPS_LOCK, CONTROL = 1, 2, 4


class Driver:
    """Does what a user would, by events."""

    def __init__(self, root, path):
        self.root, self.errors, self.asked = root, [], []
        self.window = EditorWindow(
            root, Loader(), path and storage.open_or_create(Loader(), str(path))
        )
        self.report_bug = root.report_callback_exception
        root.report_callback_exception = lambda kind, error, trace: self.errors.append(error)
        wait_until(root.focus_get, root.update)
        root.update()

    @property
    def space(self):
        return self.window.workspace

    @property
    def rows(self):
        return "/".join(level_rows(self.space.document.level()))

    def press(self, *keys):
        press(self.root, *keys)

    def at(self, row, column):
        left, top, right, bottom = self.space.canvas.viewport.box(Rect(row, column, 1, 1))
        return {"x": (left + right) // 2, "y": (top + bottom) // 2}

    def drag(self, *points, button=1, state=0):
        self.root.update()
        surface, places = self.space.canvas.surface, [self.at(*point) for point in points]
        surface.event_generate(f"<ButtonPress-{button}>", state=state, **places[0])
        for place in places[1:]:
            surface.event_generate("<Motion>", **place)
        surface.event_generate(f"<ButtonRelease-{button}>", **places[-1])

    def problems(self):
        wait_until(lambda: self.space.inspector.up_to_date, self.root.update)
        return self.space.problems.text.get("1.0", "end")

    def answer(self, *labels, first=lambda dialog: None):
        """Press these buttons in the next dialogs, as they appear."""
        dialog = next((w for w in self.root.winfo_children() if isinstance(w, Dialog)), None)
        if dialog and dialog.winfo_viewable():
            self.asked.append(dialog.title())
            try:
                first(dialog)
                dialog.buttons[labels[0]].invoke()
            except Exception:
                dialog.destroy()
                raise
            labels = labels[1:]
        if labels:
            self.root.after(10, lambda: self.answer(*labels, first=first))

    def screen_is_current(self):
        self.problems()
        self.root.update()
        canvas, document = self.space.canvas, self.space.document
        view = canvas.viewport
        painter = Painter(self.space.skin, view.tile_size)
        slots = painter.slots(
            document.codes, view.visible(), self.space.inspector.result.marks, view.stride
        )
        shown = self.root.tk.call(canvas.image, "data", "-format", "ppm")
        return shown.endswith(painter.pixels(slots).tobytes())


@pytest.fixture
def editor(root, write):
    drivers = []

    def start(content=None, name="a.ber"):
        drivers.append(Driver(root, None if content is None else write(name, content)))
        return drivers[0]

    yield start
    drivers[0].window.recovery.release()
    assert drivers.pop().errors == []


def test_the_whole_job(editor, monkeypatch, cli):
    user = editor()
    user.answer("Create", first=lambda dialog: dialog.form.variables["size"].set("7x4"))
    user.press("Control-n")
    assert user.rows == "1111111/1000001/1000001/1111111"
    assert "There is no player" in user.problems()
    for key, point in (("5", (1, 1)), ("3", (1, 4)), ("4", (2, 5))):
        user.press(key)
        user.drag(point)
    assert "No problems" in user.problems()

    user.press("1")
    user.drag((1, 3), (2, 3))
    assert "unreachable" in user.problems()
    assert user.space.status.verdict["text"] == "Invalid: 1 error"
    user.press("F5")
    assert (user.window.player, "cannot be played" in user.space.banner.label["text"]) == (
        None,
        True,
    )
    user.press("e")
    user.drag((1, 3))
    assert "No problems" in user.problems()
    wait_until(lambda: user.space.status.route["text"] == "Shortest route: 5", user.root.update)

    before = (
        user.rows,
        vars(user.space.canvas.viewport).copy(),
        len(user.space.document.history.done),
    )
    user.press("F5", *"dddds")
    assert user.window.player.card.menu.title == "Victory!"
    user.press("Escape")
    assert user.window.player is None
    assert before == (
        user.rows,
        vars(user.space.canvas.viewport),
        len(user.space.document.history.done),
    )

    assert user.root.title() == "untitled.ber (not saved) - mapkit"
    monkeypatch.setattr(filedialog, "asksaveasfilename", lambda **_: "mine.ber")
    user.press("Control-s")
    assert user.root.title() == "mine.ber - mapkit"
    assert cli("validate", "mine.ber", "--strict").status == 0


@every_game
def test_each_game_is_opened_edited_played_and_saved(editor, game):
    text, options, keys = winning_keys(game)
    user = editor(text, f"a{game.notation.extension}")
    for name in options:
        user.space.options.variables[name].set("on")
    document = user.space.document
    spot = {"so_long": (2, 1), "copa": (13, 1), "labirinto": (9, 9), "2048": (3, 3)}[game.name]
    user.drag(spot)
    user.press("F5", *keys)
    assert user.window.player.arcade.game.state.outcome == "won"
    user.press("Escape", "Control-s")
    assert mapkit.load(document.path).rows == tuple(user.rows.split("/"))
    assert (
        mapkit.load(document.path).rows
        != mapkit.loads(text.replace("/", "\n"), game=game.name).rows
    )


def test_shift_click_right_click_and_the_keyboard(editor):
    user = editor("1111111/1C00001/1000001/1000001/1111111")
    user.drag((1, 1), button=3)
    user.drag((2, 1))
    user.drag((2, 4), state=SHIFT)
    user.press("Down", "5", "Return", "Left", "1", "Shift-Left", "Shift-Left")
    assert user.rows == "1111111/1C00001/1CCCC01/1111P01/1111111"
    user.press("l", "Up", "Up", "Return", "Right", "Right", "Escape")
    assert user.rows.split("/")[1] == "1C00001"
    user.space.canvas.surface.event_generate("<Key-z>", state=CONTROL | CAPS_LOCK)
    assert user.rows.split("/")[3] == "1011P01"


def test_cut_and_paste_go_through_the_clipboard_as_text(editor):
    user = editor(ROOM)
    user.press("r")
    user.drag((1, 1), (1, 3))
    user.press("Control-x")
    assert user.root.clipboard_get() == "P0C\n"
    user.space.canvas.surface.event_generate("<Motion>", **user.at(2, 2))
    user.press("Control-v", "x")
    assert user.rows == "1111111/1000001/10C0PE1/1111111"


@pytest.mark.parametrize("side", [40, 900])
def test_the_screen_follows_edits_pans_and_zooms(editor, side):
    user = editor("/".join(["1" * side, *["1" + "0" * (side - 2) + "1"] * (side - 2), "1" * side]))
    user.press("5")
    user.drag((3, 3))
    user.press("1", "p")
    user.drag((9, 9), (30, 20), (21, 31))
    assert user.screen_is_current()
    for _ in range(3):
        user.press("plus")
    before = user.space.canvas.viewport.x
    user.drag((side // 2, side // 2), (side // 2, side // 2 + 3), button=2)
    assert user.space.canvas.viewport.x > before
    user.drag((side // 2, side // 2), (side // 2 + 2, side // 2 + 5))
    assert user.screen_is_current()
    user.press("Control-z", "Control-z")
    assert user.screen_is_current()


def test_a_problem_can_be_jumped_to_fixed_and_the_fix_undone(editor):
    user = editor("111111\r/1PE1C1\r/111111")
    assert "line-endings" in user.problems()
    text = user.space.problems.text
    user.root.update()
    x, y, _, _ = text.bbox(text.search("unreachable", "1.0"))
    text.event_generate("<Button-1>", x=x + 2, y=y + 2)
    assert user.space.gestures.cursor == (1, 4)
    user.space.problems.buttons[0].invoke()
    assert "line-endings" not in user.problems()
    user.space.problems.buttons[0].invoke()
    assert user.rows == "111111/1PE0C1/111111"
    user.press("Control-z", "Control-z")
    assert storage.contents(user.space.document) == b"111111\r\n1PE1C1\r\n111111"


def test_options_change_the_palette_and_the_verdict(editor):
    user = editor("111111/1PCEX1/111111")
    assert "unknown-tile" in user.problems()
    user.space.options.variables["enemies"].set("X")
    assert "No problems" in user.problems()
    assert user.space.palette.list.item(str(ord("X")), "text") == "Enemy X"
    assert not user.space.document.modified


def test_play_from_here_and_watching_the_solution(editor):
    user = editor(ROOM)
    user.space.canvas.surface.event_generate("<Motion>", **user.at(2, 4))
    user.press("Shift-F5")
    assert user.window.player.arcade.game.state.player == 2 * 7 + 4
    user.press("Escape")
    wait_until(lambda: user.space.inspector.route, user.root.update)
    user.press("F6")
    wait_until(lambda: user.window.player.card, user.root.update)
    assert user.window.player.arcade.game.state.outcome == "won"


def test_a_generated_level_can_be_rolled_again(editor):
    user, seeds = editor(), []

    def reroll(dialog):
        dialog.reroll.invoke()
        seeds.append(int(dialog.seed.get()))

    user.answer("Create", first=reroll)
    user.press("Control-Shift-N")
    assert tuple(user.rows.split("/")) == mapkit.generate(seed=seeds[0]).rows


def test_resize(editor):
    user = editor("11111/1PCE1/11111")
    user.answer("Resize", first=lambda dialog: dialog.form.variables["width"].set("7"))
    user.window.run("resize")
    assert user.rows == "1111111/1PCE001/1111111"
    assert user.screen_is_current()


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


def test_a_notice_about_the_map_goes_when_the_map_changes(editor):
    user = editor("111111/1PE1C1/111111")
    user.press("F5")
    wait_until(user.space.banner.winfo_ismapped, user.root.update)
    user.press("e")
    user.drag((1, 3))
    assert wait_until(lambda: not user.space.banner.winfo_ismapped(), user.root.update)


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


def test_menus_keys_and_help_come_from_one_table(editor):
    user = editor(ROOM)
    keys = [key for command in commands.COMMANDS.values() for key in command.keys.split()]
    assert len(keys) == len(set(keys))
    assert not set(keys) & set(TILE_KEYS)
    user.window.run("dark")
    for title, groups in commands.MENUS.items():
        user.window.menu_bar.fill(title)
        for command in (command for group in groups for command in group):
            assert user.window.menu_bar.menus[title].index(command.label) is not None
    user.answer("Close")
    user.press("F1")
    assert user.asked == ["Keys and mouse"]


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
