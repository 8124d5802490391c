"""The side panel: a preview, the problems, and pages for the levels, header and options."""

import tkinter as tk
from tkinter import ttk

from mapkit.core.parts import format_of
from mapkit_editor.model.configuring import map_options
from mapkit_editor.model.document import Document
from mapkit_editor.model.movement import has_movement_settings
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.preview import has_preview
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.panels.header import HeaderPanel
from mapkit_editor.ui.panels.levels import LevelList
from mapkit_editor.ui.panels.options import MovementPanel, OptionsPanel
from mapkit_editor.ui.panels.preview import Preview
from mapkit_editor.ui.panels.problems import ProblemList
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, Segments
from mapkit_editor.ui.widgets.scrolled import Scrolled
from mapkit_editor.ui.widgets.splitter import Pane, Splitter

_PAGE_HEADING = 52


def what_panels_need(document: Document) -> object:
    """The facts of a game that decide which panels and inputs its tab has."""
    game = document.game
    options = [(option.name, option.default, option.choices) for option in map_options(game)]
    return game.name, game.embedded, format_of(game).several_levels, options


class SidePanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        space: Workspace,
        preferences: Preferences,
        dispatch: Dispatch,
    ) -> None:
        super().__init__(parent)
        self._space = space
        self._had_problems = False
        document, self._theme = space.document, theme
        self.built_for = what_panels_need(document)
        self.problems = ProblemList(self, theme, space, dispatch)
        self.preview = Preview(self, theme, space) if has_preview(document.editing) else None
        self.levels: LevelList | None = None
        self.header: HeaderPanel | None = None
        self.options: OptionsPanel | None = None
        self.movement: MovementPanel | None = None
        self._pages: dict[str, Scrolled | LevelList] = {}
        self._upper = ttk.Frame(self)
        if format_of(document.game).several_levels:
            self.levels = self._pages["Levels"] = LevelList(self._upper, theme, space, dispatch)
            self.levels.pack_propagate(False)
        if document.editing.fields(document.level()):
            self.header = HeaderPanel(self._scrolled_page("Header"), theme, space, dispatch)
            self.header.pack(fill="x")
        if has_movement_settings(document):
            self.movement = MovementPanel(self._scrolled_page("Options"), theme, space, dispatch)
            self.movement.pack(fill="x")
        if map_options(document.game):
            self.options = OptionsPanel(self._scrolled_page("Options"), theme, space, dispatch)
            self.options.pack(fill="x")
        self.page = tk.StringVar(self, next(iter(self._pages), ""))
        if self.movement and document.tiles.movement.jump and document.level_count == 1:
            self.page.set("Options")
        self.bind("<Configure>", lambda event: self._resized(event.width, event.height))
        self._lay_out()
        pane = Pane("problems", "bottom", 72, 0.8)
        self.splitter = Splitter(
            theme, preferences, pane, self.problems, self._upper, self._problems_height
        )

    @property
    def title(self) -> str:
        """What the panel holds. Empty while that is nothing."""
        # A panel of problems alone stays once it has opened, or the map would shift at each edit.
        return " · ".join([*self._pages, "Problems"]) if self._pages or self._had_problems else ""

    def refresh(self) -> None:
        for panel in (self.problems, self.levels, self.header, self.movement, self.options):
            if panel:
                panel.refresh()
        verdict = self._space.checks.verdict
        if verdict.problems and not self._space.gesture.pressed:
            self._had_problems = True
        elif verdict.complete and not verdict.problems and self._pages:
            self._had_problems = False
        if self._pages:
            self.splitter.show("Problems" if self._had_problems else "")

    def turn_to(self, page: str) -> None:
        self.page.set(page)
        for name, widget in self._pages.items():
            if name == page:
                widget.pack(fill="both", expand=True)
            else:
                widget.pack_forget()

    def _scrolled_page(self, name: str) -> ttk.Frame:
        page, px = self._pages.get(name), self._theme.px
        if not isinstance(page, Scrolled):
            page = self._pages[name] = Scrolled(self._upper, self._theme)
            page.content.configure(padding=(px(12), 0, px(12), px(8)))
        return page.content

    def _lay_out(self) -> None:
        px = self._theme.px
        if self.preview:
            self.preview.pack(fill="x")
        if self._pages:
            self._upper.pack(fill="both", expand=True)
            self._page_heading().pack(fill="x", padx=px(12), pady=(px(10), px(6)))
            self.turn_to(self.page.get())
        else:
            self.problems.pack(fill="both", expand=True)

    def _page_heading(self) -> ttk.Widget:
        if len(self._pages) == 1:
            return ttk.Label(self._upper, text=self.page.get(), style="Heading.TLabel")
        names = {name: name for name in self._pages}
        return Segments(self._upper, self.page, names, lambda: self.turn_to(self.page.get()))

    def _problems_height(self, room: int) -> int:
        """The problems get all that a form leaves free, or else a share of the panel."""
        page, share = self._pages[self.page.get()], room * 2 // 5
        if not isinstance(page, Scrolled):
            return share
        above = self.preview.room[1] if self.preview else 0
        return max(share, room - above - page.needed - self._theme.px(_PAGE_HEADING))

    def _resized(self, width: int, height: int) -> None:
        if self.preview:
            self.preview.room = width, min(width * 5 // 8, height // 4)
