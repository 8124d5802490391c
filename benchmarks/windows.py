"""The window player and the editor on a 1000×1000 map, under Xvfb."""

import itertools
import os
import statistics
import sys
import time
import tkinter as tk
from contextlib import contextmanager

from benchmarks.maps import make_map
from benchmarks.measure import Row, at_most, cost_of, megabytes, seconds_of
from mapkit.core.grid import Rect
from mapkit.play.playthrough import Playthrough
from mapkit.player.controller import Controller
from mapkit.tasks.load import Loader
from mapkit_editor.model.storage import open_document
from mapkit_editor.ui.frame import shut
from mapkit_editor.ui.play.window import PlayWindow
from mapkit_editor.ui.window import EditorWindow
from tests.xvfb import private_display

VIEW = (1280, 800)


def drawn(root, action):
    """The time until the X server has shown what `action` changed."""

    def act():
        action()
        root.update_idletasks()
        root.winfo_pointerxy()  # a round trip

    return seconds_of(act)


def idle(root, seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        root.update()
        time.sleep(0.002)


def size_view(root, widget):
    idle(root, 0.3)
    width, height = (
        root.winfo_width() - widget.winfo_width(),
        root.winfo_height() - widget.winfo_height(),
    )
    root.geometry(f"{VIEW[0] + width}x{VIEW[1] + height}")
    idle(root, 0.5)


def move_cost(width, height):
    """The mean over 900 moves along the open top row, so the large map's scrolling counts."""
    root, controller = tk.Tk(), Controller(Loader())
    level = Loader().parse(make_map("random walls", width, height, width * height // 50)).level
    controller.begin(Playthrough(level, 0))
    player = PlayWindow(root, controller, lambda line: None, lambda line: None).player
    size_view(root, player.board)
    keys = itertools.islice(itertools.cycle("d" * (width - 3) + "a" * (width - 3)), 900)
    costs = [
        drawn(root, lambda key=key: player.board.event_generate(f"<Key-{key}>")) for key in keys
    ]
    assert controller.game.state.moves == 900
    shut(root)
    return statistics.mean(costs)


@contextmanager
def editing(path):
    root = tk.Tk()
    window = EditorWindow(root, Loader(), open_document(Loader(), str(path)))
    size_view(root, window.space.canvas.surface)
    yield root, window.space
    window.recovery.discard()
    shut(root)


def zoom_to(root, canvas, pixels):
    while canvas.viewport.zoom != pixels:
        canvas.zoom(1 if canvas.viewport.zoom < pixels else -1)
        root.update()


def paint_cost(path):
    """The mean over 200 clicks, at uneven intervals so that some meet a running check."""
    with editing(path) as (root, space):
        zoom_to(root, space.canvas, 32)
        view, surface, costs = space.canvas.viewport, space.canvas.surface, []
        row, column = view.point_at(view.width // 2, view.height // 2)
        for click in range(200):
            cell = row - 4 + click // 20 % 9, column - 10 + click % 20
            tiles = space.document.tiles
            space.paint_state.tile = (
                tiles.floor if space.document.codes[cell] == tiles.wall.code else tiles.wall
            )
            x, y, _, _ = view.box(Rect(*cell, 1, 1))
            surface.event_generate("<Motion>", x=x + 2, y=y + 2)
            root.update()
            costs.append(
                drawn(
                    root,
                    lambda x=x, y=y: surface.event_generate("<ButtonPress-1>", x=x + 2, y=y + 2),
                )
            )
            surface.event_generate("<ButtonRelease-1>", x=x + 2, y=y + 2)
            idle(root, 0.01 + 0.025 * (click % 10))
        assert len(space.document.history.done) == 200
    return statistics.mean(costs)


def flat_redraw(root, surface):
    """A function that times one redraw of the view in a flat colour, over the map."""
    image = tk.PhotoImage(master=root, width=VIEW[0], height=VIEW[1])
    shades = itertools.cycle(range(256))

    def fill():
        ppm = b"P6 %d %d 255\n" % VIEW + bytes([next(shades)]) * (3 * VIEW[0] * VIEW[1])
        root.tk.call(image, "put", ppm, "-format", "ppm")

    def cost():
        drawn(root, lambda: surface.itemconfigure("all", state="hidden"))
        drawn(root, lambda: surface.create_image(0, 0, anchor="nw", image=image, tags="flat"))
        seconds = drawn(root, fill)
        surface.delete("flat")
        drawn(root, lambda: surface.itemconfigure("all", state="normal"))
        return seconds

    cost()
    return cost


def view_costs(path):
    """A scroll, a zoom, and a zoom to a size not seen before, each beside a flat-colour redraw."""
    with editing(path) as (root, space):
        canvas = space.canvas
        flat = flat_redraw(root, canvas.surface)

        def in_turn(action, *arguments):
            return drawn(root, lambda: action(*arguments)), flat()

        first_zooms = [in_turn(canvas.zoom, 1) for _ in range(12)]
        zooms = [in_turn(canvas.zoom, step) for step in ([-1] * 11 + [1] * 11) * 3]
        scrolls = []
        for pixels in (32, 8, 2):
            zoom_to(root, canvas, pixels)
            scrolls += [in_turn(canvas.pan, -7, -5) for _ in range(30)]
    return [
        [statistics.mean(side) for side in zip(*pairs, strict=True)]
        for pairs in (scrolls, zooms, first_zooms)
    ]


def run(scratch):
    large, small = scratch / "large.ber", scratch / "small.ber"
    large.write_bytes(make_map("random walls", 1000, 1000, 1000))
    small.write_bytes(make_map("random walls", 30, 15, 5))
    with private_display("2000x1200") as os.environ["DISPLAY"]:
        yield at_most(
            "A move on 1000×1000, drawn, against a map that fills the window",
            move_cost(1000, 1000),
            move_cost(40, 25),
            2,
        )
        scroll, zoom, first_zoom = view_costs(large)
        yield at_most("Editor, 1000×1000: a scroll, against a flat-colour redraw", *scroll, 2)
        yield at_most("Editor, 1000×1000: a zoom", *zoom, 2)
        yield at_most(
            "Editor, 1000×1000: the first zoom to a size, which draws its sprites",
            *first_zoom,
            2,
        )
        yield at_most(
            "Editor: a painted cell with live checks, 1000×1000 against 30×15",
            paint_cost(large),
            paint_cost(small),
            2,
        )
        peak = cost_of(sys.executable, "-m", "benchmarks.windows", large).megabytes
        yield Row(
            "Editor, 1000×1000: memory through all of that", megabytes(peak), "< 300 MB", peak < 300
        )


if __name__ == "__main__":
    view_costs(sys.argv[1])
    paint_cost(sys.argv[1])
