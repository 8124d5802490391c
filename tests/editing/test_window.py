"""Painting, checking and playing, through the editor's real window."""

import os
from tkinter import filedialog

import pytest
from PIL import Image

import mapkit
from mapkit_editor.model import storage
from mapkit_editor.ui import commands
from mapkit_editor.ui.palette import TILE_KEYS
from tests.editing.driver import ROOM
from tests.support import every_game, wait_until, winning_keys

SHIFT, CAPS_LOCK, CONTROL = 1, 2, 4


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
    user = editor(text, f"a{game.extension}")
    for name in options:
        user.space.options.variables[name].set("on")
    document = user.space.document
    spot = {"so_long": (2, 1), "copa": (13, 1), "labirinto": (9, 9), "2048": (3, 3)}[game.name]
    user.drag(spot)
    user.press("F5", *keys)
    assert user.window.player.controller.game.state.outcome == "won"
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
    assert user.window.player.controller.game.state.player == 2 * 7 + 4
    user.press("Escape")
    wait_until(lambda: user.space.inspector.route, user.root.update)
    user.press("F6")
    wait_until(lambda: user.window.player.card, user.root.update)
    assert user.window.player.controller.game.state.outcome == "won"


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


def test_a_notice_about_the_map_goes_when_the_map_changes(editor):
    user = editor("111111/1PE1C1/111111")
    user.press("F5")
    wait_until(user.space.banner.winfo_ismapped, user.root.update)
    user.press("e")
    user.drag((1, 3))
    assert wait_until(lambda: not user.space.banner.winfo_ismapped(), user.root.update)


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


def test_space_and_the_scrollbars_pan_without_painting(editor):
    user = editor("/".join(["0" * 200] * 200))
    user.press(*["plus"] * 5)
    canvas = user.space.canvas
    before = canvas.viewport.x
    user.press("space")
    user.drag((100, 100), (100, 103))
    assert canvas.viewport.x > before
    bar = next(w for w in canvas.winfo_children() if w.winfo_class() == "TScrollbar")
    user.root.tk.call(bar["command"], "moveto", 0.25)
    user.root.update()
    assert bar.get()[0] == pytest.approx(0.25, abs=0.01)
    assert not user.space.document.modified


@pytest.mark.parametrize(
    ("overlay", "cell", "shown_at_first"),
    [("unreachable", (1, 7), True), ("zones", (1, 4), True), ("route", (1, 2), False)],
)
def test_overlays_can_be_switched(editor, overlay, cell, shown_at_first):
    user = editor("111111111/1P0C0E101/111111111")
    user.space.options.variables["spawn-distance"].set("1")
    wait_until(lambda: user.space.inspector.route, user.root.update)
    for shown in (shown_at_first, not shown_at_first):
        assert user.screen_is_current()
        assert bool(user.space.inspector.result.marks.layer[cell]) == shown
        user.window.run(overlay)


def test_own_sprites_come_and_go(editor, monkeypatch):
    os.mkdir("art")
    Image.new("RGB", (4, 4), "blue").save("art/wall.png")
    monkeypatch.setattr(filedialog, "askdirectory", lambda **_: "art")
    user = editor(ROOM)
    for command, is_blue in (("sprites", True), ("built-in", False)):
        user.window.run(command)
        assert user.screen_is_current()
        assert (user.space.canvas.image.get(5, 5) == (0, 0, 255)) == is_blue
