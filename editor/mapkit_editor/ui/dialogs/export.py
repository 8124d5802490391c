"""The export dialog."""

import os
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from tkinter import ttk

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option, Options, parse_size
from mapkit.core.words import listed, sentence
from mapkit.play.menus import Field
from mapkit.render.picture import MAX_TILE_SIZE
from mapkit.tasks.export import Exporter
from mapkit_editor.model.background import in_background
from mapkit_editor.model.exporting import Export, ExportFormat, kinds
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Notice, Workspace
from mapkit_editor.ui.dialogs.file_chooser import ask_for_folder, ask_to_save
from mapkit_editor.ui.dialogs.preview_dialog import PreviewDialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.form import Form


def _whole_or_blank(text: str) -> str:
    if text and not (text.isascii() and text.isdigit()):
        raise ValueError("a whole number, or nothing")
    return text


_OPTIONS = (
    Option(
        "tile-size", "", f"pixels, up to {MAX_TILE_SIZE}; blank suits the map", tidy=_whole_or_blank
    ),
    Option("grid-lines", False, "draw a line between cells"),
    Option("coordinates", False, "number the lines and columns"),
    Option("problems", False, "mark each fault, and shade what cannot be reached"),
    Option("route", False, "draw the shortest route"),
    Option("time-limit", 10.0, "seconds to look for each route", limits=(0.1, 3600)),
    Option("seed", "", "for pieces that are placed at random", tidy=_whole_or_blank),
    Option("view-size", "800x500", "width x height", tidy=lambda t: "{}x{}".format(*parse_size(t))),
)


class ExportDialog(PreviewDialog[None]):
    def __init__(self, theme: Theme, session: Session, space: Workspace, label: str = "") -> None:
        super().__init__(theme, "Export", ("Export...", "Cancel"))
        self._session, self._space = session, space
        self._kinds = {kind.label: kind for kind in kinds(session, space.document)}
        self._fields = {option.name: Field.of(option) for option in _OPTIONS}
        self._writing: tuple[Export, Future[str]] | None = None
        self._cancelled = threading.Event()
        self.kind = tk.StringVar(self, next(k for k in self._kinds if k.startswith(label)))
        self.form: Form | None = None
        choice = ttk.Combobox(self.left, textvariable=self.kind, state="readonly", width=30)
        choice.configure(values=list(self._kinds), height=len(self._kinds))
        choice.pack(fill="x", pady=(0, theme.px(8)))
        self.kind.trace_add("write", lambda *trace: self._rebuild())
        self._rebuild()

    def export(self) -> None:
        self.run(self._write)
        self._cancelled.set()

    def preview_job(self) -> Callable[[], tuple[None, Image.Image]]:
        export, room = self._export(), self.preview.room
        return lambda: (None, export.preview(*room))

    @property
    def _kind(self) -> ExportFormat:
        return self._kinds[self.kind.get()]

    def _rebuild(self) -> None:
        if self.form:
            self.form.destroy()
        fields = [self._fields[name] for name in self._kind.options]
        self.form = Form(self.left, self.theme, fields, self.changed)
        self.form.pack(fill="x")
        self.changed(0)

    def _export(self) -> Export:
        kind = self._kind
        given = Options(_OPTIONS, {name: self._fields[name].text for name in kind.options})
        exporter = Exporter(
            tile_size=given.whole("tile-size") if given["tile-size"] else None,
            grid_lines=given.flag("grid-lines"),
            coordinates=given.flag("coordinates"),
            problems=given.flag("problems"),
            route=given.flag("route") or kind.extension == ".gif",
            time_limit=given.number("time-limit"),
            seed=given.whole("seed") if given["seed"] else None,
            view=parse_size(given.text("view-size")) if "view-size" in kind.options else None,
        )
        return Export(self._session, self._space.document, kind, exporter)

    def _write(self) -> bool:
        """Start writing on a worker. This is called again once that has ended, to report on it."""
        if self._writing is None:
            export = self._export()
            if not (out := self._ask_where(export)):
                return False
            self._writing = export, in_background(lambda: export.write(out, self._cancelled.is_set))
        export, job = self._writing
        if not self.wait_for(job):
            self.default_button.state(["disabled"])
            return False
        self._writing = None
        self._space.message = job.result()
        if export.notices:
            self._space.notice = Notice(sentence(listed(export.notices, limit=2)))
        self._session.files_changed()
        return True

    def _ask_where(self, export: Export) -> str | None:
        folder, extension = self._session.place, export.kind.extension
        if not extension:
            return ask_for_folder(self.theme, folder, "Export to")
        out = ask_to_save(self.theme, folder, export.stem + extension, "Export to")
        if out and os.path.splitext(out)[1].lower() != extension:
            raise MapkitError(f"for this kind of export the name must end in {extension}")
        return out
