"""The Edit and Level menus' actions that need the clipboard or a dialog."""

import tkinter as tk
from tkinter import ttk

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option
from mapkit.tasks.generate import checked_size
from mapkit_editor.model import edits
from mapkit_editor.model.resize import resize_map
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.dialog import FormDialog
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme

_ANCHOR_ANGLES = (45, 0, -45, 90, None, -90, 135, 180, -135)


def clipboard_text(root: tk.Misc) -> str:
    try:
        return root.clipboard_get()
    except tk.TclError:
        raise MapkitError("the clipboard holds no text") from None


def copy(theme: Theme, space: Workspace) -> None:
    theme.root.clipboard_clear()
    theme.root.clipboard_append(edits.copy(space))


def cut(theme: Theme, space: Workspace) -> None:
    copy(theme, space)
    space.paint_state.selection.delete()


def paste(theme: Theme, space: Workspace) -> None:
    edits.paste(space, clipboard_text(theme.root))


def replace(theme: Theme, space: Workspace) -> None:
    paint_state, tiles = space.paint_state, {tile.label: tile for tile in space.document.tiles}
    old, new = paint_state.tile_at_cursor() or paint_state.tile, paint_state.tile
    options = [
        Option(name, tile.label, "", choices=tuple(tiles))
        for name, tile in (("replace", old), ("with", new))
    ]
    scope = "selection" if paint_state.selection.rect else "map"
    dialog = FormDialog(theme, f"Replace throughout the {scope}", "Replace", options)
    for widget in dialog.form.inputs.values():
        widget["width"] = 24
    if dialog.run() == "Replace":
        edits.replace_tiles(space, *(tiles[field.text] for field in dialog.form.fields))


def resize(theme: Theme, space: Workspace) -> None:
    game, bounds = space.document.game, space.document.bounds
    size = game.size if game.fixed_size else (bounds.width, bounds.height)
    options = [
        Option(name, side, "walls included", limits=(3, 1_000_000))
        for name, side in zip(("width", "height"), size, strict=True)
    ]
    dialog = FormDialog(theme, "Resize the map", "Resize", options)
    dialog.form.pack(side="left", anchor="n", padx=(0, theme.px(28)))
    dialog.first_focus, anchor = dialog.form.inputs["width"], tk.IntVar(dialog, 0)
    ttk.Label(dialog.body, text="Keep the map at").pack()
    pad = ttk.Frame(dialog.body, relief="solid", borderwidth=1)
    pad.pack(pady=theme.px(4))
    arrows = [_anchor_arrow(theme, angle) for angle in _ANCHOR_ANGLES]
    for index, arrow in enumerate(arrows):
        button = ttk.Radiobutton(pad, image=arrow, value=index, variable=anchor)
        button.configure(style="Segment.Toolbutton")
        button.grid(row=index // 3, column=index % 3)

    def typed_size() -> tuple[int, int]:
        width, height = (int(field.option.parse(field.text)) for field in dialog.form.fields)
        return checked_size(game, (width, height))

    if dialog.run(typed_size) == "Resize":
        resize_map(space, *typed_size(), divmod(anchor.get(), 3))


def _anchor_arrow(theme: Theme, angle: int | None) -> tk.PhotoImage:
    """An arrow turned anticlockwise from straight up, or a square for the middle."""
    picture = icon("solid" if angle is None else "up", theme.colours.text, theme.px(16))
    return photo(theme.root, picture.rotate(angle or 0, Image.Resampling.BICUBIC))
