"""What games add to the editor, through its real window."""

from dataclasses import replace
from pathlib import Path

from PIL import Image

from mapkit.core.map_file import Settings
from mapkit.core.parts import samples_of
from mapkit.formats.level_io import blank_level
from mapkit.games import BUILT_IN
from mapkit.tasks.load import Loader
from mapkit_editor.model import storage
from tests.editing.driver import typing
from tests.editing.support import BOXES, DUNGEON, SCENE
from tests.support import EXAMPLES, every_game


@every_game
def test_every_command_that_needs_no_answer_runs_on_every_game(editor, game):
    user = editor(samples_of(game).good.text.encode(), f"a{game.extension}")
    user.problems()
    user.point_at(1, 1)
    menus = user.window.commands.menus
    commands = [c for title in ("Edit", "Tools", "Level") for g in menus[title] for c in g]
    for command in commands:
        if not command.label.endswith("...") and command.name not in ("paste", "remove-level"):
            user.run(command.name)
            user.drag((1, 1), (1, 2))
            user.press("Escape")
    assert user.screen_is_current()


def test_a_scene_has_a_header_panel_actions_and_a_preview(editor):
    Image.new("RGB", (8, 8), "red").save("red.png")
    user = editor(SCENE.encode(), "a.cub")
    header, preview = user.view.side.header, user.view.side.preview
    user.answer(typing("255,0,10", "Choose"))
    header.buttons["C"].invoke()
    user.answer(typing("red.png", "Open"))
    header.buttons["EA"].invoke()
    user.wait(lambda: preview.picture)
    user.press("t")
    user.point_at(2, 2)
    user.wait(lambda: preview.picture.getpixel((preview.room[0] // 2, 0))[:3] == (255, 0, 10))
    header.entries["NO"].focus_set()
    header.entries["NO"].insert("end", "42")
    user.press("Control-s")
    changes = ("4,5,6", "255,0,10"), ("./e.xpm", "./red.png"), ("1N0", "1E0"), ("n.xpm", "n.xpm42")
    expected = SCENE
    for old, new in changes:
        expected = expected.replace(old, new)
    assert Path("a.cub").read_text() == expected
    user.press(*["Control-z"] * 4)
    assert header.entries["C"].get() == "#040506"


def test_a_mazes_path_follows_each_edit_in_the_same_step(editor):
    user = editor((EXAMPLES / "amazeing/maze.txt").read_bytes(), "maze.txt")
    assert "A-Maze-ing (guessed)" in user.view.status.extent["text"]
    document, before = user.space.document, user.space.document.level()
    user.press("o")
    user.drag((0, 3), (0, 1))
    assert storage.contents(document).endswith(b"\nE\n")
    user.press("Control-s")
    assert Path("maze.txt").read_text().split()[-2:] == ["1,0", "E"]
    user.press("w")
    user.drag((0.5, 1.97))
    changed = (document.codes.tobytes(), before.grid.cells)
    assert [n for n, (new, old) in enumerate(zip(*changed, strict=True)) if new != old] == [1, 2]
    user.press("b", "x", "Control-z", "Control-z")
    assert (document.level().grid, document.level().header) == (before.grid, before.header)


def test_levels_are_listed_and_say_how_they_are_won(editor):
    user = editor(BOXES.encode(), "a.xsb")
    levels = user.view.side.levels
    user.click_row(levels.list, 1)
    user.wait(lambda: user.view.status.route["text"] == "Winnable in 2 moves")
    user.root.update()
    levels.list.surface.event_generate("<B1-Motion>", x=20, y=2)
    levels.list.surface.event_generate("<ButtonRelease-1>", x=20, y=2)
    assert [levels.list.row_at(index).title for index in range(2)] == ["Second", "First"]
    user.press("Control-s", "Control-F5", "d", "d")
    assert user.player.controller.play.state.outcome == "won"
    assert Loader().load("a.xsb").level.grid.width == 6


def test_the_palette_follows_the_table(editor, write):
    config = write("mapkit.toml", DUNGEON.encode())
    user = editor("######/#@.$>#/######", "a.dun")
    assert "unknown-tile" in user.problems()
    config.write_text(DUNGEON + '"$" = { name = "gold", is = "collect" }\n')
    user.wait(lambda: "Gold" in [entry.row.title for entry in user.view.palette.entries])
    assert "No problems" in user.problems()


def test_a_file_that_is_no_map_is_not_replaced_unasked(editor):
    text = b"NAME = so_long\nall: $(NAME)\n\tcc main.c -o $(NAME)\n"
    user = editor(text)
    assert "does not look like" in user.banner().label["text"]
    user.drag((0, 0))
    user.answer("Cancel")
    user.press("Control-s")
    assert (user.asked, Path("a.ber").read_bytes()) == (["Replace the file?"], text)


def test_a_game_with_nothing_but_rules_is_edited_and_offers_no_more(editor):
    parts = dict.fromkeys(("samples", "engine", "art", "generator", "solver", "editing"))
    game = replace(BUILT_IN.default, **parts)
    user = editor()
    level = blank_level(game, game.configure())
    user.window.dispatch(
        lambda: user.session.add(storage.new_document(level, Settings(level.options)))
    )
    user.drag((1, 1))
    assert user.screen_is_current()
    user.press("F5", "F6", "Control-r")
    assert (user.player, user.view.status.route["text"]) == (None, "")
    assert "not possible" in user.view.status.message["text"]
    user.answer("Close", "Export...", "Save")
    user.press("Shift-F1", "Control-e")
    assert Image.open("untitled.png").width == 32 * game.size[0]


def test_a_level_is_retitled_and_each_has_its_verdict(editor):
    user = editor(BOXES.replace("#@ $.#", "#@  .#").encode(), "a.xsb")
    levels = user.view.side.levels
    user.answer(typing("Easy does it", "Retitle"))
    levels.buttons["Retitle"].invoke()
    user.problems()
    assert [levels.list.row_at(index)[:3] for index in range(2)] == [
        ("Easy does it", "Valid, 5 × 3", "good"),
        ("Second", "1 error, 6 × 3", "error"),
    ]


def test_the_buttons_of_the_levels_stay_put_when_a_new_level_brings_problems(editor):
    user = editor(BOXES.encode(), "a.xsb")
    user.problems()
    user.root.update()
    add = user.view.side.levels.buttons["Add"]
    top = add.winfo_rooty()
    add.invoke()
    user.problems()
    user.wait(user.view.side.problems.winfo_viewable)
    user.root.update()
    assert add.winfo_rooty() == top


def test_a_colour_that_cannot_be_read_stays_in_its_field(editor):
    user = editor(SCENE.encode(), "a.cub")
    header = user.view.side.header
    header.entries["F"].delete(0, "end")
    header.entries["F"].insert(0, "300,0,0")
    header.finish_typing()
    assert "Malformed colour" in user.problems()
    assert (header.entries["F"].get(), header.entries["F"].instate(["invalid"])) == (
        "300,0,0",
        True,
    )


def test_a_field_stays_in_sight_when_its_problem_takes_room_from_the_header(editor):
    user = editor(SCENE.encode(), "a.cub")
    user.problems()
    header = user.view.side.header
    entry, port = header.entries["C"], header.master.master
    entry.focus_set()
    user.wait(lambda: user.root.focus_get() is entry)
    user.root.update()
    room = port.winfo_height()
    entry.insert(0, "x")
    header.finish_typing()
    user.problems()
    user.wait(lambda: port.winfo_height() < room)
    user.root.update()
    assert (
        0 <= entry.winfo_rooty() - port.winfo_rooty() <= port.winfo_height() - entry.winfo_height()
    )


def test_the_choosers_of_images_show_thumbnails(editor):
    Image.new("RGB", (8, 8), "red").save("0.png")
    user = editor(SCENE.encode(), "a.cub")

    def look(button):
        def answer(dialog):
            index = dialog.list.count - 1
            user.wait(
                lambda: (im := dialog.list.row_at(index).image) and im.get(9, 9) == (255, 0, 0)
            )
            dialog.list.choose(index)
            return button

        return answer

    def choose_sprite(dialog):
        dialog.browse.invoke()
        box = dialog.files[user.space.document.tiles.floor]
        box.event_generate("<Button-1>")
        assert box.get() == "0.png"
        return "Cancel"

    user.answer(look("Cancel"))
    user.view.side.header.buttons["NO"].invoke()
    user.answer(choose_sprite, look("Choose"), look("Choose"))
    user.run("sprites")
    assert len(user.asked) == 4
