"""The status bar."""

import time
import tkinter as tk
from tkinter import ttk

from mapkit_editor.model.problems import FileVerdict, with_lines_labelled
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.theme import Theme, set_text
from mapkit_editor.ui.widgets.controls import Tooltip

_MESSAGE_SECONDS = 6
_ROOMY = 900
_POSITION_WIDTH = -24  # in characters; Tk takes a negative width as a minimum


class StatusBar(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace) -> None:
        super().__init__(parent, padding=(theme.px(12), theme.px(4)))
        self._theme, self._space = theme, space
        self.position = ttk.Label(self, width=_POSITION_WIDTH)
        self.extent = ttk.Label(self, style="Muted.TLabel")
        self.message = ttk.Label(self, width=1)
        self.route = ttk.Label(self)
        self.verdict = ttk.Label(self, font=theme.bold)
        self.verdict.pack(side="right")
        self.route.pack(side="right", padx=theme.px(14))
        self.position.pack(side="left", padx=(0, theme.px(8)))
        self.extent.pack(side="left")
        self.message.pack(side="left", fill="x", expand=True, padx=(theme.px(14), 0))
        self._tooltip = Tooltip(self.message, "")
        self._message_ends = 0.0
        self.message.bind("<Configure>", lambda event: self._show_message())

    def refresh(self) -> None:
        space = self._space
        if space.message:
            self._tooltip.text = with_lines_labelled(space.message)
            space.message, self._message_ends = "", time.monotonic() + _MESSAGE_SECONDS
        has_message = time.monotonic() < self._message_ends
        if not has_message:
            self._tooltip.text = ""
        self._show_message()
        is_crowded = has_message and self.winfo_width() < self._theme.px(_ROOMY)
        if self.position["width"] != (width := 0 if is_crowded else _POSITION_WIDTH):
            self.position.configure(width=width)
        set_text(self.position, space.describe_cursor())
        set_text(self.extent, "" if is_crowded else self._extent())
        set_text(self.route, "" if is_crowded else space.checks.route_summary())

    def show_verdict(self, verdict: FileVerdict) -> None:
        if verdict.invalid:
            text, style = f"Invalid: {verdict.tally}{self._where(verdict)}", "Error"
        elif not verdict.complete:
            text, style = "Checking...", "Muted"
        elif verdict.problems:
            text, style = f"Valid, {verdict.tally}{self._where(verdict)}", "Warning"
        else:
            text, style = "Valid", "Good"
        if str(self.verdict["text"]) != text:
            self.verdict.configure(text=text, style=f"{style}.TLabel")

    def _show_message(self) -> None:
        """Show as much of the message as fits. Its tooltip has all of it."""
        theme, room = self._theme, self.message.winfo_width()
        set_text(self.message, theme.fitted(self._tooltip.text, theme.body, room))

    def _where(self, verdict: FileVerdict) -> str:
        """Name the levels that the tally counts, in a file of several."""
        if self._space.document.level_count == 1:
            return ""
        levels = {index for index, _ in verdict.errors or verdict.problems}
        return f" in level {min(levels) + 1}" if len(levels) == 1 else f" in {len(levels)} levels"

    def _extent(self) -> str:
        space, bounds = self._space, self._space.document.bounds
        zoom = space.viewport.zoom / self._theme.px(space.skin.art.tile_size)
        parts = [f"{bounds.width} × {bounds.height}", f"{zoom:.0%}"]
        if space.document.guessed:
            parts.insert(0, f"{space.document.game.title} (guessed)")
        if selected := space.paint_state.selection.rect:
            parts.append(f"selected {selected.width} × {selected.height}")
        return "     ".join(parts)
