"""The widgets of one tab. They show a workspace, which holds all the state."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.problems import FileVerdict
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.guides import Guides
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.canvas.minimap import Minimap
from mapkit_editor.ui.canvas.pointer import Pointer
from mapkit_editor.ui.panels.banner import Banner
from mapkit_editor.ui.panels.palette import Palette
from mapkit_editor.ui.panels.preview import LargePreview
from mapkit_editor.ui.panels.side import SidePanel, what_panels_need
from mapkit_editor.ui.panels.status_bar import StatusBar
from mapkit_editor.ui.theme import Theme, divider
from mapkit_editor.ui.widgets.controls import Dispatch
from mapkit_editor.ui.widgets.splitter import Pane, Splitter

_ROOMY = 900


class MapView(ttk.Frame):
    """The palette goes into `palette_dock`, where its owner places it along with the view."""

    def __init__(
        self,
        parent: tk.Misc,
        palette_dock: tk.Misc,
        theme: Theme,
        space: Workspace,
        preferences: Preferences,
        dispatch: Dispatch,
    ) -> None:
        def dispatch_edit(action: Callable[[], object]) -> None:
            dispatch(partial(space.try_to, action))

        super().__init__(parent)
        self.space = space
        self._theme = theme
        self._shown_verdict: FileVerdict | None = None
        self.status = StatusBar(self, theme, space)
        self.palette = Palette(palette_dock, theme, space, dispatch_edit)
        self.canvas = MapCanvas(self, theme, space)
        self.minimap = Minimap(self.canvas, theme, space)
        self.banner = Banner(self.canvas, theme, space, dispatch)
        self.side = SidePanel(self, theme, space, preferences, dispatch_edit)
        self.large_preview = self.side.preview and LargePreview(self.canvas, theme, space)
        self.guides = Guides(self.canvas, theme, space)
        Pointer(self.canvas, self.guides, space, self._follow_pointer)
        self.canvas.on_move = self._follow_pointer

        self.status.pack(side="bottom", fill="x")
        divider(self).pack(side="bottom", fill="x")
        self.canvas.pack(fill="both", expand=True)
        pane = Pane("side", "right", 180, 0.5)
        self.splitter = Splitter(theme, preferences, pane, self.side, self.canvas, self._side_width)
        self._show_analysis()

    @property
    def is_outdated(self) -> bool:
        """Whether `mapkit.toml` has changed the game so much that the panels must be rebuilt."""
        return self.side.built_for != what_panels_need(self.space.document)

    def destroy(self) -> None:
        self.palette.destroy()
        super().destroy()

    def take_focus(self) -> None:
        self.canvas.surface.focus_set()

    def finish(self) -> None:
        """Commit the stroke under way and any text being typed into the header."""
        self.space.gesture.finish()
        if self.side.header:
            self.side.header.finish_typing()

    def poll(self) -> None:
        """Collect the workers' results. The main loop calls this while the tab is visible."""
        self.space.checks.poll()
        if self.space.shading.poll():
            self._show_analysis()
        elif self.space.checks.result and not self.space.gesture.pressed:
            self.canvas.cache_next_zoom()
        self._show_verdict()
        self.minimap.poll()
        for preview in filter(None, (self.side.preview, self.large_preview)):
            preview.poll()

    def refresh(self) -> None:
        self._follow_pointer()
        self._show_verdict()
        self.side.refresh()
        self.splitter.show(self.side.title)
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
        if result := self.space.shading.shown:
            self.canvas.set_marks(result.marks)
            self.palette.show_counts(result.counts)

    def _side_width(self, room: int) -> int:
        return self._theme.px(264 if room >= self._theme.px(_ROOMY) else 220)
