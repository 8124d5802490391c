"""New, open, save and close, with nothing lost on the way."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from mapkit.check.fixer import fix
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.core.words import sentence, visible
from mapkit.formats.names import IMAGE_EXTENSIONS, TILED_EXTENSIONS
from mapkit.play.menus import Field
from mapkit_editor.model import configuring, recovery, storage
from mapkit_editor.model.clipboard import map_in_text
from mapkit_editor.model.recovery_record import Restored
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.commands.edit_menu import clipboard_text
from mapkit_editor.ui.dialogs.dialog import Dialog, ask
from mapkit_editor.ui.dialogs.file_chooser import ask_for_folder, ask_to_open, ask_to_save
from mapkit_editor.ui.dialogs.new_map import NewMapDialog
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.theme import Theme

_MOST_LISTED = 10


class Files:
    def __init__(self, session: Session, theme: Theme, shut: Callable[[], None]) -> None:
        self._session, self._theme, self._shut = session, theme, shut

    def new(self, generated: bool | None = None) -> None:
        """In an open folder the map is a file at once; elsewhere it has no name yet."""
        session = self._session
        dialog = NewMapDialog(self._theme, session, generated, named=session.folder is not None)

        def create(level: Level) -> None:
            if session.folder:
                session.create(dialog.path, level)
                return
            place = session.place
            document = storage.new_document(level, session.loader().settings(level.game, place))
            document.folder = place
            if dialog.generated.get():  # a blank map is nothing to lose
                document.history.mark_unsaved()
            session.add(document)

        dialog.choose(create)

    def new_pasted(self) -> None:
        file = self._session.loader().load(None, map_in_text(clipboard_text(self._theme.root)))
        # The indents and line ends are the chat's, not the map's.
        document = storage.copy_of(file.with_level(fix(file.level).level))
        document.history.mark_unsaved()
        self._session.add(document)

    def open(self) -> None:
        session = self._session
        games = list(session.loader().games(session.place))
        extensions = [e for game in games for e in (*game.extensions, *game.shared_extensions)]
        if path := ask_to_open(self._theme, session.place, [*extensions, *TILED_EXTENSIONS]):
            try:
                session.open(path)
            except LoadError as error:
                if error.rule != "unknown-game":
                    raise
                self._open_as(path)

    def open_folder(self) -> None:
        if path := ask_for_folder(self._theme, self._session.place, "Open a folder"):
            self._session.open_folder(path)

    def open_example(self, path: str) -> None:
        self._session.add(storage.copy_of(self._session.loader().load(path)))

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

    def _open_as(self, path: str) -> None:
        loader = self._session.loader()
        names = tuple(game.name for game in loader.games(path))
        field = Field.of(Option("game", names[0], "the game to read it as", choices=names))
        dialog = Dialog(
            self._theme, f"Which game is {visible(os.path.basename(path))}?", ("Open", "Cancel")
        )
        Form(dialog.body, self._theme, [field]).pack(fill="x")
        if dialog.run() == "Open":
            self._session.open(path, replace(loader, game=field.text, near=path))

    def _may_drop(self, unsaved: Sequence[Workspace]) -> bool:
        """Ask what to do with unsaved tabs. Returns True once they are saved or given up."""
        names = _bulleted([space.document.name for space in unsaved])
        question = f"There are changes that are not saved in:\n\n{names}"
        answer = ask(self._theme, "Save the changes?", question, ("Save", "Don't save", "Cancel"))
        return (
            all(map(self._show_and_save, unsaved)) if answer == "Save" else answer == "Don't save"
        )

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
    if not verdict.invalid:
        return storage.miscount_on_saving(space.document)
    index, problem = (verdict.errors or verdict.problems)[0]
    where = f"level {index + 1}: " if space.document.level_count > 1 else ""
    name = visible(os.path.basename(path))
    return f"{name} has {verdict.tally}. {sentence(where + problem.fault.message)}"


def _bulleted(items: Sequence[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[:_MOST_LISTED], f"and {len(items) - _MOST_LISTED} more"]
    return "\n".join(f"•  {item}" for item in items)
