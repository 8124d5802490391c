"""The actions on files and on a map's project. Each asks before it would lose work."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mapkit.check.fixer import fix
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.core.words import sentence, visible
from mapkit.formats.names import IMAGE_EXTENSIONS, TILED_EXTENSIONS
from mapkit_editor.model import configuring, recovery, storage
from mapkit_editor.model.clipboard import map_in_text
from mapkit_editor.model.recovery import Restored
from mapkit_editor.model.session import Session, free_name
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.commands.editing import clipboard_text
from mapkit_editor.ui.commands.tiles import offer_to_declare
from mapkit_editor.ui.dialogs.dialog import FormDialog, ask, ask_name
from mapkit_editor.ui.dialogs.export import ExportDialog
from mapkit_editor.ui.dialogs.file_chooser import ask_for_folder, ask_for_map, ask_to_save
from mapkit_editor.ui.dialogs.new_map import NewMapDialog
from mapkit_editor.ui.dialogs.sprites import SpriteDialog
from mapkit_editor.ui.theme import Theme

_MOST_LISTED = 10


class Files:
    def __init__(self, session: Session, theme: Theme, shut: Callable[[], None]) -> None:
        self._session, self._theme, self._shut = session, theme, shut

    def new(self, generated: bool | None = None) -> None:
        """Ask for a new map. In an open folder it is saved at once; elsewhere it is unnamed."""
        session = self._session
        dialog = NewMapDialog(self._theme, session, generated, named=session.folder is not None)

        def create(level: Level) -> None:
            if session.folder:
                session.create(dialog.path, level)
                return
            place = session.place
            document = storage.new_document(level, session.loader().settings(level.game, place))
            document.folder = place
            if dialog.generated.get():  # only a generated map is worth a question on closing
                document.history.mark_unsaved()
            session.add(document)

        dialog.choose(create)

    def new_pasted(self) -> None:
        if space := self._session.current:
            space.try_to(self._open_clipboard)
        else:
            self._open_clipboard()

    def _open_clipboard(self) -> None:
        file = self._session.loader().load(None, map_in_text(clipboard_text(self._theme.root)))
        # The indents and line ends are the chat's, not the map's.
        document = storage.copy_of(file.with_level(fix(file.level).level))
        document.history.mark_unsaved()
        self._session.add(document)

    def open(self) -> None:
        session = self._session
        games = session.loader().games(session.place)
        if path := ask_for_map(self._theme, session.place, games, TILED_EXTENSIONS):
            self.open_path(path)

    def open_path(self, path: str) -> None:
        """Open a file. If it is of no known game, offer to declare one or to choose one."""
        try:
            self._session.open(path)
        except LoadError as error:
            if error.rule != "unknown-game":
                raise
            if not offer_to_declare(self._session, self._theme, path):
                self._open_as(path)

    def open_folder(self) -> None:
        if path := ask_for_folder(self._theme, self._session.place, "Open a folder"):
            self._session.open_folder(path)

    def close(self, space: Workspace) -> None:
        if not space.document.modified or self._may_drop([space]):
            self._session.close(space)

    def quit(self) -> None:
        if not self._session.unsaved or self._may_drop(self._session.unsaved):
            self._session.shut(keep_work=False)
            self._shut()

    def save_all(self) -> bool:
        return all(self._show_and_save(space) for space in self._session.unsaved)

    def save(self, space: Workspace) -> bool:
        document = space.document
        if document.path is None:
            return self.save_as(space)
        cause = ""
        if storage.changed_on_disk(document) and os.path.exists(document.path):
            cause = f"Another program has changed {document.name}. Saving replaces its changes."
        elif document.foreign and not storage.matches_disk(document):
            cause = f"{document.name} did not look like a {document.game.title} map when it was "
            cause += "opened. Saving writes tiles into its text."
        buttons = ("Cancel", "Save as...", "Replace")
        answer = ask(self._theme, "Replace the file?", cause, buttons) if cause else "Replace"
        if answer == "Save as...":
            return self.save_as(space)
        return answer == "Replace" and self._save_to(space, document.path)

    def save_as(self, space: Workspace) -> bool:
        document = space.document
        folder = document.folder if document.path else self._session.place
        if (path := ask_to_save(self._theme, folder, document.name)) is None:
            return False
        if path.lower().endswith((*TILED_EXTENSIONS, *IMAGE_EXTENSIONS)):
            raise MapkitError("Save writes map text; use File > Export for that")
        if self._session.find(path) not in (None, space):
            raise MapkitError(f"{visible(os.path.basename(path))} is open in another tab")
        return self._save_to(space, path)

    def duplicate(self, path: str) -> None:
        name = free_name(*os.path.split(path))
        self._ask_name("Duplicate", path, name, partial(self._session.duplicate, path))

    def rename(self, path: str) -> None:
        self._ask_name("Rename", path, os.path.basename(path), partial(self._session.rename, path))

    def delete(self, path: str) -> None:
        """Only the file can be brought back, so unsaved changes to it get a question."""
        space = self._session.find(path)
        if not (space and space.document.modified) or self._may_drop([space]):
            self._session.delete(path)

    def export(self, space: Workspace) -> None:
        ExportDialog(self._theme, self._session, space).export()

    def export_sheet(self) -> None:
        if space := self._session.current:
            ExportDialog(self._theme, self._session, space, "Sheet of the folder").export()

    def choose_sprites(self, space: Workspace) -> None:
        if chosen := SpriteDialog(self._theme, space).choose():
            self._session.drop_sprite_flags()
            configuring.keep_sprites(space, chosen)

    def offer_recovery(self) -> None:
        restored: dict[recovery.Orphan, Restored] = {}
        failures: dict[recovery.Orphan, str] = {}
        for orphan in recovery.orphans():
            try:
                restored[orphan] = orphan.restore(self._session.loader())
            except MapkitError as error:
                failures[orphan] = sentence(error)
        answer = None
        if restored:
            names = [
                f"{each.document.name}, from {orphan.age}" for orphan, each in restored.items()
            ]
            text = f"mapkit ended with unsaved changes to:\n\n{_bulleted(names)}"
            answer = ask(self._theme, "Restore your work?", text, ("Restore", "Later", "Discard"))
        for orphan, each in restored.items() if answer in ("Restore", "Discard") else ():
            if answer == "Restore":
                self._session.restore(each)
            recovery.remove(orphan.path)
        if failures:
            text, title = _bulleted(list(failures.values())), "Work that cannot be restored"
            if ask(self._theme, title, text, ("Keep it", "Delete it")) == "Delete it":
                for orphan in failures:
                    recovery.remove(orphan.path)

    def _ask_name(self, verb: str, path: str, name: str, use: Callable[[str], None]) -> None:
        def beside(typed: str) -> None:
            extension = "" if os.path.splitext(typed)[1] else os.path.splitext(path)[1]
            use(os.path.abspath(os.path.join(os.path.dirname(path), typed + extension)))

        ask_name(self._theme, f"{verb} {visible(os.path.basename(path))}", name, verb, beside)

    def _open_as(self, path: str) -> None:
        loader = self._session.loader()
        names = tuple(game.name for game in loader.games(path))
        option = Option("game", names[0], "the game to read it as", choices=names)
        title = f"Which game is {visible(os.path.basename(path))}?"
        dialog = FormDialog(self._theme, title, "Open", [option])
        if dialog.run() == "Open":
            self._session.open(path, replace(loader, game=dialog.form.fields[0].text, near=path))

    def _may_drop(self, unsaved: Sequence[Workspace]) -> bool:
        """Ask what to do with unsaved tabs. Returns True once they are saved or given up."""
        names = _bulleted([space.document.name for space in unsaved])
        question = f"There are changes that are not saved in:\n\n{names}"
        answer = ask(self._theme, "Save the changes?", question, ("Save", "Don't save", "Cancel"))
        if answer == "Save":
            return all(map(self._show_and_save, unsaved))
        return answer == "Don't save"

    def _show_and_save(self, space: Workspace) -> bool:
        if space.document.path is None:  # the user must see which map wants a name
            self._session.show(space)
        return self.save(space)

    def _save_to(self, space: Workspace, path: str) -> bool:
        document, name = space.document, visible(os.path.basename(path))
        if not self._is_expected_to_fail(path) and (warning := _warning_on_saving(space, path)):
            answer = ask(self._theme, "Save an invalid map?", warning, ("Save anyway", "Cancel"))
            if answer != "Save anyway":
                return False
        storage.save(document, path)
        self._session.preferences.remember(path)
        self._session.files_changed()
        space.message = f"Saved {name}."
        configuring.offer_to_keep_options(space)
        return True

    def _is_expected_to_fail(self, path: str) -> bool:
        with suppress(MapkitError):
            return self._session.loader().expect(path) != "valid"
        return False


def _warning_on_saving(space: Workspace, path: str) -> str:
    verdict = space.checks.verdict_on_saving(path)
    stale = storage.resized_on_saving(space.document)
    if not verdict.invalid:
        return stale or storage.miscount_on_saving(space.document)
    index, problem = (verdict.errors or verdict.problems)[0]
    where = f"level {index + 1}: " if space.document.level_count > 1 else ""
    name = visible(os.path.basename(path))
    return f"{name} has {verdict.tally}. {sentence(where + problem.fault.message)} {stale}".strip()


def _bulleted(items: Sequence[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[:_MOST_LISTED], f"and {len(items) - _MOST_LISTED} more"]
    return "\n".join(f"-  {item}" for item in items)
