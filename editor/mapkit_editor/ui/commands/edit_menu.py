"""The edits that need the clipboard or a dialog."""

import tkinter as tk

from mapkit.core.errors import MapkitError
from mapkit_editor.model import edits
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.dialogs.help import show_rules
from mapkit_editor.ui.dialogs.replace import ReplaceDialog
from mapkit_editor.ui.dialogs.resize import ResizeDialog
from mapkit_editor.ui.theme import Theme


def clipboard_text(root: tk.Misc) -> str:
    try:
        return root.clipboard_get()
    except tk.TclError:
        raise MapkitError("the clipboard holds no text") from None


class EditMenu:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def copy(self, space: Workspace) -> None:
        self._theme.root.clipboard_clear()
        self._theme.root.clipboard_append(edits.copy(space))

    def cut(self, space: Workspace) -> None:
        self.copy(space)
        space.paint_state.selection.delete()

    def paste(self, space: Workspace) -> None:
        edits.paste(space, clipboard_text(self._theme.root))

    def replace(self, space: Workspace) -> None:
        ReplaceDialog(self._theme, space).apply()

    def resize(self, space: Workspace) -> None:
        if answer := ResizeDialog(self._theme, space.document).choose():
            edits.resize_map(space, *answer)

    def rules(self, space: Workspace) -> None:
        show_rules(self._theme, space)
