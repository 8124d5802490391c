"""The tabs and the folder that one window has open."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mapkit.core.errors import MapkitError, reason
from mapkit.core.level import Level
from mapkit.core.words import sentence, visible
from mapkit.formats.disk import (
    is_other_spelling,
    make_folder,
    read_file,
    retry_while_in_use,
    write_file,
)
from mapkit.formats.level_io import level_bytes
from mapkit.formats.names import is_tiled
from mapkit.tasks.load import Loader
from mapkit.tasks.undo import delete_file, undo
from mapkit_editor.model import configuring, storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.folder import Folder
from mapkit_editor.model.last_session import LastSession, Tab
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.program import ProgramRun
from mapkit_editor.model.recovery import Restored
from mapkit_editor.model.workspace import Notice, Workspace


class Session:
    def __init__(self, loader: Loader) -> None:
        self.preferences = Preferences.load()
        self.spaces: list[Workspace] = []
        self.current: Workspace | None = None
        self.folder: Folder | None = None
        self.run: ProgramRun | None = None
        self.deleted: list[str] = []
        """The maps that were deleted in this window and can be brought back, the newest last."""
        self.window_size: tuple[int, int] | None = None
        """The size that the window has, or should open with, in logical pixels."""
        self.named_game = loader.named_game
        self._first_loader = loader
        # --game applies only to the files on the command line, not to those opened later.
        self._flags = replace(loader, game=None, mixed=True)

    @property
    def place(self) -> str:
        """The folder in which dialogs start and new maps are made."""
        own = self.current.document.folder if self.current else os.getcwd()
        if self.folder and not (self.current and Path(own).is_relative_to(self.folder.path)):
            return self.folder.path
        return own

    @property
    def unsaved(self) -> list[Workspace]:
        return [space for space in self.spaces if space.document.modified]

    @property
    def title(self) -> str:
        parts = [self.folder.name, "mapkit"] if self.folder else ["mapkit"]
        if document := self.current and self.current.document:
            on_disk = document.disk_stamp is not None and not document.modified
            parts.insert(0, f"{document.name}{'' if on_disk else ' (not saved)'}")
        return " - ".join(parts)

    def drop_sprite_flags(self) -> None:
        """Forget `--sprites`, which would override the sprites chosen in the editor."""
        self._flags = replace(self._flags, sprites=None, sprite_files={})

    def loader(self) -> Loader:
        """Make a fresh loader, which reads each `mapkit.toml` as it is now."""
        return replace(self._flags)

    def start_with(self, paths: Sequence[str], level: int | None = None) -> list[MapkitError]:
        """Open what the command line names. One bad file does not stop the others."""
        folders = [path for path in paths if os.path.isdir(path)]
        if len(folders) > 1:
            raise MapkitError("the editor shows one folder at a time: name the one above them")
        failures = []
        for path in (path for path in paths if path not in folders):
            try:
                space = self.find(path) or self._add_file(
                    storage.open_or_create(self._first_loader, path), path
                )
                space.document.turn_to(space.document.file().at(level or 1).index)
            except MapkitError as error:
                if len(paths) == 1 and not isinstance(error, storage.UndeclaredGameError):
                    raise
                failures.append(error)
        can_be_declared = any(isinstance(each, storage.UndeclaredGameError) for each in failures)
        if failures and not (self.spaces or folders or can_be_declared):
            raise failures[0]
        self.show(next(iter(self.spaces), None))
        for folder in folders:
            self.open_folder(folder, self._first_loader)
        return failures

    def find(self, path: str) -> Workspace | None:
        real = os.path.realpath(path)
        named = ((space, space.document.path) for space in self.spaces)
        return next((space for space, own in named if own and os.path.realpath(own) == real), None)

    def open(self, path: str, loader: Loader | None = None) -> None:
        """Open a file or a folder. A file that is already open is shown in its tab."""
        if os.path.isdir(path):
            self.open_folder(path)
        elif space := self.find(path):
            self.show(space)
        else:
            in_folder = self.folder and path in self.folder.paths
            usual = self.folder.loader if self.folder and in_folder else self._flags
            self._add_file(storage.open_document(loader or usual, path), path)

    def open_copy(self, path: str) -> None:
        self.add(storage.copy_of(self.loader().load(path)))

    def open_folder(self, path: str, loader: Loader | None = None) -> None:
        """Show the folder as it was left. If that leaves no map open, open its first one."""
        self.close_folder()
        self.preferences.folder_panel = True
        self.folder = Folder(path, loader or self.loader())
        if last := LastSession.load(self.folder.path):
            self._resume(last)
        for first in [] if self.spaces else self.folder.paths[:1]:
            with suppress(MapkitError):  # the panel says what is wrong with it
                self.open(first)
        self.preferences.remember(path)

    def close_folder(self) -> None:
        if self.folder:
            self._as_left().store(self.folder.path)
            self.folder.close()
        self.folder = None

    def add(self, document: Document) -> Workspace:
        self.spaces.append(space := Workspace(document))
        self.show(space)
        return space

    def restore(self, restored: Restored) -> None:
        """Open recovered work in a tab. It replaces an unmodified tab of the same file."""
        document = restored.document
        if twin := self.find(document.path) if document.path else None:
            if twin.document.modified:
                document.stem, document.path = Path(document.name).stem, None
                document.disk_stamp = None
            else:
                self.close(twin)
        space = self.add(document)
        space.recovery.write()
        if restored.warning:
            space.notice = Notice(sentence(restored.warning))

    def show(self, space: Workspace | None) -> None:
        if self.current and self.current is not space:
            self.current.gesture.finish()
            self.current.checks.pause()
        self.current = space

    def cycle(self, step: int) -> None:
        if self.current:
            self.show(self.spaces[(self.spaces.index(self.current) + step) % len(self.spaces)])

    def close(self, space: Workspace) -> None:
        """Close a tab without asking, even if it has unsaved changes."""
        index = self.spaces.index(space)
        self.spaces.remove(space)
        if space is self.current:
            self.show(self.spaces[min(index, len(self.spaces) - 1)] if self.spaces else None)
        space.close()

    def shut(self, keep_work: bool) -> None:
        """Close everything. With `keep_work`, unsaved tabs leave their recovery copies on disk."""
        if keep_work:
            self.copy_unsaved()
        self.close_folder()
        for space in self.spaces:
            if keep_work and space.document.modified:
                space.recovery.release()
            space.close()
        self.end_run()

    def end_run(self) -> None:
        if self.run:
            self.run.stop()
        self.run = None

    def copy_unsaved(self) -> None:
        for space in self.unsaved:
            with suppress(MapkitError):
                space.recovery.write()

    def create(self, path: str, level: Level) -> None:
        self._write_new(path, level_bytes(replace(level, filename=path)))
        self.open(path, replace(self._flags, game=level.game.name, near=path))
        assert self.current
        document, options = self.current.document, configuring.map_options(level.game)
        lasting = {option.name: level.options[option.name] for option in options}
        document.set_options(document.options.updated(lasting))
        configuring.offer_to_keep_options(self.current)

    def duplicate(self, path: str, new_path: str) -> None:
        """Copy a map to a new file and open that. An open map is copied with its unsaved edits."""
        space = self.find(path)
        self._write_new(new_path, storage.contents(space.document) if space else read_file(path))
        self.open(new_path)

    def rename(self, path: str, new_path: str) -> None:
        if not is_other_spelling(path, new_path):
            self._refuse_taken(new_path)
        space = self.find(path)
        make_folder(os.path.dirname(new_path))
        try:
            retry_while_in_use(os.rename, path, new_path)
        except OSError as error:
            raise MapkitError(f"cannot rename {visible(path)}: {reason(error)}") from None
        if space:
            storage.moved_to(space.document, new_path)
        self.files_changed()

    def delete(self, path: str) -> None:
        """Delete a map's file and close its tab, even if that has unsaved changes."""
        space = self.find(path)
        delete_file(path)
        self.deleted.append(path)
        if space:
            self.close(space)
        if self.current:
            self.current.message = f"Deleted {visible(os.path.basename(path))}."
        self.files_changed()

    def undelete(self) -> None:
        """Bring back the map that was deleted last, and open it."""
        path = self.deleted[-1]
        self._refuse_taken(path)
        if errors := undo([path]).errors:
            raise errors[0]
        self.deleted.pop()
        self.files_changed()
        self.open(path)

    def follow_table(self, space: Workspace, game_name: str) -> None:
        """Apply the changed table of that game to a map, and to the open maps that share it."""
        loader, before = self.loader(), space.document.game.name

        def shares_table(other: Document) -> bool:
            game = loader.game_of(other.path) if other.path and other.game.name == before else None
            return game is not None and game.name == game_name

        for other in self.spaces:
            if other is space or shares_table(other.document):
                storage.follow_settings(other.document, loader, game_name)
                other.gesture.reload_tools()
        self.files_changed()

    def files_changed(self) -> None:
        if self.folder:
            self.folder.rescan()

    def _as_left(self) -> LastSession:
        tabs = {space: Tab.of(space) for space in self.spaces if space.document.disk_stamp}
        current = tabs[self.current].path if self.current in tabs else ""
        panels, folder_panel = self.preferences.panels, self.preferences.folder_panel
        return LastSession([*tabs.values()], current, panels, folder_panel, self.window_size)

    def _resume(self, last: LastSession) -> None:
        """Reopen the tabs whose files can still be read. A map that is already shown stays so."""
        assert self.folder
        shown, listed = self.current, set(self.folder.paths)
        for tab in last.tabs:
            with suppress(MapkitError):
                loader = self.folder.loader
                if tab.path not in listed:
                    loader = replace(self._flags, game=tab.game, near=tab.path)
                if not self.find(tab.path):
                    tab.apply_to(self.add(storage.open_document(loader, tab.path)))
        self.show(shown or self.find(last.current) or self.current)
        self.preferences.panels, self.preferences.folder_panel = last.panels, last.folder_panel
        self.window_size = self.window_size or last.window

    def _add_file(self, document: Document, path: str) -> Workspace:
        # A configuration opens the map that it names, which may have a tab already.
        if twin := document.path and self.find(document.path):
            self.show(twin)
            return twin
        space = self.add(document)
        if is_tiled(path, document.game):
            space.notice = Notice("This is a copy of the Tiled map. Export writes one back.")
        elif document.disk_stamp:
            self.preferences.remember(path)
        return space

    def _refuse_taken(self, path: str) -> None:
        if os.path.lexists(path) or self.find(path):
            raise MapkitError(f"{visible(os.path.basename(path))} already exists")

    def _write_new(self, path: str, data: bytes) -> None:
        self._refuse_taken(path)
        make_folder(os.path.dirname(path))
        write_file(path, data, replace=False)
        self.files_changed()


def free_name(folder: str, name: str) -> str:
    """The next name of a series that no file has: `level3.ber` after `level2.ber`."""
    stem, extension = os.path.splitext(name)
    base = stem.rstrip("0123456789")
    digits = stem[len(base) :]
    number = int(digits or 1)
    while os.path.lexists(os.path.join(folder, name)):
        number += 1
        name = f"{base}{number:0{len(digits) or 1}}{extension}"
    return name
