"""The widgets of one tab. They show a workspace, which holds all the state."""

import tkinter as tk
from tkinter import ttk

from mapkit_editor.model.problems import FileVerdict
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.guides import Guides
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.canvas.minimap import Minimap
from mapkit_editor.ui.canvas.pointer import Pointer
from mapkit_editor.ui.panels.banner import Banner
from mapkit_editor.ui.panels.palette import Palette
from mapkit_editor.ui.panels.side import SidePanel
from mapkit_editor.ui.panels.status_bar import StatusBar
from mapkit_editor.ui.theme import Theme, divider
from mapkit_editor.ui.widgets.controls import Dispatch

_WIDTHS = ((980, 180, 280), (760, 160, 240), (0, 68, 220))
"""For each layout: the least width of the view, and the widths of the palette and side panel."""


class MapView(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self.space = space
        self._theme = theme
        self._shown_verdict: FileVerdict | None = None
        self.status = StatusBar(self, theme, space)
        self.palette = Palette(self, theme, space, dispatch)
        self.canvas = MapCanvas(self, theme, space)
        self.minimap = Minimap(self.canvas, theme, space)
        self.banner = Banner(self.canvas, theme, space, dispatch)
        self.side = SidePanel(self, theme, space, dispatch)
        self.guides = Guides(self.canvas, theme, space)
        Pointer(self.canvas, self.guides, space, self._follow_pointer)
        self.canvas.on_move = self._follow_pointer

        self.status.pack(side="bottom", fill="x")
        divider(self).pack(side="bottom", fill="x")
        self.palette.pack_propagate(False)
        self.palette.pack(side="left", fill="y")
        divider(self, horizontal=False).pack(side="left", fill="y")
        self.side.pack(side="right", fill="y")
        divider(self, horizontal=False).pack(side="right", fill="y")
        self.canvas.pack(fill="both", expand=True)
        self.bind("<Configure>", lambda event: self._resized(event.width))
        self._resized(parent.winfo_width())
        self._show_analysis()

    @property
    def is_outdated(self) -> bool:
        """Whether the game was redefined in `mapkit.toml`, so that the panels must be rebuilt."""
        return self.side.game is not self.space.document.game

    def take_focus(self) -> None:
        self.canvas.surface.focus_set()

    def finish(self) -> None:
        """Commit the stroke under way and any text being typed into the header."""
        self.space.gesture.finish()
        if self.side.header:
            self.side.header.finish_typing()

    def poll(self) -> None:
        """Collect the workers' results. The main loop calls this while the tab is visible."""
        if self.space.checks.poll():
            self._show_analysis()
        elif self.space.checks.result and not self.space.gesture.pressed:
            self.canvas.cache_next_zoom()
        self._show_verdict()
        self.minimap.poll()
        if self.side.preview:
            self.side.preview.poll()

    def refresh(self) -> None:
        self._follow_pointer()
        self._show_verdict()
        self.side.refresh()
        self.banner.refresh()

    def _follow_pointer(self) -> None:
        self.canvas.refresh()
        self.guides.refresh()
        self.palette.refresh()
        self.status.refresh()

    def _show_verdict(self) -> None:
        if (verdict := self.space.checks.verdict) is not self._shown_verdict:
            self._shown_verdict = verdict
            self.side.problems.show(verdict)
            self.status.show_verdict(verdict)

    def _show_analysis(self) -> None:
        if result := self.space.checks.result:
            self.canvas.set_marks(result.marks)
            self.palette.show_counts(result.counts)

    def _resized(self, width: int) -> None:
        px = self._theme.px
        _, palette, side = next(widths for widths in _WIDTHS if width >= px(widths[0]))
        self.palette.configure(width=px(palette))
        self.side.configure(width=px(side))
