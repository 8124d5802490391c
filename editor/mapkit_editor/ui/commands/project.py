"""Commands about a map's place in its project: its name, its sprites, its pictures."""

import os
from collections.abc import Callable
from functools import partial

from mapkit_editor.model import configuring
from mapkit_editor.model.session import Session, free_name
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.dialogs.dialog import ask_name
from mapkit_editor.ui.dialogs.export import ExportDialog
from mapkit_editor.ui.dialogs.sprites import SpriteDialog
from mapkit_editor.ui.theme import Theme


class Project:
    def __init__(self, session: Session, theme: Theme) -> None:
        self._session, self._theme = session, theme

    def duplicate(self, path: str) -> None:
        name = free_name(*os.path.split(path))
        self._ask_name("Duplicate", path, name, partial(self._session.duplicate, path))

    def rename(self, path: str) -> None:
        self._ask_name("Rename", path, os.path.basename(path), partial(self._session.rename, path))

    def export(self, space: Workspace) -> None:
        ExportDialog(self._theme, self._session, space).export()

    def export_sheet(self) -> None:
        if space := self._session.current:
            ExportDialog(self._theme, self._session, space, "Sheet of the folder").export()

    def choose_sprites(self, space: Workspace) -> None:
        if chosen := SpriteDialog(self._theme, space).choose():
            self._session.drop_sprite_flags()
            configuring.keep_sprites(space, chosen)

    def _ask_name(self, verb: str, path: str, name: str, use: Callable[[str], None]) -> None:
        def beside(typed: str) -> None:
            extension = "" if os.path.splitext(typed)[1] else os.path.splitext(path)[1]
            use(os.path.abspath(os.path.join(os.path.dirname(path), typed + extension)))

        ask_name(self._theme, f"{verb} the map", name, verb, beside)
