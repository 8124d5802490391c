"""A form: one labelled input for each field."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.play.menus import Field
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer, Tooltip

_MOST_TO_STEP_TO = 50
"""A whole number with no larger limit than this gets arrows."""


class Form(ttk.Frame):
    """Copies what is typed into each field's `text`, and marks the values that are invalid."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        fields: Sequence[Field],
        on_change: Callable[[], None] = lambda: None,
        explained: bool = False,
    ) -> None:
        super().__init__(parent)
        self.fields = fields
        self.inputs: dict[str, ttk.Widget] = {}
        self.variables: dict[str, tk.StringVar] = {}
        self._on_change = on_change
        self._rows: dict[str, list[tk.Widget]] = {}
        self._is_reporting = self._is_showing = False
        self._show_soon = Timer(self, self._show_texts)
        self.columnconfigure(2 if explained else 1, weight=1)
        for row, field in enumerate(fields):
            variable = self.variables[field.option.name] = tk.StringVar(self, field.text)
            widget = self.inputs[field.option.name] = self._input(field, variable)
            label = ttk.Label(self, text=field.label)
            label.grid(row=row, column=0, sticky="w", padx=(0, theme.px(12)))
            widget.grid(row=row, column=1, sticky="ew", pady=theme.px(3))
            if explained:
                about = ttk.Label(
                    self, text=field.help, style="Muted.TLabel", wraplength=theme.px(300)
                )
                about.grid(row=row, column=2, sticky="w", padx=(theme.px(12), 0))
            else:
                Tooltip(label, field.help)
                Tooltip(widget, field.help)
            variable.trace_add("write", partial(self._changed, field))

    def show_field(self, name: str, shown: bool) -> None:
        """Show or hide a field's row, with all that was put into it."""
        if name not in self._rows:  # a hidden widget no longer tells its row
            self._rows[name] = self.grid_slaves(row=self.inputs[name].grid_info()["row"])
        for widget in self._rows[name]:
            widget.grid() if shown else widget.grid_remove()

    def put(self, name: str, text: str) -> None:
        """Give a field that text. This is not reported as a change."""
        next(field for field in self.fields if field.option.name == name).text = text
        if self._is_reporting:  # Tcl would not tell the input whose change is being reported
            self._show_soon.start("idle")
        else:
            self._show_texts()

    def _show_texts(self) -> None:
        self._is_showing = True
        for field in self.fields:
            if (variable := self.variables[field.option.name]).get() != field.text:
                variable.set(field.text)
        self._is_showing = False

    def _input(self, field: Field, variable: tk.StringVar) -> ttk.Widget:
        if isinstance(field.option.default, bool):
            return ttk.Checkbutton(self, variable=variable, onvalue="on", offvalue="off")
        if choices := list(field.choices):
            return ttk.Combobox(
                self, textvariable=variable, values=choices, state="readonly", width=10
            )
        low, high = field.option.limits
        if isinstance(field.option.default, int) and high <= _MOST_TO_STEP_TO:
            return ttk.Spinbox(self, textvariable=variable, from_=low, to=high, width=8)
        return ttk.Entry(self, textvariable=variable, width=11)

    def _changed(self, field: Field, *trace: str) -> None:
        name = field.option.name
        field.text = self.variables[name].get()
        try:
            field.option.parse(field.text)
            self.inputs[name].state(["!invalid"])
        except MapkitError:
            self.inputs[name].state(["invalid"])
        if self._is_showing:
            return
        self._is_reporting = True
        try:
            self._on_change()
        finally:
            self._is_reporting = False
