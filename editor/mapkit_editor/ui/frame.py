"""What the editor's and the player's top windows share."""

import tkinter as tk
from contextlib import suppress

from mapkit.games import default_game
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme


def dress(root: tk.Tk, theme: Theme, size: tuple[int, int]) -> tk.PhotoImage:
    """Size the window to suit the screen, and set its icon, which the caller must keep."""
    width = min(theme.px(size[0]), root.winfo_screenwidth())
    height = min(theme.px(size[1]), root.winfo_screenheight() - theme.px(64))
    root.geometry(f"{width}x{height}")
    root.minsize(min(width, theme.px(480)), min(height, theme.px(360)))
    game = default_game()
    level = game.blank(game.configure())
    icon = photo(root, Skin(level).sprite(level.tiles.pieces[0].look, 64))
    root.iconphoto(True, icon)
    return icon


def shut(root: tk.Tk) -> None:
    """Destroy the window, with no timer left to fire into the void. Safe to call twice."""
    with suppress(tk.TclError):
        for job in root.tk.splitlist(root.tk.call("after", "info")):
            root.tk.call("after", "cancel", job)
        root.destroy()
