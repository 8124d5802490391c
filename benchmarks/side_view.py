"""A game with jumps: a frame of play under Xvfb."""

import os
import random
import statistics
import tkinter as tk

from PIL import ImageGrab

from benchmarks.measure import at_most
from benchmarks.windows import drawn, idle, ready_image, size_view
from mapkit.play.controller import FRAME_SECONDS, Controller
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from mapkit_editor.ui.play.window import PlayWindow
from mapkit_editor.ui.top_level import shut
from tests.xvfb import private_display

FRAMES = 600
TABLE = """\
[games.hop]
extension = ".hop"
jump = { up = 3, across = 4 }

[games.hop.tiles]
"." = { name = "air", is = "floor" }
"#" = { name = "ground", is = "solid" }
"=" = { name = "plank", is = "platform" }
"o" = { name = "coin", is = "collect" }
"@" = { name = "hero", is = "player" }
">" = { name = "flag", is = "exit" }
"""


def level_text(width, height):
    """Planks and coins all over, and a floor on which the run starts far enough in to scroll."""
    chance = random.Random(1)
    rows = [chance.choices(".=o", (16, 2, 2), k=width) for _ in range(height - 1)]
    rows[-1][40], rows[-1][-1] = "@>"
    return "".join(f"{''.join(row)}\n" for row in [*rows, "#" * width])


def frame_costs(path):
    """A run with jumps, on which the view scrolls in every frame.

    A frame is a whole tick of the window: physics, the board and the status line. The baseline
    shows a ready picture of the board's size. Means count the frames that bring in new cells.
    """
    root, controller, now = tk.Tk(), Controller(Loader()), 0.0
    play = Playthrough(Loader().load(str(path)).level, 0, clock=lambda: now)
    controller.begin(play)
    player = PlayWindow(root, controller, lambda line: None, lambda line: None).player
    board, beside = player.board, tk.Toplevel(root)
    size_view(root, board)
    x, y, size = (
        board.winfo_rootx(),
        board.winfo_rooty(),
        (board.winfo_width(), board.winfo_height()),
    )
    beside.geometry(f"+{x + size[0]}+0")
    show_ready = ready_image(beside, size)
    idle(root, 0.3)
    picture = ImageGrab.grab((x, y, x + size[0], y + size[1]))

    def frame():
        nonlocal now
        now += FRAME_SECONDS
        controller.tick()
        player.refresh()

    costs, corners = [], set()
    controller.key("d", until_released=True)
    for _ in range(120):  # a run-up, until the view scrolls
        frame()
    for number in range(FRAMES):
        controller.key(" ", until_released=True) if number % 60 < 30 else controller.release(" ")
        costs.append((drawn(root, frame), show_ready(picture)))
        corners.add(board.placement.corner_of(0))
    assert len(corners) == FRAMES
    shut(root)
    return [statistics.mean(side) for side in zip(*costs, strict=True)]


def run(scratch):
    (scratch / "mapkit.toml").write_text(TABLE)
    with private_display("2600x1000") as os.environ["DISPLAY"]:
        for width, height in ((200, 14), (200, 30), (2000, 500)):
            (path := scratch / "level.hop").write_text(level_text(width, height))
            what = f"{width}×{height}: a scrolling 1280×800 frame against showing a ready image"
            yield at_most(what, *frame_costs(path), 3)
