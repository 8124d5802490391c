"""Set up and close the top-level window of the editor or the player."""

import gc
import sys
import tkinter as tk
from contextlib import suppress

from mapkit.formats.level_io import blank_level
from mapkit.games import BUILT_IN
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

_GIL_SWITCH_SECONDS = 0.0002
"""Each Tk call gives up the GIL, and by default waits 5 ms to get it back from a busy worker."""
_COLLECTION_MS = 500
_ROUNDS_A_FULL_COLLECTION = 60


def set_up(
    root: tk.Tk, theme: Theme, size: tuple[int, int], least: tuple[int, int] = (480, 360)
) -> tk.PhotoImage:
    """Prepare a top window and size it for the screen. The caller must keep the icon."""
    width = min(theme.px(size[0]), root.winfo_screenwidth())
    height = min(theme.px(size[1]), root.winfo_screenheight() - theme.px(64))
    collect_garbage_here(root)
    sys.setswitchinterval(_GIL_SWITCH_SECONDS)
    root.geometry(f"{width}x{height}")
    root.minsize(min(width, theme.px(least[0])), min(height, theme.px(least[1])))
    game = BUILT_IN.default
    level = blank_level(game, game.configure())
    icon = photo(root, Skin(level).sprite(level.tiles.pieces[0].look, 64))
    root.iconphoto(True, icon)
    return icon


def collect_garbage_here(root: tk.Tk, rounds: int = 0) -> None:
    """From now on, run the garbage collector on the main thread only.

    A Tk image or variable that is collected on a worker calls Tk from there, and waits for the main
    thread. If that is waiting for the worker, they deadlock.
    """
    gc.disable()
    if rounds:
        gc.collect(2 if rounds % _ROUNDS_A_FULL_COLLECTION == 0 else 1)
    root.after(_COLLECTION_MS, collect_garbage_here, root, rounds + 1)


def shut(root: tk.Tk) -> None:
    """Cancel all timers and destroy the window. Safe to call twice."""
    with suppress(tk.TclError):
        for job in root.tk.splitlist(root.tk.call("after", "info")):
            root.tk.call("after", "cancel", job)
        root.destroy()
