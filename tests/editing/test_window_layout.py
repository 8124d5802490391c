"""Dividers, tabs, the command search and dialogs, on the real window."""

import tkinter as tk

from mapkit_editor.model.preferences import Preferences
from mapkit_editor.ui.top_level import shut
from tests.editing.driver import Driver, typing
from tests.editing.support import DUNGEON, ROOM

SEALED = "1111111/1P01C01/1001E01/1111111"


def drag(splitter, across=0, down=0):
    """Press on the middle of a divider, move, and let go. With no move, that clicks its arrow."""
    splitter.update()
    x, y = splitter.winfo_width() // 2, splitter.winfo_height() // 2
    left, top = splitter.winfo_rootx() + x, splitter.winfo_rooty() + y
    splitter.event_generate("<ButtonPress-1>", x=x, y=y, rootx=left, rooty=top)
    for event in ("<B1-Motion>", "<ButtonRelease-1>"):
        splitter.event_generate(event, x=x, y=y, rootx=left + across, rooty=top + down)
    splitter.update()


def resize(user, width, height):
    user.root.geometry(f"{width}x{height}")
    user.wait(lambda: user.window.main_area.winfo_width() == width)
    user.root.update()


def test_the_map_has_three_fifths_of_the_window_beside_a_folder(editor, write):
    user = editor(paths=[write("maps/a.ber", SEALED).parent])
    user.problems()
    resize(user, 1280, 700)
    area = user.window.main_area
    assert all(panel.winfo_viewable() for panel in (area.folder, user.view.palette, user.view.side))
    assert user.view.canvas.surface.winfo_width() >= 0.6 * 1280


def test_dividers_resize_and_fold_their_panels_in_every_tab(editor, write):
    user = editor(paths=[write("a.ber", ROOM), write("b.ber", ROOM)])
    side, palette = user.view.side.winfo_width(), user.view.palette.winfo_width()
    drag(user.view.splitter, across=-70)
    drag(user.window.main_area.left_splitter, across=30)
    user.press("Control-Tab")
    user.root.update()
    assert user.view.side.winfo_width() == side + 70
    assert user.view.palette.winfo_width() == palette + 30
    assert Preferences.load().panels.sizes == {"side": side + 70, "left": palette + 30}
    for fold in (lambda: drag(user.view.splitter), lambda: drag(user.view.splitter, across=300)):
        fold()
        assert not user.view.side.winfo_ismapped()
        user.press("Control-bracketright")
        user.root.update()
        assert user.view.side.winfo_viewable()
        assert user.view.side.winfo_width() == side + 70


def test_an_empty_panel_takes_no_room(editor, write, monkeypatch):
    write("mapkit.toml", DUNGEON.encode())  # to stand for a game that has no options at all
    monkeypatch.setattr("mapkit_editor.ui.panels.side.has_movement_settings", lambda _: False)
    user = editor(paths=[write("a.ber", SEALED), write("b.dun", "#####/#@.>#/#####")])
    problems = user.view.side.problems
    assert "Cannot be reached  unreachable" in user.problems()
    user.wait(problems.winfo_viewable)
    user.run("fix-all")
    user.wait(lambda: not problems.winfo_viewable())
    user.press("Control-Tab")
    assert "No problems" in user.problems()
    user.root.update()
    assert user.view.canvas.winfo_width() == user.view.winfo_width()


def test_the_window_comes_back_as_it_was_left(editor, write, display, request):
    for name in "abc":
        write(f"maps/{name}.ber", ROOM)

    def look(user):
        user.root.update()
        view = user.space.viewport
        tabs = [space.document.name for space in user.window.main_area.tabs.spans]
        sizes = user.root.winfo_width(), user.view.side.winfo_width(), view.width, view.height
        return tabs, user.root.title(), sizes, view.zoom, view.x, view.y

    before = editor(paths=["maps"])
    resize(before, 1000, 600)
    for index in (2, 1):
        before.click_row(before.window.main_area.folder.maps, index)
    before.press("Control-Shift-Tab", "minus")
    before.view.canvas.pan(40, 25)
    drag(before.view.splitter, across=-50)
    left = look(before)
    before.run("quit")
    shut(before.root)
    assert left[:2] == (["a.ber", "c.ber", "b.ber"], "c.ber - maps - mapkit")
    # A new window, as at a real start: on Windows, an older one loses height to its menu bar.
    user = Driver(tk.Tk(screenName=display), ["maps"])
    _KEPT.append(user)
    request.addfinalizer(user.window.abandon)
    assert look(user) == left
    assert user.screen_is_current()
    assert user.errors == []


_KEPT = []
"""Tcl aborts if an interpreter is collected on another thread."""


def test_tabs_that_overflow_scroll(editor, write):
    user = editor(paths=[write(f"a-level-with-a-long-name-{n}.ber", ROOM) for n in range(12)])
    tabs, first = user.window.main_area.tabs, user.space
    user.wait(lambda: user.window.main_area.tabs.winfo_width() > 1)
    tabs.refresh()
    tabs.event_generate("<Button-1>", x=tabs.winfo_width() - 5, y=9)
    assert (user.space, tabs.scrolled) == (first, 180)
    tabs.event_generate("<MouseWheel>", delta=120)
    assert (user.space, tabs.scrolled) == (first, 90)
    user.press("Control-Shift-Tab")
    left, right = tabs.spans[user.space]
    assert 0 <= left - tabs.scrolled < right - tabs.scrolled <= tabs.winfo_width()


def test_a_tabs_tooltip_stays_clear_of_the_banners(editor):
    user = editor(ROOM)
    tabs = user.window.main_area.tabs
    tabs.event_generate("<Motion>", x=9, y=9)
    (tip,) = user.wait(tabs.winfo_children)
    user.wait(tip.winfo_viewable)
    assert tip.winfo_rooty() + tip.winfo_height() <= tabs.winfo_rooty()


def test_a_command_is_found_by_any_words_of_its_name_and_run(editor):
    user = editor(ROOM)
    commands = user.window.commands
    everything = {c.name for groups in commands.menus.values() for g in groups for c in g}
    assert {command.name for _, command in commands.search("")} == everything
    assert commands.search("save")[0][1].name == "save"
    user.answer(typing("LINES grid", "Run"))
    user.press("Control-Shift-P")
    assert user.session.preferences.grid


def test_a_small_slip_is_told_in_the_status_bar(editor):
    user = editor(ROOM)
    user.root.clipboard_clear()
    for command, text in (("column-left", "Select some cells"), ("paste", "clipboard")):
        user.space.paint_state.cursor = None
        user.run(command)
        assert text in user.view.status.message["text"]
    assert user.asked == []


def test_a_dialog_takes_the_keyboard_back_from_the_main_window(editor):
    user = editor(ROOM)

    def click_beside(dialog):
        user.wait(lambda: user.root.focus_get() is dialog.first_focus)
        user.view.canvas.surface.focus_force()
        user.root.update()
        user.wait(lambda: user.root.focus_get() is dialog.first_focus)
        return "Cancel"

    user.answer(click_beside)
    user.press("F2")
    assert user.asked == ["Rename a.ber"]


def test_a_form_scrolls_to_the_focused_field_and_to_the_one_an_error_names(editor):
    user = editor(ROOM)
    resize(user, 800, 500)

    def fill(dialog):
        def is_in_sight(widget):
            port = dialog.form.master.master
            top = widget.winfo_rooty() - port.winfo_rooty()
            return 0 <= top <= port.winfo_height() - widget.winfo_height()

        inputs = dialog.form.inputs
        user.wait(lambda: user.root.focus_get() is dialog.first_focus)
        user.root.update()
        last = [*inputs.values()][-1]
        assert is_in_sight(inputs["enemies"])
        assert not is_in_sight(last)
        last.focus_set()
        user.wait(lambda: is_in_sight(last))
        dialog.form.variables["enemy-count"].set("2")
        dialog.buttons["Create"].invoke()
        user.wait(lambda: user.root.focus_get() is inputs["enemies"])
        user.wait(lambda: is_in_sight(inputs["enemies"]))
        return "Cancel"

    user.answer(fill)
    user.press("Control-Shift-N")
    assert user.asked == ["New map"]
