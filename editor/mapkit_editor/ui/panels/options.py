"""The panels that edit the current map's options, and how the player of its game moves."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.core.tiles import Movement
from mapkit.core.words import sentence
from mapkit.play.menus import Field, answers
from mapkit_editor.model.configuring import map_options
from mapkit_editor.model.movement import (
    FIELDS_FROM_ABOVE,
    JUMP_FIELDS,
    movement_fields,
    movement_of,
)
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.theme import Theme, divider
from mapkit_editor.ui.widgets.controls import Dispatch
from mapkit_editor.ui.widgets.form import Form


class OptionsPanel(Form):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        self._space, self._shown = space, space.document.options
        fields = [Field.of(o, self._shown[o.name]) for o in map_options(space.document.game)]
        super().__init__(parent, theme, fields, self._typed)
        _give_up_focus_on_click(self, dispatch)

    def refresh(self) -> None:
        """Update the inputs after an undo, a fix or `mapkit.toml` has changed the options."""
        if (options := self._space.document.options) is self._shown:
            return
        self._shown = options
        for field in self.fields:
            value = options[field.option.name]
            with suppress(MapkitError):
                if field.option.parse(field.text) == value:
                    continue
            self.put(field.option.name, Field.of(field.option, value).text)

    def _typed(self) -> None:
        document = self._space.document
        try:
            document.set_options(document.options.updated(answers(self.fields)))
            self._shown, self._space.message = document.options, " "
        except MapkitError as error:
            self._space.message = sentence(error)
            for option in (field.option for field in self.fields if field.choices):
                self.put(option.name, Field.of(option, document.options[option.name]).text)


class MovementPanel(ttk.Frame):
    """Each change goes to `keep` at once. One that is refused is taken back, with the reason."""

    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self.keep: Callable[[Movement], object] = lambda movement: None
        self._space, self._shown = space, space.document.tiles.movement
        self.form = Form(self, theme, movement_fields(self._shown), self._typed)
        self.note = ttk.Label(self, width=1)
        self.note.bind(
            "<Configure>", lambda event: self.note.configure(wraplength=event.width - theme.px(4))
        )
        self.form.pack(fill="x")
        self.note.pack(fill="x", pady=(theme.px(2), theme.px(6)))
        if map_options(space.document.game):
            divider(self).pack(fill="x", pady=(0, theme.px(6)))
        _give_up_focus_on_click(self.form, dispatch)
        self._show()

    def refresh(self) -> None:
        """Update the inputs after another tab or another program has changed the table."""
        if self._space.document.tiles.movement != self._shown:
            self._show()

    def _show(self, refusal: str = "") -> None:
        self._shown = self._space.document.tiles.movement
        for field in movement_fields(self._shown):
            name = field.option.name
            is_hidden = name in (FIELDS_FROM_ABOVE if self._shown.jump else JUMP_FIELDS)
            self.form.show_field(name, not is_hidden)
            # A hidden jump keeps its numbers, for when it is switched on again.
            is_kept = is_hidden and name in JUMP_FIELDS
            if not is_kept or self.form.inputs[name].instate(["invalid"]):
                self.form.put(name, field.text)
        note = refusal or "Kept in mapkit.toml, for every map of the game."
        self.note.configure(text=note, style="Error.TLabel" if refusal else "Muted.TLabel")

    def _typed(self) -> None:
        try:
            movement = movement_of(self.form.fields)
        except MapkitError as error:  # a number may be only half typed
            self._space.message = sentence(error)
            return
        try:
            self.keep(movement)
        except MapkitError as error:
            self._show(sentence(error))
        else:
            self._show()


def _give_up_focus_on_click(form: Form, dispatch: Dispatch) -> None:
    """Make the check boxes hand the focus back to the map, or Space would toggle them."""
    for widget in form.inputs.values():
        if isinstance(widget, ttk.Checkbutton):
            widget.configure(command=lambda: dispatch(lambda: None))
