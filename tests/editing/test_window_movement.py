"""Tuning how the player moves, and the shading of jumps, in the real window."""

from pathlib import Path

from mapkit.core.tiles import Jump, Movement
from tests.editing.support import DUNGEON
from tests.side.levels import table

CONFIG = Path("mapkit.toml")
HOP = """\
[games.hop]
extension = ".hop"
jump = { up = 1, across = 2 }  # as in player.py

[games.hop.tiles]
"." = { name = "air", is = "floor" }
"#" = { name = "rock", is = "solid" }
"=" = { name = "plank", is = "platform" }
"@" = { name = "hero", is = "player" }
">" = { name = "flag", is = "exit" }
"""
LEDGE = "......./......>/.....##/.@...##/#######"


def set_field(user, name, value):
    user.view.side.movement.form.variables[name].set(value)
    user.root.update()


def test_a_tuned_jump_is_stored_and_keeps_the_comment_the_panel_and_the_undo_history(editor):
    CONFIG.write_text(HOP)
    user = editor(LEDGE, "a.hop")
    user.drag((0, 0))
    panel, painted = user.view.side.movement, user.rows
    assert panel.form.inputs["jump-up"].winfo_ismapped()
    panel.form.inputs["jump-up"].event_generate("<<Increment>>")
    user.wait(lambda: user.space.document.tiles.movement.jump == Jump(2, 2))
    assert CONFIG.read_text() == HOP.replace("up = 1", "up = 2")
    assert user.view.side.movement is panel
    assert user.rows == painted
    user.run("undo")
    assert user.rows != painted


def test_a_half_typed_or_refused_change_is_not_stored(editor):
    CONFIG.write_text(HOP)
    user = editor(LEDGE, "a.hop")
    panel = user.view.side.movement
    for typed in ("", "31", "x"):
        panel.form.variables["jump-up"].set(typed)
        assert "jump-up" in user.space.message.lower()  # before the status bar takes it
        user.root.update()
    set_field(user, "jump-up", "1")
    set_field(user, "side-view", "off")
    assert "needs a game that is seen from the side" in panel.note["text"]
    assert panel.form.variables["side-view"].get() == "on"
    assert CONFIG.read_text() == HOP


def test_every_open_map_of_the_game_follows_a_switch(editor, write):
    CONFIG.write_text(DUNGEON)
    user = editor(paths=[write(name, "#####/#@.>#/#####") for name in ("a.dun", "b.dun")])
    set_field(user, "slide", "on")
    assert [space.document.tiles.movement for space in user.session.spaces] == [
        Movement(slide=True)
    ] * 2
    assert not user.view.side.movement.form.inputs["jump-up"].winfo_ismapped()
    user.run("next-tab")
    user.wait(lambda: user.view.side.movement.form.variables["slide"].get() == "on")


def test_a_built_in_game_has_nothing_to_tune(editor):
    assert editor("#####/#@$.#/#####", "a.xsb").view.side.movement is None


def shaded(user, label):
    """The cells that the editor shows in the shading with that label."""
    shown = user.space.shading.shown
    look = shown.legend.get(label) if shown else None
    numbers = enumerate(shown.marks.layer.flat) if look else ()
    width = user.space.document.bounds.width
    return {divmod(cell, width) for cell, number in numbers if look in shown.marks.stacks[number]}


def test_the_editor_shades_one_jump_from_the_pointer_and_follows_paint_and_tuning(editor):
    CONFIG.write_text(table(up=1, across=1))
    user = editor("/".join(["." * 12] * 5 + ["@..........>", "#" * 12]), "a.own")

    def top_row(label):
        return min(shaded(user, label), default=(None,))[0]

    user.point_at(1, 3)
    user.wait(lambda: shaded(user, "From here") == {(5, 3)})
    assert (top_row("One jump"), max(shaded(user, "cannot be reached"))[0]) == (4, 3)
    assert (5, 10) not in shaded(user, "One jump")
    user.space.paint_state.tile = user.space.document.tiles.wall
    user.drag((5, 8))
    user.wait(lambda: shaded(user, "From here") == {(4, 8)} and top_row("One jump") == 3)
    user.view.side.movement.form.variables["jump-up"].set("3")
    user.wait(lambda: top_row("One jump") == 1 and (2, 0) not in shaded(user, "cannot be reached"))
    assert user.screen_is_current()
    user.run("shadings")
    user.wait(lambda: not shaded(user, "One jump"))


def test_the_editor_plays_from_the_pointer_and_comes_back(editor):
    CONFIG.write_text(table())
    user = editor("......../......../@......>/########", "a.own")
    user.point_at(0, 4)
    user.press("Shift-F5")
    play = user.player.controller.play
    user.wait(lambda: play.side_view.body(play.state)[1:3] == (4, 2))
    user.press("Escape")
    assert user.player is None


def test_a_refused_box_is_unticked_and_plays_no_part_in_the_next_change(editor):
    walled = DUNGEON.replace('".dun"', '".dun"\nenclosed = "border"')
    CONFIG.write_text(walled)
    user = editor("#####/#@.>#/#####", "a.dun")
    panel = user.view.side.movement
    panel.form.inputs["wrap"].invoke()
    user.root.update()
    assert "keeps the player from every edge" in panel.note["text"]
    assert not panel.form.inputs["wrap"].instate(["selected"])
    assert CONFIG.read_text() == walled
    panel.form.inputs["side-view"].invoke()
    assert user.space.document.tiles.movement == Movement(jump=Jump(3, 4))


def test_a_hidden_number_that_is_wrong_does_not_bar_the_side_view(editor):
    CONFIG.write_text(DUNGEON)
    user = editor("#####/#@.>#/#####", "a.dun")
    set_field(user, "side-view", "on")
    set_field(user, "jump-up", "x")
    set_field(user, "side-view", "off")
    set_field(user, "side-view", "on")
    assert user.space.document.tiles.movement == Movement(jump=Jump(3, 4))
