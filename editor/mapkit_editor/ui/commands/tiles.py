"""The actions on a game's table: set or add a tile, and declare the game of a map."""

import os
from tkinter import ttk

from mapkit.core.words import counted, visible
from mapkit_editor.model.session import Session
from mapkit_editor.model.storage import proposal_for
from mapkit_editor.model.tile_settings import TileSettings, declare_game
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.dialogs.tile import TileDialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.scrolled import Scrolled

_WIDTH = 640


def set_tile(session: Session, theme: Theme, space: Workspace, symbol: str | None) -> None:
    """Show the settings of the tile with that symbol, or of a new tile if there is none."""
    TileDialog(theme, TileSettings(session, space, symbol)).edit()


def offer_to_declare(session: Session, theme: Theme, path: str) -> bool:
    """Offer a new game for a map of no known one. Returns False if it is to open as a known one."""
    if (proposal := proposal_for(path)) is None:
        return False
    buttons = ("Declare it", "Open as...", "Cancel")
    dialog, px = Dialog(theme, "Declare a game of your own?", buttons), theme.px
    text = (
        f"{visible(os.path.basename(path))} holds a grid of no game that mapkit knows. From "
        f"{counted(len(proposal.paths), 'map')}, it can add this to {visible(proposal.draft.path)}:"
    )
    ttk.Label(dialog.body, text=text, wraplength=px(_WIDTH)).pack(anchor="w", pady=(0, px(8)))
    table = Scrolled(dialog.body, theme, px(230), px(_WIDTH))
    table.pack(fill="x")
    lines = ttk.Label(table.content, text=proposal.text, padding=px(8))
    lines.configure(background=theme.colours.stage, wraplength=px(_WIDTH - 30))
    lines.pack(fill="x")
    answer = dialog.run(lambda: declare_game(session, path, proposal.text))
    return answer != "Open as..."
