"""The folder panel: each map with its verdict, and the problems of them all."""

import os
import time
import tkinter as tk
from functools import partial
from tkinter import ttk

from mapkit.check.findings import Finding
from mapkit.core.words import counted, sentence, visible
from mapkit_editor.model import fixing
from mapkit_editor.model.folder import Folder, MapInfo
from mapkit_editor.model.problems import with_lines_labelled
from mapkit_editor.model.session import Session
from mapkit_editor.ui.commands.files import Files
from mapkit_editor.ui.commands.playing import Playing
from mapkit_editor.ui.compat import Event, photo
from mapkit_editor.ui.theme import Theme, set_text
from mapkit_editor.ui.widgets.controls import Dispatch, Segments, button_bar, small_button
from mapkit_editor.ui.widgets.menu import Menu
from mapkit_editor.ui.widgets.row_list import Row, RowList

_THUMBNAIL = (48, 36)
_SECONDS_BETWEEN_LISTINGS = 0.25
_KEPT_PHOTOS = 200
_UNDELETE_TEXT_WIDTH = 156


class FolderPanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        session: Session,
        dispatch: Dispatch,
        files: Files,
        playing: Playing,
    ) -> None:
        super().__init__(parent)
        assert session.folder
        self.folder: Folder = session.folder
        self.folder.thumbnail_size = theme.px(_THUMBNAIL[0]), theme.px(_THUMBNAIL[1])
        self.page = tk.StringVar(self, "Maps")
        self._theme, self._session, self._dispatch = theme, session, dispatch
        self._map_actions = {
            "Duplicate...": files.duplicate,
            "Rename...": files.rename,
            "Delete": files.delete,
        }
        self._paths: list[str] = []
        self._findings: list[tuple[str, Finding]] = []
        self._photos: dict[MapInfo, tk.PhotoImage] = {}
        self._listed = -1
        self._listed_at = 0.0
        self._followed: object = None
        self.menu = Menu(self, theme)
        actions = {"New": files.new, "Play all": playing.play_folder, "Sheet": files.export_sheet}
        self.buttons = button_bar(self, theme, dispatch, actions)
        self.undelete = small_button(self, "", partial(dispatch, session.undelete))
        self._offered: list[str] = []
        self.maps = RowList(self, theme, 46, _THUMBNAIL[0])
        self.maps.empty_text = "No maps here yet. New makes the first."
        self.maps.on_choose = lambda index: dispatch(partial(session.open, self._paths[index]))
        self.maps.on_menu = self._show_menu
        self.problems = RowList(self, theme, 40)
        self.problems.on_choose = lambda index: dispatch(partial(self._go, *self._findings[index]))
        self._lay_out(theme)

    def _lay_out(self, theme: Theme) -> None:
        pad = theme.px(8)
        self.pack_propagate(False)
        self.summary = ttk.Label(self, style="Heading.TLabel", width=1)
        self.summary.pack(fill="x", padx=pad, pady=(pad, 0))
        self.pages = Segments(self, self.page, {"Maps": "Maps", "Problems": "Problems"}, self._turn)
        self.pages.pack(fill="x", padx=pad, pady=pad * 3 // 4)
        self._turn()

    def refresh(self) -> None:
        folder, now = self.folder, time.monotonic()
        if folder.revision != self._listed and now - self._listed_at > _SECONDS_BETWEEN_LISTINGS:
            self._listed, self._listed_at = folder.revision, now
            self._list()
        current = self._session.current
        path = current and current.document.path and os.path.abspath(current.document.path)
        has_moved = (path, id(self._paths), self.maps.chosen) != self._followed
        if has_moved and not self.menu.winfo_ismapped():  # the menu's map stays highlighted
            self.maps.choose(self._paths.index(path) if path in self._paths else None)
            self._followed = path, id(self._paths), self.maps.chosen
        folder.visible = [self._paths[index] for index in self.maps.visible]
        self._offer_undelete(self._session.deleted[-1:])

    def _offer_undelete(self, paths: list[str]) -> None:
        if paths == self._offered:
            return
        self._offered, pad = paths, self._theme.px(7)
        self.undelete.pack_forget()
        for path in paths:
            text = f"Bring back {visible(os.path.basename(path))}"
            room = self._theme.px(_UNDELETE_TEXT_WIDTH)
            self.undelete.configure(text=self._theme.fitted(text, self._theme.body, room))
            self.undelete.pack(side="bottom", fill="x", padx=pad, pady=(pad, 0), after=self.pages)

    def _list(self) -> None:
        folder = self.folder
        self._paths, self._findings = folder.paths, folder.findings()
        if len(self._photos) > _KEPT_PHOTOS:
            self._photos = {}
        set_text(self.summary, f"{folder.name}{os.sep}   {counted(len(self._paths), 'map')}")
        count = f" ({len(self._findings):,})" if self._findings else ""
        self.pages.buttons["Problems"].configure(text=f"Problems{count}")
        for label in ("Play all", "Sheet"):
            self.buttons[label].state(["!disabled" if self._paths else "disabled"])
        self.problems.empty_text = "No problems." if folder.is_checked else "Checking..."
        self.maps.show(len(self._paths), self._map_row, self.maps.chosen)
        self.problems.show(len(self._findings), self._problem_row, self.problems.chosen)

    def _turn(self) -> None:
        for name, rows in (("Maps", self.maps), ("Problems", self.problems)):
            rows.pack(fill="both", expand=True) if name == self.page.get() else rows.pack_forget()

    def _map_row(self, index: int) -> Row:
        entry = self.folder.entry(self._paths[index])
        if entry.thumbnail and entry not in self._photos:
            self._photos[entry] = photo(self, entry.thumbnail)
        name, (verdict, tone) = self.folder.name_of(entry.path), entry.verdict
        title = name.rpartition(os.sep)[2]
        return Row(title, verdict, tone, "", self._photos.get(entry), f"{name}\n{verdict}")

    def _problem_row(self, index: int) -> Row:
        path, finding = self._findings[index]
        place = self.folder.name_of(path) + (f", line {finding.line}" if finding.line else "")
        message = sentence(finding.message)
        if finding.level and self.folder.entry(path).levels > 1:
            message = sentence(f"level {finding.level}: {finding.message}")
        message = with_lines_labelled(message)
        tip = f"{place}: {finding.rule}\n{message}"
        return Row(place.rpartition(os.sep)[2], message, finding.severity, tip=tip)

    def _go(self, path: str, finding: Finding) -> None:
        self._session.open(path)
        assert self._session.current
        fixing.go_to_finding(self._session.current, finding)

    def _show_menu(self, index: int, event: Event) -> None:
        self.menu.clear()
        for label, action in self._map_actions.items():
            command = partial(self._dispatch, partial(action, self._paths[index]))
            self.menu.add_item(label, command)
        self.menu.tk_popup(event.x_root, event.y_root)
