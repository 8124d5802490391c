"""The first-person preview: small beside the map, or large above it. Dragging turns it."""

import math
import tkinter as tk

from mapkit_editor.model.preview import Sight
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import PictureBox, Tooltip, small_button

_PIXELS_A_FULL_TURN = 900


class Preview(PictureBox):
    """Shows the level as a player standing at the cursor would see it."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, space: Workspace, large: bool = False
    ) -> None:
        super().__init__(parent, theme, (1, 1))
        self._theme, self._state, self._is_large = theme, space.preview, large
        self._shown: Sight | None = None
        self._dragged_to = 0
        self.size_button = small_button(
            self, "Smaller" if large else "Larger", self._state.toggle_size
        )
        self.size_button.place(relx=1, rely=1, x=-theme.px(6), y=-theme.px(6), anchor="se")
        self.reset_button = small_button(self, "Turn back", self._state.reset_turn)
        for button in (self.size_button, self.reset_button):
            button.configure(cursor="arrow")
        self.configure(cursor="sb_h_double_arrow")
        self.bind("<ButtonPress-1>", self._press)
        self.bind("<B1-Motion>", self._drag)
        self.bind("<Double-Button-1>", lambda event: self._state.toggle_size())
        Tooltip(self, "Drag to look around", at_pointer=True)

    def poll(self) -> None:
        state, gap = self._state, self._theme.px(6)
        if state.large != self._is_large:  # the other preview has the picture
            if self._shown is not None:
                self._shown = None
                self.show(None)
            self.configure(height=1)
            return
        state.poll(self.room)
        if state.sight is not self._shown:
            self._shown = state.sight
            self.show(state.sight.picture, state.sight.text)
            if state.turn:
                self.reset_button.place(rely=1, x=gap, y=-gap, anchor="sw")
            else:
                self.reset_button.place_forget()

    def _press(self, event: Event) -> None:
        self._dragged_to = event.x

    def _drag(self, event: Event) -> None:
        pixels, self._dragged_to = event.x - self._dragged_to, event.x
        self._state.turn_by(math.tau * pixels / self._theme.px(_PIXELS_A_FULL_TURN))
        self.poll()


class LargePreview(Preview):
    """Takes the upper half of the map's area, so that the plan stays in sight below it."""

    def __init__(self, canvas: tk.Misc, theme: Theme, space: Workspace) -> None:
        super().__init__(canvas, theme, space, large=True)

    def poll(self) -> None:
        self.room = self.master.winfo_width(), self.master.winfo_height() * 11 // 20
        if self._state.large and not self.winfo_manager():
            self.show(None)
            self.grid(row=0, column=0, columnspan=3, sticky="nsew")
        elif self.winfo_manager() and not self._state.large:
            self.grid_forget()
        super().poll()
