"""The panel that edits the game's options for the current map."""

import tkinter as tk
from contextlib import suppress
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence
from mapkit.play.menus import Field, answers
from mapkit_editor.model.configuring import map_options
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch
from mapkit_editor.ui.widgets.form import Form


class OptionsPanel(Form):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        self._space, self._shown = space, space.document.options
        self._following = False
        fields = [Field.of(o, self._shown[o.name]) for o in map_options(space.document.game)]
        super().__init__(parent, theme, fields, self._typed)
        for widget in self.inputs.values():
            if isinstance(widget, ttk.Checkbutton):  # give up the focus, or Space would toggle it
                widget.configure(command=lambda: dispatch(lambda: None))

    def refresh(self) -> None:
        """Update the inputs after an undo, a fix or `mapkit.toml` has changed the options."""
        if (options := self._space.document.options) is self._shown:
            return
        self._shown, self._following = options, True
        for field in self.fields:
            value = options[field.option.name]
            with suppress(MapkitError):
                if field.option.parse(field.text) == value:
                    continue
            self.variables[field.option.name].set(Field.of(field.option, value).text)
        self._following = False

    def _typed(self) -> None:
        document = self._space.document
        if self._following:
            return
        try:
            document.set_options(document.options.updated(answers(self.fields)))
            self._shown, self._space.message = document.options, " "
        except MapkitError as error:
            self._space.message = sentence(error)
