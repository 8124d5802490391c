"""The window player and the editor, on a 1000×1000 map and a folder of 1,000, under Xvfb."""

import _tkinter
import itertools
import os
import statistics
import subprocess
import sys
import time
import tkinter as tk
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from PIL import ImageTk

from benchmarks.maps import make_map
from benchmarks.measure import Row, at_most, cost_of, megabytes, seconds_of
from mapkit.core.grid import Rect
from mapkit.play.controller import Controller
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from mapkit_editor.model.resize import edge_drag
from mapkit_editor.model.session import Session
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.play.window import PlayWindow
from mapkit_editor.ui.top_level import shut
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


def ready_image(parent, size):
    """A function that times showing a finished picture, in the quickest way that Tk has."""
    canvas = tk.Canvas(parent, width=size[0], height=size[1], highlightthickness=0)
    canvas.pack()
    photo = ImageTk.PhotoImage("RGB", size, master=parent)
    canvas.create_image(0, 0, image=photo, anchor="nw")
    return lambda picture: drawn(parent, lambda: photo.paste(picture))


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
    level = Loader().load(None, make_map("random walls", width, height, width * height // 50)).level
    controller.begin(Playthrough(level, 0))
    player = PlayWindow(root, controller, lambda line: None, lambda line: None).player
    size_view(root, player.board)
    keys = itertools.islice(itertools.cycle("d" * (width - 3) + "a" * (width - 3)), 900)
    costs = [
        drawn(root, lambda key=key: player.board.event_generate(f"<Key-{key}>")) for key in keys
    ]
    assert controller.play.state.moves == 900
    shut(root)
    return statistics.mean(costs)


def open_editor(paths):
    session = Session(Loader())
    session.start_with([str(path) for path in paths])
    return EditorWindow(tk.Tk(), session)


@contextmanager
def editing(*paths):
    window = open_editor(paths)
    size_view(window.root, window.main_area.view.canvas.surface)
    yield window.root, window
    window.session.shut(keep_work=False)
    shut(window.root)


def zoom_to(root, canvas, pixels):
    while canvas.viewport.zoom != pixels:
        canvas.zoom(1 if canvas.viewport.zoom < pixels else -1)
        root.update()


def paint_cost(path):
    """The mean over 200 clicks, at uneven intervals so that some meet a running check."""
    with editing(path) as (root, window):
        space, canvas = window.session.current, window.main_area.view.canvas
        zoom_to(root, canvas, 32)
        view, surface, costs = space.viewport, canvas.surface, []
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


def sokoban_file(path, count):
    """Rooms that all differ, so that each has to be checked."""
    wall, floor = "#" * 30, f"#{' ' * 28}#"
    rooms = (
        [
            wall,
            *[floor] * (n // 20),
            f"#{'@$.':>{n % 20 + 4}}".ljust(29) + "#",
            *[floor] * (12 - n // 20),
            wall,
        ]
        for n in range(count)
    )
    path.write_text("\n\n".join(map("\n".join, rooms)) + "\n")
    return path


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
    # Else the editor would draw sprites ahead while its window is being sized.
    with patch.object(MapCanvas, "cache_next_zoom"), editing(path) as (root, window):
        canvas = window.main_area.view.canvas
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


def edge_drag_cost(path):
    """A step of dragging the right edge in and out, a cell at a time, and a flat-colour redraw."""
    with editing(path) as (root, window):
        space, surface = window.session.current, window.main_area.view.canvas.surface
        flat, view = flat_redraw(root, surface), space.viewport
        idle(root, 1)
        x, y = view.box(view.bounds)[2] + 2, view.height // 2
        surface.event_generate("<ButtonPress-1>", x=x, y=y)
        pairs = []
        for cells in (*range(1, 31), *range(29, 0, -1), *range(-1, -31, -1)):
            step = partial(surface.event_generate, "<Motion>", x=x + cells * view.zoom, y=y)
            pairs.append((drawn(root, step), flat()))
            assert edge_drag(space).frame.width == view.bounds.width + cells
    return [statistics.mean(side) for side in zip(*pairs, strict=True)]


def zoom_after_a_pause(path):
    """In a process of its own: print the first zoom's cost once sprites were drawn ahead."""
    with editing(path) as (root, window):
        canvas = window.main_area.view.canvas
        flat = flat_redraw(root, canvas.surface)
        idle(root, 1)
        pairs = [(drawn(root, lambda: canvas.zoom(1)), flat()) for _ in range(12)]
    print(*map(statistics.mean, zip(*pairs, strict=True)))


def switch_cost(*paths):
    """A switch between tabs that have been seen, with all that it exposes, and a flat redraw."""
    with editing(*paths) as (root, window):
        flats = {}
        for _ in paths:
            window.commands.run("next-tab")
            idle(root, 2)
            flats[window.main_area.view] = flat_redraw(root, window.main_area.view.canvas.surface)

        def switch():
            window.commands.run("next-tab")
            for _ in range(2):  # the server's answer asks for the drawing
                root.update_idletasks()
                root.winfo_pointerxy()
                while root.tk.dooneevent(_tkinter.WINDOW_EVENTS | _tkinter.DONT_WAIT):
                    pass

        pairs = []
        for _ in range(40):
            pairs.append((drawn(root, switch), flats[window.main_area.view]()))
            idle(root, 0.05)
    return [statistics.mean(side) for side in zip(*pairs, strict=True)]


def paint_first_cell(path):
    """In a process of its own: open, paint one cell as soon as it shows, and say so."""
    window = open_editor([path])
    root, space = window.root, window.session.current
    while not (window.main_area.view.canvas.image.width() > 1 and space.viewport.width > 1):
        root.update()
    x, y, _, _ = space.viewport.box(Rect(1, 2, 1, 1))
    drawn(
        root, lambda: window.main_area.view.canvas.surface.event_generate("<1>", x=x + 2, y=y + 2)
    )
    print(space.document.modified, flush=True)
    os._exit(0)


def ready_costs(*paths):
    """From the start of the process to the first painted cell; the medians of runs in turn."""

    def ready(path):
        command = sys.executable, "-m", "benchmarks.windows", "--first-cell", path
        started = time.perf_counter()
        assert subprocess.run(command, capture_output=True, text=True).stdout == "True\n"
        return time.perf_counter() - started

    rounds = [[ready(path) for path in paths] for _ in range(7)]
    return [statistics.median(side) for side in zip(*rounds, strict=True)]


def run(scratch):
    large, small = scratch / "large.ber", scratch / "small.ber"
    large.write_bytes(make_map("random walls", 1000, 1000, 1000))
    small.write_bytes(make_map("random walls", 30, 15, 5))
    (folder := scratch / "maps").mkdir()
    for number in range(1000):
        (folder / f"level{number}.ber").write_bytes(small.read_bytes())
    os.environ["MAPKIT_DATA"] = str(scratch / "data")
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
        yield at_most("Editor, 1000×1000: the first zoom to a size", *first_zoom, 2)
        command = sys.executable, "-m", "benchmarks.windows", "--after-a-pause", large
        yield at_most(
            "Editor, 1000×1000: the first zoom to a size, after a second of rest",
            *map(float, subprocess.check_output(command).split()),
            2,
        )
        yield at_most(
            "Editor: a painted cell with live checks, 1000×1000 against 30×15",
            paint_cost(large),
            paint_cost(small),
            2,
        )
        yield at_most(
            "Editor: a painted cell with live checks, in a file of 155 levels against one of 2",
            paint_cost(sokoban_file(scratch / "many.xsb", 155)),
            paint_cost(sokoban_file(scratch / "two.xsb", 2)),
            1.5,
        )
        (square := scratch / "square.ber").write_bytes(make_map("random walls", 200, 200, 100))
        yield at_most(
            "Editor, 200×200: a step of dragging an edge, against a flat-colour redraw",
            *edge_drag_cost(square),
            2,
        )
        yield at_most(
            "Editor: a switch of tabs, against a flat-colour redraw", *switch_cost(large, small), 2
        )
        yield at_most(
            "Editor: ready to paint in a folder of 1,000 maps, against one map",
            *ready_costs(folder, small),
            1.5,
        )
        peak = cost_of(sys.executable, "-m", "benchmarks.windows", large).megabytes
        yield Row(
            "Editor, 1000×1000: memory through all of that", megabytes(peak), "< 300 MB", peak < 300
        )


if __name__ == "__main__":
    if sys.argv[1] == "--first-cell":
        paint_first_cell(sys.argv[2])
    elif sys.argv[1] == "--after-a-pause":
        zoom_after_a_pause(sys.argv[2])
    else:
        view_costs(sys.argv[1])
        paint_cost(sys.argv[1])
