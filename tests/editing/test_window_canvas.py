"""Dragging in the real window: the map's edges and the preview. And the guides over the map."""

import pytest

from mapkit.render.painter import Painter
from mapkit_editor.model.resize import edge_drag
from tests.editing.support import SCENE

ROOM = b"11111\n1PCE1\n11111\n"


def grab_corner(user, down, across):
    """Press just outside the bottom right corner, and move by so many cells."""
    user.problems()
    user.root.update()
    view, surface = user.space.viewport, user.view.canvas.surface
    _, _, x, y = (side + 3 for side in view.box(view.bounds))
    surface.event_generate("<Motion>", x=x, y=y)
    assert surface["cursor"] == "bottom_right_corner"
    surface.event_generate("<ButtonPress-1>", x=x, y=y)
    place = {"x": x + across * view.zoom, "y": y + down * view.zoom}
    surface.event_generate("<Motion>", **place)
    user.root.update()
    return lambda: surface.event_generate("<ButtonRelease-1>", **place)


def test_dragging_a_corner_shows_the_new_map_and_then_makes_it(editor):
    user = editor(ROOM)
    release, canvas = grab_corner(user, 1, 2), user.view.canvas
    drag = edge_drag(user.space)
    painter = Painter(user.space.skin, user.space.viewport.tile_size)
    pixels = painter.pixels(painter.slots(drag.codes, drag.viewport.bounds))
    assert user.root.tk.call(canvas.image, "data", "-format", "ppm").endswith(pixels.tobytes())
    assert canvas.surface.itemcget(canvas.surface.find_withtag("resizing")[-1], "text") == "7 × 4"
    release()
    assert user.rows == "1111111/1PCE001/1000001/1111111"
    assert user.screen_is_current()
    assert not canvas.surface.find_withtag("resizing")
    user.run("crop")
    assert (user.rows, len(user.space.document.history.done)) == ("11111/1PCE1/11111", 2)


def test_escape_cancels_the_drag_of_an_edge(editor):
    user = editor(ROOM)
    release = grab_corner(user, 1, 1)
    user.press("Escape")
    release()
    assert not user.space.document.modified
    assert user.screen_is_current()


def test_the_preview_is_made_large_and_turned_by_dragging(editor):
    user = editor(SCENE.encode(), "a.cub")
    small, large, surface = (
        user.view.side.preview,
        user.view.large_preview,
        user.view.canvas.surface,
    )
    user.wait(lambda: small.picture and surface.find_withtag("cone"))
    width = small.picture.width
    small.size_button.invoke()
    user.wait(lambda: large.picture and large.winfo_ismapped() and large.picture.width > width)
    assert surface.winfo_rooty() >= large.winfo_rooty() + large.winfo_height()
    before = large.picture
    large.event_generate("<ButtonPress-1>", x=10, y=10)
    large.event_generate("<B1-Motion>", x=235, y=10)
    user.wait(lambda: large.picture != before and large.reset_button.winfo_ismapped())
    assert user.space.preview.turn == pytest.approx(1.57, abs=0.01)
    assert not user.space.document.modified
    user.press("V")
    user.wait(lambda: small.picture and not large.winfo_ismapped())


def test_the_edge_that_a_click_toggles_is_highlighted(editor):
    user = editor(b"913\nAAA\nC6E\n\n0,0\n2,2\nEESS\n", "maze.txt")
    user.point_at(1, 1.9)
    surface, view = user.view.canvas.surface, user.space.viewport
    x, y = view.x + 2 * view.zoom, view.y + view.zoom
    assert surface.coords(surface.find_withtag("hand")[-1]) == [x, y, x, y + view.zoom]
