"""Painting, checking and playing, through the editor's real window."""

import os
from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.core.parts import rules_of
from mapkit_editor.model import edits, storage
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.ui.panels.palette import TILE_KEYS
from tests.editing.driver import filling, typing
from tests.editing.support import ROOM
from tests.support import every_winnable_game, winning_keys

SHIFT, CAPS_LOCK, CONTROL = 1, 2, 4


def test_the_whole_job(editor, cli):
    user = editor()
    user.answer(filling("Create", size="7x4"))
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
    assert user.view.status.verdict["text"] == "Invalid: 1 error"
    user.press("F5")
    assert (user.player, "cannot be played" in user.view.banner.label["text"]) == (
        None,
        True,
    )
    user.press("e")
    user.drag((1, 3))
    assert "No problems" in user.problems()
    user.wait(lambda: user.view.status.route["text"] == "Winnable in 5 moves")

    before = (
        user.rows,
        vars(user.space.viewport).copy(),
        len(user.space.document.history.done),
    )
    user.press("F5", *"dddds")
    assert user.player.card.menu.title == "Victory!"
    user.press("Escape")
    assert user.player is None
    assert before == (
        user.rows,
        vars(user.space.viewport),
        len(user.space.document.history.done),
    )

    assert user.root.title() == "untitled.ber (not saved) - mapkit"
    user.answer(typing("mine", "Save"))
    user.press("Control-s")
    assert user.root.title() == "mine.ber - mapkit"
    assert cli("validate", "mine.ber", "--strict").status == 0


@every_winnable_game
def test_each_game_is_opened_played_and_saved(editor, game):
    text, options, keys = winning_keys(game)
    user = editor(text, f"a{game.extension}")
    for name, value in options.items():
        edits.set_option(user.space, name, value)
    user.press("F5", *keys)
    assert user.player.controller.play.state.outcome == "won"
    user.press("Escape")
    user.run("crlf")
    user.press("Control-s")
    assert b"\r\n" in Path(user.space.document.path).read_bytes()
    assert mapkit.load(user.space.document.path).rows == tuple(user.rows.split("/"))


def test_shift_click_right_click_and_the_keyboard(editor):
    user = editor("1111111/1C00001/1000001/1000001/1111111")
    user.drag((1, 1), button=3)
    user.drag((2, 1))
    user.drag((2, 4), state=SHIFT)
    user.press("Down", "5", "Return", "Left", "1", "Shift-Left", "Shift-Left")
    assert user.rows == "1111111/1C00001/1CCCC01/1111P01/1111111"
    user.press("l", "Up", "Up", "Return", "Right", "Right", "Escape")
    assert user.rows.split("/")[1] == "1C00001"
    user.view.canvas.surface.event_generate("<Key-z>", state=CONTROL | CAPS_LOCK)
    assert user.rows.split("/")[3] == "1011P01"


def test_cut_and_paste_go_through_the_clipboard_as_text(editor):
    user = editor(ROOM)
    user.press("r")
    user.drag((1, 1), (1, 3))
    user.press("Control-x")
    assert user.root.clipboard_get() == "P0C\n"
    user.point_at(2, 3)
    user.press("Control-v", "x")
    assert user.rows == "1111111/1000001/10110E1/1111111"
    assert user.view.canvas.surface.find_withtag("hand")
    user.drag((2, 3))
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
    before = user.space.viewport.x
    user.drag((side // 2, side // 2), (side // 2, side // 2 + 3), button=2)
    assert user.space.viewport.x > before
    user.drag((side // 2, side // 2), (side // 2 + 2, side // 2 + 5))
    assert user.screen_is_current()
    user.press("Control-z", "Control-z")
    assert user.screen_is_current()


def test_a_problem_can_be_jumped_to_fixed_and_the_fix_undone(editor):
    user = editor("111111\r/1PE1C1\r/111111")
    assert "line-endings" in user.problems()
    text = user.view.side.problems.text
    user.root.update()
    x, y, _, _ = text.bbox(text.search("unreachable", "1.0"))
    text.event_generate("<Button-1>", x=x + 2, y=y + 2)
    assert user.space.paint_state.cursor == (1, 4)
    user.view.side.problems.buttons[0].invoke()
    assert "line-endings" not in user.problems()
    user.view.side.problems.buttons[0].invoke()
    assert user.rows == "111111/1PE0C1/111111"
    user.press("Control-z", "Control-z")
    assert storage.contents(user.space.document) == b"111111\r\n1PE1C1\r\n111111"


def test_options_change_the_palette_and_the_verdict(editor):
    user = editor("111111/1PCEX1/111111")
    assert "unknown-tile" in user.problems()
    user.view.side.options.variables["enemies"].set("X")
    assert "No problems" in user.problems()
    assert user.view.palette.list.row_at(5)[:2] == ("Enemy X", "1 placed")
    assert not user.space.document.modified
    user.press("Control-z")
    assert "unknown-tile" in user.problems()
    assert user.view.side.options.variables["enemies"].get() == ""


def test_play_from_here_and_watching_the_solution(editor):
    user = editor(ROOM)
    user.view.canvas.surface.event_generate("<Motion>", **user.at(2, 4))
    user.press("Shift-F5")
    assert user.player.controller.play.state.player == 2 * 7 + 4
    user.press("Escape")
    user.wait(lambda: user.space.checks.route)
    user.press("F6")
    user.wait(lambda: user.player.card)
    assert user.player.controller.play.state.outcome == "won"


def test_a_generated_level_can_be_rolled_again(editor):
    user, seeds = editor(), []

    def reroll(dialog):
        dialog.reroll.invoke()
        seeds.append(int(dialog.seed.get()))
        return "Create"

    user.answer(reroll)
    user.press("Control-Shift-N")
    assert tuple(user.rows.split("/")) == mapkit.generate(seed=seeds[0]).rows


def test_resize(editor):
    user = editor("11111/1PCE1/11111")
    user.answer(filling("Resize", width="7"))
    user.run("resize")
    assert user.rows == "1111111/1PCE001/1111111"
    assert user.screen_is_current()


def test_a_notice_about_the_map_goes_when_the_map_changes(editor):
    user = editor("111111/1PE1C1/111111")
    user.press("F5")
    user.wait(user.view.banner.winfo_ismapped)
    user.press("e")
    user.drag((1, 3))
    assert user.wait(lambda: not user.view.banner.winfo_ismapped())


def test_menus_keys_and_help_come_from_one_table(editor):
    user = editor(ROOM)
    menus = user.window.commands.menus
    keys = [k for groups in menus.values() for g in groups for c in g for k in c.keys.split()]
    assert len(keys) == len(set(keys))
    assert not set(keys) & set(TILE_KEYS)
    user.run("dark")
    for title, groups in menus.items():
        user.window.menu_bar.fill(title)
        for command in (command for group in groups for command in group):
            assert user.window.menu_bar.menus[title].index(command.label) is not None
    user.answer("Close")
    user.press("F1")
    assert user.asked == ["Keys and mouse"]


def test_space_and_the_scrollbars_pan_without_painting(editor):
    user = editor("/".join(["0" * 200] * 200))
    user.press(*["plus"] * 5)
    canvas = user.view.canvas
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
    user.view.side.options.variables["spawn-distance"].set("1")
    user.wait(lambda: user.space.checks.route)
    for shown in (shown_at_first, not shown_at_first):
        assert user.screen_is_current()
        assert bool(user.space.checks.result.marks.layer[cell]) == shown
        user.run(overlay)


def test_chosen_sprites_are_kept_in_the_project_and_draw_no_banner(editor):
    os.mkdir("art")
    for name, colour in (("wall", "red"), ("sea", "blue"), ("hero", "black")):
        Image.new("RGB", (4, 4), colour).save(f"art/{name}.png")
    user = editor(ROOM)
    tiles = user.space.document.tiles

    def choose(dialog):
        dialog.browse.invoke()
        assert dialog.files[tiles.wall].get() == "wall.png"
        dialog.files[tiles.wall].set("sea.png")
        dialog.black_is_transparent.set(True)
        return "Use them"

    user.answer(choose, typing("art", "Choose"))
    user.run("sprites")
    user.press("Control-w")
    user.window.main_area.page.buttons[os.path.join(Path.cwd().name, "a.ber")[-24:]].invoke()
    assert user.screen_is_current()
    assert user.view.canvas.image.get(5, 5) == (0, 0, 255)
    assert user.space.skin.own["player"].getpixel((0, 0))[3] == 0
    assert user.space.notice is None
    user.run("built-in")
    assert user.screen_is_current()
    assert user.view.canvas.image.get(5, 5) != (0, 0, 255)


def test_a_tile_goes_back_to_the_built_in_art_though_a_file_suits_it(editor):
    os.mkdir("art")
    for name in ("wall", "player"):
        Image.new("RGB", (4, 4), "red").save(f"art/{name}.png")
    user = editor(ROOM)
    wall, shown = user.space.document.tiles.wall, []

    def choose(dialog):
        dialog.browse.invoke()
        dialog.files[wall].current(0)
        return "Use them"

    user.answer(choose, typing("art", "Choose"))
    user.run("sprites")
    user.press("Control-w")
    user.session.open("a.ber")
    assert (set(user.space.skin.own), user.space.notice) == ({"player"}, None)
    user.answer(lambda dialog: shown.append(dialog.files[wall].get()) or "Cancel")
    user.run("sprites")
    assert shown == ["(built in)"]


def test_the_generate_dialog_remembers(editor):
    user = editor()
    user.answer(filling("Create", size="21x9", style="maze"))
    user.press("Control-Shift-N")
    user.answer("Create")
    user.press("Control-n")
    assert user.space.document.codes.shape == (9, 21)
    assert Preferences.load().answers["so_long style"] == "maze"
    assert len(user.session.spaces) == 2
    assert "No problems" in user.problems()


def test_the_minimap_shows_for_a_large_map_and_moves_the_view(editor):
    user = editor("/".join(["0" * 200] * 200))
    assert not user.view.minimap.winfo_ismapped()
    user.press(*["plus"] * 6)
    user.wait(user.view.minimap.winfo_ismapped)
    user.view.minimap.event_generate("<Button-1>", x=2, y=2)
    assert user.space.viewport.visible()[:2] == (0, 0)
    user.view.minimap.event_generate("<B1-Motion>", x=-500, y=-500)
    view = user.space.viewport
    assert view.x == pytest.approx(view.width / 2, abs=1), "a drag stops at the map's corner"


def test_the_legend_names_the_shading_that_shows(editor):
    user = editor("111111111/1P0C0E101/111111111")
    strip = user.view.canvas.legend

    def legend():
        user.problems()
        user.press("Escape")
        texts = (item for item in strip.find_all() if strip.type(item) == "text")
        return [strip.itemcget(item, "text") for item in texts]

    assert legend() == ["Cannot be reached"]
    surface = user.view.canvas.surface
    assert strip.winfo_y() >= surface.winfo_y() + surface.winfo_height()
    user.drag((1, 7))
    assert legend() == []


def test_help_explains_the_chosen_problem_and_every_rule(editor):
    user, texts = editor("111111/1PE1C1/111111"), []
    user.problems()
    user.answer(lambda dialog: texts.append(dialog.text.get("1.0", "end")) or "Close")
    user.press("F8", "Shift-F1")
    assert texts[0].startswith("Cannot be reached  unreachable\n1 collectible")
    assert all(rule.name in texts[0] for rule in rules_of(user.space.document.game).rules)


def test_fix_all_is_offered_only_where_it_works(editor, write):
    user = editor(paths=[write("a.ber", "111111/1EP1C1/111111"), write("b.ber", "1111/1PE1/1111")])
    user.wait(user.view.side.problems.fix_all.winfo_ismapped)
    user.view.side.problems.fix_all.invoke()
    assert "No problems" in user.problems()
    user.press("Control-Tab", "F5")
    assert list(user.banner().buttons) == ["OK"]


def test_control_a_in_a_text_field_selects_its_text(editor):
    user = editor(ROOM)
    entry = user.view.side.options.inputs["sprite-size"]
    entry.focus_set()
    user.press("Control-a")
    assert (entry.selection_present(), user.space.paint_state.selection.rect) == (True, None)


def test_the_smallest_window_leaves_room_for_the_map_and_every_tool(editor, write):
    user = editor(paths=[write("maps/a.ber", ROOM).parent])
    user.root.geometry("800x500")
    user.wait(lambda: user.root.winfo_width() == 800 and user.space.viewport.width < 400)
    user.root.update()
    assert min(user.space.viewport.width, user.space.viewport.height) >= 300
    for button in user.window.toolbar.buttons.values():
        assert button.winfo_ismapped()
        assert button.winfo_width() == button.winfo_reqwidth()
