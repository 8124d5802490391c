"""The palette, the tile settings and the offer to declare a game, in the real window."""

import os
from pathlib import Path

from PIL import Image

from tests.editing.driver import filling, typing
from tests.editing.support import DUNGEON

CONFIG = Path("mapkit.toml")
GRID = "WWWWWWW/W..h..W/W.WWW.W/W....qW/WWWWWWW"


def titles(user):
    return [entry.row.title for entry in user.view.palette.entries]


def click_square(grid, index):
    grid.update()
    side = 2 * grid.middle_of(0)
    x = index % grid.columns * side + side // 2
    grid.surface.event_generate("<Button-1>", x=x, y=grid.middle_of(index))


def test_a_refused_change_stays_in_the_dialog_until_it_is_mended(editor):
    CONFIG.write_text(DUNGEON)
    user = editor("#####/#@.>#/#####", "a.dun")
    user.click_row(user.view.palette.list, titles(user).index("Floor"))

    def mend(dialog):
        assert not dialog.form.inputs["heading"].winfo_ismapped()
        dialog.form.variables["role"].set("patrol")
        user.wait(lambda: 'needs a tile with is = "floor"' in dialog.error["text"])
        assert dialog.form.inputs["heading"].winfo_ismapped()
        assert "back and forth" in dialog.meaning["text"]
        dialog.buttons["Save"].invoke()
        assert dialog.winfo_exists()
        assert CONFIG.read_text() == DUNGEON
        return filling("Save", role="floor", name="grass")(dialog)

    user.answer(mend)
    user.view.palette.buttons["Edit..."].invoke()
    assert CONFIG.read_text() == DUNGEON.replace('name = "floor"', 'name = "grass"')
    assert "Grass" in titles(user)
    assert user.screen_is_current()


def test_an_unknown_symbol_is_declared_from_the_palette_with_a_square_of_a_new_sheet(editor):
    CONFIG.write_text(DUNGEON)
    Image.frombytes("L", (40, 1), bytes(range(40))).resize((80, 2), 0).save("sheet.png")
    user = editor("#####/#@~>#/#####", "a.dun")
    user.wait(lambda: "Unknown '~'" in titles(user))

    def pick_square(dialog):
        user.answer(typing(os.path.abspath("sheet.png"), "Open"))
        dialog.browse.invoke()
        assert "too small for a square of 16" in dialog.error["text"]
        dialog.form.variables["size"].set("2")
        user.wait(lambda: dialog.squares.count == 40)
        click_square(dialog.squares, 21)
        return "Choose"

    def declare(dialog):
        user.root.after(10, user.answer, pick_square)
        dialog.picture_buttons["Square..."].invoke()
        assert dialog.source["text"] == "Square 21 of the sheet"
        return filling("Add", name="lava", role="deadly")(dialog)

    user.answer(declare)
    user.click_row(user.view.palette.list, titles(user).index("Unknown '~'"))
    assert '"~" = { name = "lava", is = "deadly", sprite = 21 }' in CONFIG.read_text()
    assert user.space.skin.cell(ord("~"), 8).getpixel((4, 4)) == (21, 21, 21)
    assert "no tile" not in user.problems()
    user.wait(lambda: titles(user)[-1] == "Lava")


def test_many_tiles_make_a_grid_in_which_a_click_chooses_and_the_caption_names(editor):
    more = "".join(f'{c} = {{ name = "rock {c}", is = "solid" }}\n' for c in "abcdefghijklmnop")
    CONFIG.write_text(DUNGEON + more)
    user = editor("#k##k/#@.>#/#####", "a.dun")
    palette = user.view.palette
    user.wait(lambda: palette.list.columns > 2)
    click_square(palette.list, titles(user).index("Rock k"))
    assert user.space.paint_state.tile.symbol == "k"
    user.wait(lambda: palette.caption["text"] == "Rock k\n2 placed")


def test_a_built_in_game_has_no_tile_settings(editor):
    user = editor("11111/1PCE1/11111")
    assert not user.view.palette.buttons
    assert not user.window.commands["tile-settings"].possible(user.space)


def test_the_menu_adds_a_tile_with_an_image(editor):
    CONFIG.write_text(DUNGEON)
    Image.new("RGB", (4, 4)).save("bat.jpg")
    user = editor("#####/#@.>#/#####", "a.dun")

    def add(dialog):
        user.answer(typing("bat.jpg", "Open"))
        dialog.picture_buttons["Image..."].invoke()
        return filling("Add", symbol="b", name="bat", role="patrol", heading="left")(dialog)

    user.answer(add)
    user.run("add-tile")
    line = '"b" = { name = "bat", is = "patrol", heading = "left", sprite = "bat.jpg" }\n'
    assert CONFIG.read_text() == DUNGEON + line
    assert user.space.paint_state.tile.name == "bat"


def test_a_grid_of_no_known_game_on_the_command_line_brings_the_offer(editor, root):
    def accept():
        """The offer may come while the window opens, before there is a driver to answer it."""
        if dialog := root.grab_current():
            dialog.buttons["Declare it"].invoke()
        else:
            root.after(10, accept)

    accept()
    user = editor(GRID, "level.txt")
    user.wait(lambda: user.space)
    assert user.rows == GRID
    assert "guesses" in user.space.notice.text


def test_the_offer_can_be_declined_when_a_file_is_opened(editor, write):
    user = editor()
    user.answer(typing(str(write("level.txt", GRID)), "Open"), "Cancel")
    user.run("open")
    assert user.asked[1:] == ["Declare a game of your own?"]
    assert not user.space
    assert not CONFIG.exists()


def test_the_heading_follows_the_symbol_until_one_is_chosen(editor):
    CONFIG.write_text(DUNGEON + '"~" = { is = "ice" }\n')
    user = editor("#####/#@.>#/#####", "a.dun")

    def fill(dialog):
        variables, shown = dialog.form.variables, []
        variables["role"].set("one-way")
        for name, text in (("symbol", "<"), ("symbol", "v"), ("heading", "right"), ("symbol", "^")):
            variables[name].set(text)
            dialog.update()
            shown.append(dialog.form.inputs["heading"].get())
        assert shown == ["left", "down", "right", "right"]
        assert dialog.form.inputs["on-ice"].winfo_ismapped()
        dialog.form.inputs["on-ice"].invoke()
        return "Add"

    user.answer(fill)
    user.view.palette.buttons["Add..."].invoke()
    assert 'is = ["one-way", "ice"], heading = "right"' in CONFIG.read_text()


def test_a_tip_needs_a_pointer_that_moves_and_goes_at_a_key(editor):
    from tkinter import ttk

    from mapkit_editor.ui.widgets.controls import Tooltip

    user = editor("11111/1PCE1/11111")
    box = ttk.Combobox(user.root)
    box.place(x=0, y=0)
    tip = Tooltip(box, "About it")
    user.root.update()
    box.event_generate("<Enter>")  # as when its list closes
    assert not tip._timer.pending
    box.event_generate("<Motion>")
    user.wait(box.winfo_children)
    box.focus_force()
    user.root.update()
    box.event_generate("<KeyPress-a>")
    assert not box.winfo_children()
