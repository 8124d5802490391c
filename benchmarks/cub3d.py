"""cub3D: a frame of first-person play under Xvfb, and validating a huge scene."""

import os
import statistics
import tkinter as tk

from benchmarks.maps import make_map
from benchmarks.measure import MAPKIT, ROOT, at_most, compare
from benchmarks.windows import drawn, idle, ready_image
from mapkit.games.cub3d.engine import ENGINE
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from mapkit_editor.ui.play.board import Frames
from tests.xvfb import private_display

SIZE = 800, 500
FRAMES = 400
HEADER = b"NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 1,2,3\nC 4,5,6\n\n"


def scenes():
    yield "An example with doors and objects", ROOT / "examples/cub3d/bonus/keep.cub"
    yield "A cavern", ROOT / "examples/cub3d/cavern.cub"
    if corpus := os.environ.get("MAPKIT_CORPUS"):
        yield "The subject's map", os.path.join(corpus, "cub", "InpasM", "subject_map.cub")


def frame_costs(path):
    """A walk in curves. Each frame is moved to, drawn with its minimap, and shown.

    The baseline shows that same picture, ready made.
    """
    root = tk.Tk()
    ours = tk.Canvas(root, width=SIZE[0], height=SIZE[1], highlightthickness=0)
    ours.pack()
    show_ready = ready_image(root, SIZE)
    frames, play = Frames(ours, *SIZE), Playthrough(Loader().load(str(path)).level, 0)
    idle(root, 0.3)

    def frame(number):
        held = {"w": 1, "e": 1} if number % 50 < 30 else {"w": 1}
        play.state = ENGINE.advance(play.state, held, 1 / 30)
        frames.draw(play)

    frame(0)  # reads the textures
    costs = []
    for number in range(FRAMES):
        whole = drawn(root, lambda number=number: frame(number))
        costs.append((whole, show_ready(ENGINE.picture(play.state, SIZE))))
    root.destroy()
    return [statistics.median(side) for side in zip(*costs, strict=True)]


def huge_scene(scratch, kind):
    """The same walls for both games. The scene's left edge is ragged."""
    text = make_map(kind, 2000, 2000, 1000)
    rows = text.translate(bytes.maketrans(b"PCE", b"N00")).splitlines()
    ragged = (b" " * (n % 3) + b"1" * (3 - n % 3) + row[3:] for n, row in enumerate(rows[4:], 4))
    (scratch / "huge.ber").write_bytes(text)
    (scratch / "huge.cub").write_bytes(HEADER + b"\n".join([*rows[:4], *ragged]))
    commands = ([*MAPKIT, "validate", scratch / name] for name in ("huge.cub", "huge.ber"))
    ours, base = compare(*commands, 9)
    what = f"Validating a 2000×2000 scene, {kind}: CPU time against a so_long map"
    return at_most(what, ours.cpu, base.cpu, 2)


def run(scratch):
    with private_display("1280x1024") as display:
        os.environ["DISPLAY"] = display
        for name, path in scenes():
            what = f"{name}: a whole 800×500 frame against showing a ready image"
            yield at_most(what, *frame_costs(path), 3)
    for kind in ("open", "random walls"):
        yield huge_scene(scratch, kind)
