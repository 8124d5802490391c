"""Tabs, the folder panel and the file dialog, through the editor's real window."""

import os
from pathlib import Path

from PIL import Image

import mapkit
from tests.editing.driver import filling, typing
from tests.editing.support import HALL, ROOM


def test_each_tab_has_its_own_history_selection_and_view(editor, write):
    user = editor(paths=[write("a.ber", ROOM), write("b.ber", HALL)])
    user.drag((2, 1))
    user.press("plus", "r")
    user.drag((1, 1), (1, 3))
    first = user.rows, user.space.viewport.zoom, user.space.paint_state.selection.rect
    user.press("Control-c", "Control-Tab")
    assert (user.root.title(), user.space.paint_state.selection.rect) == ("b.ber - mapkit", None)
    assert user.space.viewport.zoom != first[1]
    user.press("Control-z", "Control-v")
    user.drag((2, 3))
    assert user.rows.split("/")[2] == "10P0C01"
    assert user.screen_is_current()
    user.press("Control-z", "Control-z", "Control-w")
    assert first == (user.rows, user.space.viewport.zoom, user.space.paint_state.selection.rect)
    assert user.root.title() == "a.ber (not saved) - mapkit"
    assert user.screen_is_current()
    user.press("Control-z")
    assert user.rows + "/" == ROOM


def test_tabs_are_chosen_moved_and_closed_with_the_pointer(editor, write):
    user = editor(paths=[write(f"{name}.ber", ROOM) for name in "abc"])
    tabs, (a, b, c) = user.window.main_area.tabs, user.session.spaces
    tabs.event_generate("<Button-1>", x=tabs.spans[b][0] + 5, y=9)
    tabs.event_generate("<B1-Motion>", x=tabs.spans[c][1] - 5, y=9)
    assert (user.space, user.session.spaces) == (b, [a, c, b])
    tabs.event_generate("<Button-1>", x=tabs.spans[a][1] - 5, y=9)
    assert (user.space, user.session.spaces) == (b, [c, b])


def test_quitting_asks_once_and_lists_what_is_unsaved(editor, write):
    user = editor(paths=[write(f"{name}.ber", ROOM) for name in "abc"])
    for _ in range(2):
        user.drag((2, 1))
        user.press("Control-Tab")
    user.answer("Cancel")
    user.root.tk.call("::tk::mac::Quit")
    assert user.asked == ["Save the changes?"]
    assert [f"{name}.ber" in user.texts[0] for name in "abc"] == [True, True, False]


def test_a_campaign_from_an_empty_folder_to_a_sheet(editor, cli):
    user = editor()

    def make_folder(dialog):
        dialog.new_folder.invoke()
        return "Choose"

    user.answer(make_folder, typing("maps", "Create"))
    user.press("Control-Shift-O")
    for size in ("9x5", "11x7", "13x7", "15x9"):
        user.answer(filling("Create", size=size))
        user.press("Control-Shift-N")
    user.answer("Duplicate")
    user.press("Control-d")
    user.answer(typing("level5-last", "Rename"))
    user.press("x", "Control-s", "F2")
    names = [*(f"level{number}.ber" for number in range(1, 5)), "level5-last.ber"]
    assert sorted(os.listdir("maps")) == names
    panel = user.window.main_area.folder
    user.wait(lambda: panel.maps.count == 5 and "moves" in panel.maps.row_at(4).detail)
    assert cli("validate", "maps").status == 0

    panel.buttons["Play all"].invoke()
    user.press(*mapkit.solve("maps/level1.ber").moves, "Return")
    assert user.player.controller.play.path.endswith("level2.ber")
    user.press("F5")
    user.answer(filling("Export...", route="on"), "Save")
    panel.buttons["Sheet"].invoke()
    assert Image.open("maps/maps.png").width > 2 * 9 * 32
    assert "Exported 5 maps" in user.view.status.message["text"]


def test_the_projects_problems_lead_to_their_cells(editor, write):
    write("maps/a.ber", ROOM)
    user = editor(paths=[write("maps/b.ber", "Title/ 11111/ 1PCE0/ 11111").parent])
    panel = user.window.main_area.folder
    panel.pages.buttons["Problems"].invoke()
    user.wait(lambda: panel.problems.count)
    rows = map(panel.problems.row_at, range(panel.problems.count))
    user.click_row(panel.problems, next(n for n, row in enumerate(rows) if "border" in row.tip))
    assert (user.space.document.name, user.space.target) == ("b.ber", (1, 4))
    panel.pages.buttons["Maps"].invoke()
    user.click_row(panel.maps, 0)
    assert user.space is user.session.spaces[0]


def test_the_program_is_chosen_once_and_its_ending_shown(editor, write):
    write("game.py", b"import sys; print(open(sys.argv[1]).read().count('1')); sys.exit(4)")
    user = editor(ROOM)
    user.answer(typing("game.py", "Open"))
    for count in ("20", "21"):
        user.press("F7")
        output = user.window.main_area.output
        user.wait(lambda output=output: output.ending["text"] == "Exit status 4")
        user.wait(lambda output=output, count=count: count in output.text.get("1.0", "end"))
        user.drag((2, 1))
    assert user.asked == ["Choose your program"]


def test_the_file_dialog_lists_maps_and_asks_before_replacing(editor, write):
    for name in ("maps/b10.ber", "maps/b2.ber", "maps/notes.md", "maps/.hidden.ber"):
        write(name, HALL)
    user = editor(ROOM)

    def browse(dialog):
        typing("maps", "")(dialog)
        dialog.buttons["Save"].invoke()
        assert dialog.entries == [("b2.ber", False), ("b10.ber", False)]
        user.click_row(dialog.list, 0)
        dialog.buttons["Save"].invoke()
        return "Cancel"

    user.answer(browse, "Cancel")
    user.press("Control-Shift-S")
    assert user.asked == ["Save as", "Replace the file?"]
    assert Path("maps/b2.ber").read_text() == HALL.replace("/", "\n")


def test_a_map_deleted_in_the_folder_panel_is_brought_back(editor, write):
    write("maps/a.ber", ROOM)
    user = editor(paths=[(path := write("maps/b.ber", ROOM)).parent])
    panel = user.window.main_area.folder
    user.click_row(panel.maps, 1)
    user.drag((2, 1))
    user.answer("Cancel", "Don't save")
    user.run("delete-file")
    assert path.exists()
    user.run("delete-file")
    user.wait(lambda: panel.maps.count == 1 and panel.undelete.winfo_viewable())
    assert (path.exists(), user.space.document.name) == (False, "a.ber")
    panel.undelete.invoke()
    user.wait(lambda: panel.maps.count == 2 and not panel.undelete.winfo_viewable())
    assert (user.space.document.name, user.rows + "/") == ("b.ber", ROOM)
