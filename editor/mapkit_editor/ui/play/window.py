"""The window of `mapkit play`."""

import os
import tkinter as tk
from collections.abc import Callable
from types import TracebackType

from mapkit.core.level import Level
from mapkit.play.controller import Controller
from mapkit.render.skin import Skin
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.ui.dialogs.file_chooser import ask_for_folder, ask_for_map
from mapkit_editor.ui.play.player import OwnSkins, Player
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.top_level import set_up, shut


class PlayWindow:
    def __init__(
        self,
        root: tk.Tk,
        controller: Controller,
        echo: Callable[[str], None],
        tell: Callable[[str], None],
    ) -> None:
        self.root = root
        self.failure: BaseException | None = None
        self._controller, self._skins = controller, OwnSkins(controller, tell)
        controller.path_dialog = self._ask_for_path
        theme = self._theme = Theme(root, Preferences.load().dark)
        self._icon = set_up(root, theme, (960, 700))
        root.title(controller.title)
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.report_callback_exception = self._fail
        self.player = Player(root, theme, controller, self._skin, self.close, echo)
        self.player.pack(fill="both", expand=True)
        # The board gets the focus only once it shows; a quick first key must not be lost.
        root.bind(
            "<Key>", lambda event: self.player.on_key(event) if event.widget is root else None
        )
        # Without a window manager nothing else would give the window the keyboard.
        root.bind("<Map>", lambda event: self._focus() if event.widget is root else None)

    def close(self) -> None:
        shut(self.root)

    def _focus(self) -> None:
        self.root.focus_force()
        self.player.take_focus()

    def _skin(self, level: Level) -> Skin:
        self.root.title(self._controller.title)
        return self._skins(level)

    def _ask_for_path(self, wants_folder: bool) -> str | None:
        if wants_folder:
            return ask_for_folder(self._theme, os.getcwd())
        return ask_for_map(self._theme, os.getcwd(), self._controller.loader.games())

    def _fail(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        self.failure = error
        self.close()
