"""A form: one labelled input for each field."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.play.menus import Field
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Tooltip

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
        self._on_change()
