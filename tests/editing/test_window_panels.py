"""What the panels around the map say."""

import json
from pathlib import Path
from typing import get_args

import pytest

from mapkit.core.editing import Icon
from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model.folder import Folder
from tests.editing.support import DUNGEON, ROOM, SCENE
from tests.support import HAS_X11


@pytest.mark.parametrize(("answer", "is_replaced"), [("Keep it", False), ("Replace it", True)])
def test_damaged_preferences_are_replaced_only_when_the_user_says_so(
    root, editor, answer, is_replaced, monkeypatch
):
    (path := Path(data_folder("editor.json"))).write_text(text := '{"dark": true,}')
    asked = []

    def ask(theme, title, question, buttons):
        asked.append(question)
        return buttons[buttons.index(answer)]

    monkeypatch.setattr("mapkit_editor.ui.window.ask", ask)
    user = editor(ROOM)
    assert "editor.json cannot be read" in user.wait(lambda: asked)[0]
    user.press("g")
    assert json.loads(path.read_text())["grid"] if is_replaced else path.read_text() == text


def test_the_status_bar_shows_a_long_tile_name_whole(editor, write):
    name = "a very long and bubbling pool of lava"
    write("mapkit.toml", f'{DUNGEON}"~" = {{ name = "{name}", is = "deadly" }}\n'.encode())
    user = editor("######/#@.~>#/######", "a.dun")
    user.point_at(1, 3)
    user.root.update()
    label, theme = user.view.status.position, user.window.theme
    assert label["text"].endswith(name)
    assert label.winfo_width() > theme.width_of(name, theme.fine)


def test_the_status_bar_counts_the_lines_of_the_file_after_a_row_is_added(editor):
    user = editor(SCENE.encode(), "a.cub")
    user.point_at(2, 2)
    user.press("Control-i")
    user.problems()
    user.point_at(1, 3)
    assert user.space.document.bounds.height == 5
    assert user.view.status.position["text"].startswith("Row 2, column 4 (line 10)")


def test_the_palette_names_a_limit_only_where_it_is_missed(editor):
    user = editor("111111/1PPCC1/111111")
    user.problems()
    palette = user.view.palette
    details = {palette._row(index).detail for index in range(len(palette.entries))}
    assert details >= {"2 placed", "Needs 1", "1 too many"}


def test_each_icon_that_a_game_may_ask_for_is_a_picture_of_its_own(root):
    from mapkit_editor.ui.icons import icon

    pictures = {icon(name, "#000000", 24).tobytes() for name in get_args(Icon)}
    assert len(pictures) == len(get_args(Icon))


def test_no_old_pixels_show_after_a_zoom_or_a_pan_to_the_edge(editor):
    user = editor("/".join(["10" * 40] * 60))
    canvas = user.view.canvas
    for step in (lambda: canvas.zoom(5), lambda: canvas.pan(-9999, -9999), lambda: canvas.zoom(-7)):
        step()
        assert user.screen_is_current()


def test_a_timer_fires_once_for_many_starts_and_never_after_its_widget_is_gone(root):
    from mapkit_editor.ui.widgets.controls import Segments, Timer

    fired = []
    kept, gone = (Segments(root, None, {}, print) for _ in range(2))
    for timer in (Timer(kept, lambda: fired.append(kept)), Timer(gone, lambda: fired.append(gone))):
        timer.start(0)
        timer.start(0)
    gone.destroy()
    assert len(root.tk.splitlist(root.tk.call("after", "info"))) == 1
    root.update()
    assert fired == [kept]


def test_a_message_that_does_not_fit_ends_in_dots_and_is_whole_in_its_tooltip(editor):
    user = editor(ROOM)
    user.space.message = message = "So much to say. " * 40
    user.view.refresh()
    user.root.update()
    label, theme = user.view.status.message, user.window.theme
    assert label["text"].startswith("So much to say.")
    assert label["text"].endswith("...")
    assert theme.width_of(label["text"], theme.body) <= label.winfo_width()
    assert user.view.status._tooltip.text == message


def test_only_a_generated_map_shows_a_seed(editor):
    user, seen = editor(ROOM), []

    def look(dialog):
        dialog.update()
        seen.append((dialog.generated.get(), bool(dialog.reroll.winfo_viewable())))
        return "Cancel"

    for keys in ("Control-Shift-N", "Control-n"):
        user.answer(look)
        user.press(keys)
    assert seen == [(True, True), (False, False)]


def test_the_tip_of_a_list_follows_the_row_that_is_under_the_pointer(editor):
    from mapkit_editor.ui.widgets.row_list import Row

    user = editor(ROOM)
    rows = user.view.palette.list
    rows.surface.event_generate("<Motion>", x=20, y=rows.middle_of(1))
    rows.show(2, lambda index: Row("", tip=f"tip {index}"))
    assert rows._tooltip.text == "tip 1"
    rows.show(1, rows.row_at)
    assert rows._tooltip.text == ""


@pytest.mark.skipif(not HAS_X11, reason="a native menu waits until a person closes it")
def test_the_folder_shows_which_map_its_menu_is_for_and_says_what_was_deleted(editor, write):
    first, second = write("maps/a.ber", ROOM), write("maps/b.ber", ROOM)
    user = editor(paths=[Path(first).parent])
    panel = user.window.main_area.folder
    user.wait(lambda: panel.maps.count == 2)
    user.click_row(panel.maps, 0)
    panel.maps.surface.event_generate("<Button-3>", x=20, y=panel.maps.middle_of(1))
    user.wait(panel.menu.winfo_ismapped)
    panel.refresh()
    assert panel.maps.chosen == 1
    panel.menu.unpost()
    panel.menu.invoke("Delete")
    user.wait(lambda: user.view.status.message["text"] == "Deleted b.ber.")
    assert not Path(second).exists()
    assert panel.buttons["Play all"].instate(["!disabled"])
    user.session.delete(str(first))
    user.wait(lambda: panel.buttons["Play all"].instate(["disabled"]))


def test_a_folder_that_is_emptied_before_its_first_scan_lists_nothing(write):
    path = Path(write("maps/a.ber", ROOM))
    folder = Folder(str(path.parent), Loader())
    path.unlink()
    folder._scan()
    assert (folder.paths, folder.revision) == ([], 1)
