"""The File menu's work: new, open, save and export, with nothing lost on the way."""

import os
from dataclasses import replace
from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING

from mapkit.config.storing import store_options
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.words import counted, listed, sentence, visible
from mapkit.files.disk import stamp
from mapkit.files.names import TILED_EXTENSIONS, is_tiled
from mapkit.files.reader import as_saved
from mapkit.games import BUILT_IN
from mapkit.lint.check import check
from mapkit.lint.fix import fix
from mapkit.tasks.export import Exporter
from mapkit.tasks.load import Loader
from mapkit_editor.model import recovery, storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.selection import map_in_text
from mapkit_editor.ui.dialogs.dialog import ask
from mapkit_editor.ui.dialogs.new_map import NewMapDialog

if TYPE_CHECKING:
    from mapkit_editor.ui.window import EditorWindow


class Files:
    def __init__(self, window: "EditorWindow", loader: Loader) -> None:
        self._window = window
        self._theme = window.theme
        self._first_game = loader.named_game
        # --game was about the first file; later ones are whatever they are.
        self.loader = replace(loader, game=None, mixed=True)
        self._noticed: object = None
        """The state of the file on disk that the user has been told about."""

    @property
    def _document(self) -> Document:
        return self._window.space.document

    def new(self, generated: bool = False) -> None:
        if not self.may_drop_work():
            return
        game = (
            self._document.game if self._window.workspace else self._first_game or BUILT_IN.default
        )
        dialog = NewMapDialog(self._theme, self.loader, game, generated)
        if level := dialog.choose():
            # A blank map is nothing to lose; a generated one is.
            make = storage.unsaved_document if dialog.generated.get() else Document
            self._window.show(make(level, self.loader.settings(level.game)))

    def new_from_clipboard(self) -> None:
        file = self.loader.parse(map_in_text(self._window.clipboard()))
        if self.may_drop_work():
            # The indents and line ends are the chat's, not the map's.
            self._window.show(storage.unsaved_document(fix(file.level).level, file.settings))

    def open(self, path: str | None = None) -> None:
        if not self.may_drop_work():
            return
        extensions = [*(game.extension for game in BUILT_IN), *TILED_EXTENSIONS]
        kinds = [("Maps", " ".join(extensions)), ("All files", "*")]
        if path is None:
            root, folder = self._theme.root, self._folder()
            path = filedialog.askopenfilename(parent=root, filetypes=kinds, initialdir=folder) or ""
        if path:
            self._window.show(storage.open_document(self.loader, path))
            if is_tiled(path):
                self._window.space.banner.show(
                    "This is a copy of the Tiled map. Export writes one back."
                )

    def open_example(self, path: str) -> None:
        """As a copy with no name, so that a save cannot change the installed file."""
        if self.may_drop_work():
            file = self.loader.load(path)
            document = Document(file.level, file.settings)
            document.stem = Path(path).stem
            self._window.show(document)

    def close(self) -> None:
        if self.may_drop_work():
            self._window.show(None)

    def may_drop_work(self) -> bool:
        if self._window.workspace is None or not self._document.modified:
            return True
        question = f"{self._document.name} has changes that are not saved."
        answer = ask(self._theme, "Save the changes?", question, ("Save", "Don't save", "Cancel"))
        return self.save() if answer == "Save" else answer == "Don't save"

    def save(self) -> bool:
        document = self._document
        if document.path is None:
            return self.save_as()
        if storage.changed_on_disk(document) and os.path.exists(document.path):
            question = f"Another program has changed {document.name}. Saving replaces its changes."
            if ask(self._theme, "Replace the file?", question, ("Cancel", "Replace")) != "Replace":
                return False
        return self._save_to(document.path)

    def save_as(self) -> bool:
        path = self._ask_path("Save as", self._document.game.extension, self._document.game.title)
        if is_tiled(path):
            raise MapkitError("Save writes map text; use File > Export to Tiled for that")
        return bool(path) and self._save_to(path)

    def _save_to(self, path: str) -> bool:
        document = self._document
        level = as_saved(replace(document.level(), filename=path))
        if errors := [
            problem for problem in check(level, document.settings.ignore) if problem.is_error
        ]:
            question = f"It has {counted(len(errors), 'error')}. {sentence(errors[0].message)}"
            if (
                ask(self._theme, "Save an invalid map?", question, ("Save anyway", "Cancel"))
                != "Save anyway"
            ):
                return False
        storage.save(document, path)
        self._window.preferences.remember(path)
        self._window.space.status.flash(f"Saved {visible(path)}")
        self._offer_to_keep_options()
        return True

    def _offer_to_keep_options(self) -> None:
        """Without its options, a level that is valid here may be invalid when it is next read."""
        document = self._document
        try:
            stored = Loader().settings(document.game, document.path).options
        except MapkitError:
            return  # the map is saved, and a wrong mapkit.toml is reported when it is opened
        differing = [
            option.name
            for option in document.game.options
            if option.scope != "generate" and stored[option.name] != document.options[option.name]
        ]
        if differing:
            self._window.space.banner.show(
                f"The map is saved, but its file cannot hold the options ({listed(differing)}).",
                {
                    "Keep in mapkit.toml": self._window.guarded(self.keep_options),
                    "No": lambda: None,
                },
            )

    def export(self, extension: str, kind: str) -> None:
        if path := self._ask_path(f"Export to {kind}", extension, kind):
            space, document = self._window.space, self._document
            exporter = Exporter(grid_lines=space.grid_lines, force=True)  # the dialog has asked
            loaded = MapFile(document.path, (document.level(),), document.settings)
            exporter.export(
                loaded, path, space.inspector.route if space.inspector.overlays.route else None
            )
            space.status.flash(f"Exported {visible(path)}")

    def choose_sprites(self) -> None:
        folder = filedialog.askdirectory(
            parent=self._theme.root, mustexist=True, initialdir=self._folder()
        )
        if folder:
            self.use_sprites(folder)

    def use_sprites(self, folder: str | None) -> None:
        self._document.settings = replace(self._document.settings, sprites=folder, sprite_files={})
        self._window.space.load_sprites()

    def keep_options(self) -> None:
        document = self._document
        if document.path or self.save_as():
            assert document.path
            path = store_options(
                document.path, document.game, document.options, self.loader.built_in
            )
            self.loader = replace(self.loader)
            self._window.space.banner.place_forget()
            self._window.space.status.flash(f"Saved the options in {visible(path)}")

    def watch_disk(self) -> None:
        document = self._document
        if not (document.path and storage.changed_on_disk(document)):
            return
        if (now := (document, stamp(document.path))) == self._noticed:
            return
        self._noticed, banner = now, self._window.space.banner
        if now[1] is None:
            document.history.mark_unsaved()
            banner.show(f"{document.name} is gone from the disk. Saving writes it again.")
        elif storage.matches_disk(document):
            document.disk_stamp = now[1]
            document.history.mark_saved()
        else:
            reload, keep = self._window.guarded(self.reload), document.history.mark_unsaved
            text = f"Another program has changed {document.name}."
            banner.show(text, {"Reload": reload, "Keep mine": keep})

    def reload(self) -> None:
        """As a step that can be undone, so that it costs no work."""
        document = self._document
        assert document.path
        loader = replace(self.loader, game=document.game.name, options=document.options.changed())
        fresh = storage.open_document(loader, document.path)
        document.adopt(fresh.level())
        document.disk_stamp = fresh.disk_stamp
        document.history.mark_saved()

    def offer_recovery(self) -> None:
        for orphan in recovery.orphans():
            try:
                document = orphan.restore(self.loader)
            except MapkitError as error:
                if (
                    ask(self._theme, "Unsaved work", sentence(error), ("Keep", "Delete it"))
                    == "Delete it"
                ):
                    recovery.remove(orphan.path)
                continue
            question = f"mapkit ended with unsaved changes to {document.name}, from {orphan.age}."
            answer = ask(
                self._theme, "Restore your work?", question, ("Restore", "Later", "Discard")
            )
            if answer == "Restore":
                self._window.show(document)
                self._window.recovery.write(document)
            if answer in ("Restore", "Discard"):
                recovery.remove(orphan.path)
            if answer == "Restore":
                return

    def _folder(self) -> str:
        path = self._document.path if self._window.workspace else None
        return os.path.dirname(os.path.abspath(path)) if path else os.getcwd()

    def _ask_path(self, title: str, extension: str, kind: str) -> str:
        return (
            filedialog.asksaveasfilename(
                parent=self._theme.root,
                title=title,
                initialdir=self._folder(),
                initialfile=os.path.splitext(self._document.name)[0] + extension,
                defaultextension=extension,
                filetypes=[(kind, extension), ("All files", "*")],
            )
            or ""
        )
