"""One open map: its palette, canvas, problems, options and status bar, kept in step."""

import tkinter as tk
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.core.tiles import Tile
from mapkit.core.words import listed, sentence
from mapkit.lint.fix import Progress, fix, fix_fault
from mapkit.player.menus import Field, answers
from mapkit.render.own_sprites import load_skin
from mapkit.render.skin import Skin
from mapkit_editor.model.document import Document
from mapkit_editor.model.inspector import Inspector, Overlays
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.ui.bars import Banner, StatusBar
from mapkit_editor.ui.canvas import MapCanvas
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.gestures import Gestures
from mapkit_editor.ui.palette import Palette
from mapkit_editor.ui.problems import ProblemList
from mapkit_editor.ui.theme import Theme, rule, set_text

_SIDE_WIDTH = 280
_SMALLEST_JUMP_ZOOM = 12


class Workspace(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, grid_lines: bool) -> None:
        super().__init__(parent)
        self.document = document
        self.paint_state = PaintState(document)
        self.inspector = Inspector(document, Overlays())
        self.skin = Skin(document.level())
        self.grid_lines = grid_lines
        self._theme = theme
        self._problem = -1
        """The one last jumped to."""

        self.status = StatusBar(self, theme)
        self.palette = Palette(self, theme, self.choose_tile)
        self.canvas = MapCanvas(self, theme, document, self.skin)
        self.banner = Banner(self.canvas, theme)
        self.gestures = Gestures(self.canvas, self.paint_state, self._show_position)
        side = ttk.Frame(self, width=theme.px(_SIDE_WIDTH))
        self.problems = ProblemList(
            side, theme, self.jump_to_problem, self.mend_problem, self._set_option
        )
        shown = [option for option in document.game.options if option.scope != "generate"]
        fields = [Field.of(option, document.options[option.name]) for option in shown]
        self.options = Form(side, theme, fields, self._options_changed)
        self._lay_out(side)
        self.load_sprites()

    def _lay_out(self, side: ttk.Frame) -> None:
        pad = self._theme.px(12)
        self.status.pack(side="bottom", fill="x")
        rule(self).pack(side="bottom", fill="x")
        self.palette.pack(side="left", fill="y")
        rule(self, horizontal=False).pack(side="left", fill="y")
        side.pack(side="right", fill="y")
        rule(self, horizontal=False).pack(side="right", fill="y")
        self.canvas.pack(fill="both", expand=True)
        side.pack_propagate(False)
        self.options.pack(side="bottom", fill="x", padx=pad, pady=(0, pad))
        heading = ttk.Label(
            side, text=f"{self.document.game.title.upper()} OPTIONS", style="Heading.TLabel"
        )
        heading.pack(side="bottom", anchor="w", padx=pad, pady=(pad, pad // 3))
        rule(side).pack(side="bottom", fill="x")
        self.problems.pack(fill="both", expand=True)
        for widget in self.options.inputs.values():
            for key in ("<Return>", "<Escape>"):
                widget.bind(key, lambda event: self.take_focus())
            if isinstance(widget, ttk.Checkbutton):
                widget.configure(command=self.take_focus)

    def destroy(self) -> None:
        self.inspector.close()
        super().destroy()

    def take_focus(self) -> None:
        self.canvas.surface.focus_set()

    def load_sprites(self) -> None:
        """A sprite that cannot be read is reported, and the built-in art is used."""
        level, settings = self.document.level(), self.document.settings
        try:
            self.skin, notice = load_skin(level, settings.sprites, settings.sprite_files)
        except MapkitError as error:
            self.skin, notice = Skin(level), f"The sprites cannot be used: {error}."
        if notice:
            self.banner.show(notice)
        self.restyle()

    def restyle(self) -> None:
        self.canvas.restyle(self.skin, self.grid_lines)
        self.palette.fill(self.skin)
        self.problems.restyle()
        self._show_inspection()

    def tick(self) -> None:
        self.banner.expire(self.document.revision)
        if self.inspector.poll():
            self._show_inspection()
        set_text(self.status.route, self.inspector.route_summary())

    def choose_tile(self, tile: Tile) -> None:
        self.paint_state.tile = tile
        self.gestures.take_up_tile()
        self.gestures.refresh()
        self.take_focus()

    def toggle_overlay(self, name: str) -> None:
        overlays = self.inspector.overlays
        self.inspector.overlays = overlays._replace(**{name: not getattr(overlays, name)})

    def next_problem(self) -> None:
        if (result := self.inspector.result) and result.problems:
            self.jump_to_problem((self._problem + 1) % len(result.problems))

    def jump_to_problem(self, index: int) -> None:
        result = self.inspector.result
        assert result
        self._problem, problem = index, result.problems[index]
        self.status.flash(sentence(problem.message))
        if cells := problem.marks(result.level):
            while self.canvas.viewport.zoom < _SMALLEST_JUMP_ZOOM:
                self.canvas.zoom(1)
            self.gestures.jump_to(divmod(cells[0], result.level.grid.width))
            self.gestures.refresh()

    def mend_problem(self, index: int | None = None) -> None:
        """By default the problem last jumped to, or else the first that has a fix."""
        problems = self.inspector.result.problems if self.inspector.result else []
        fixable = [number for number, problem in enumerate(problems) if problem.fix]
        if index is None:
            index = self._problem if self._problem in fixable else next(iter(fixable), None)
        result = self.inspector.result
        if result and index is not None and self.inspector.up_to_date:
            self._adopt(fix_fault(result.level, problems[index]))
        else:
            self._adopt(None)

    def mend_all(self) -> None:
        self._adopt(fix(self.document.level(), repair=True, ignore=self.document.settings.ignore))

    def _adopt(self, fixed: Progress | None) -> None:
        if fixed and fixed.changes:
            self.document.adopt(fixed.level)
            self.status.flash(sentence(listed(fixed.changes)))
        else:
            self.status.flash("There is nothing that mapkit can mend by itself.")

    def _set_option(self, name: str, value: str) -> None:
        self.options.variables[name].set(value)

    def _options_changed(self) -> None:
        try:
            options = self.document.options.updated(answers(self.options.fields))
        except MapkitError as error:
            self.status.flash(sentence(error))
            return
        self.status.flash("")
        self.document.set_options(options)
        if self.document.tiles is not self.skin.tiles:
            self.load_sprites()

    def _show_inspection(self) -> None:
        result = self.inspector.result
        if result and result.level.grid.bounds == self.document.bounds:
            self.canvas.set_marks(result.marks)
            self.palette.show_counts(result.counts)
            self.problems.show(result.level, result.problems)
            self.status.show_verdict(result.problems, self.document.settings.strict)

    def _show_position(self) -> None:
        document, point = self.document, self.gestures.cursor
        place = ""
        if point and document.bounds.holds(*point):
            tile = document.tiles.by_code.get(int(document.codes[point]))
            source, (line, column) = document.form.source, (point[0] + 1, point[1] + 1)
            if source and len(source.lines) == document.bounds.height:
                line, column = source.position(*point)
            place = f"{line}:{column}   {tile.name if tile else 'unknown tile'}"
        set_text(self.status.position, place)
        zoom = self.canvas.viewport.zoom / self._theme.px(self.skin.art.tile_size)
        extent = f"{document.bounds.width} × {document.bounds.height}      {zoom:.0%}"
        if selected := self.paint_state.selection.rect:
            extent += f"      selected {selected.width} × {selected.height}"
        set_text(self.status.extent, extent)
        self.palette.show_choice(self.paint_state.tile)
