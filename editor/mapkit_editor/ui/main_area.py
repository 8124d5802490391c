"""The area under the toolbar: the folder panel, the tabs, and a map or the start page."""

from functools import partial
from tkinter import ttk

from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.commands.command import Commands
from mapkit_editor.ui.commands.files import Files
from mapkit_editor.ui.commands.playing import Playing
from mapkit_editor.ui.dialogs.dialog import is_dialog_open
from mapkit_editor.ui.map_view import MapView
from mapkit_editor.ui.panels.folder import FolderPanel
from mapkit_editor.ui.panels.output import OutputPanel
from mapkit_editor.ui.panels.start import StartPage
from mapkit_editor.ui.panels.tabs import Tabs
from mapkit_editor.ui.theme import Theme, divider

_ROOMY = 1100


class MainArea(ttk.Frame):
    """Creates and destroys its panels at each `refresh`, to match the session."""

    def __init__(
        self, theme: Theme, session: Session, commands: Commands, files: Files, playing: Playing
    ) -> None:
        super().__init__(theme.root)
        self.page: MapView | StartPage | None = None
        self.folder: FolderPanel | None = None
        self.output: OutputPanel | None = None
        self._theme, self._session, self._commands = theme, session, commands
        self._new_folder_panel = partial(
            FolderPanel, self, theme, session, commands.dispatch, files, playing
        )
        self._views: dict[Workspace, MapView] = {}
        self._edge = divider(self, horizontal=False)
        self._main = ttk.Frame(self)
        self._main.pack(side="right", fill="both", expand=True)
        self.tabs = Tabs(self._main, theme, session, commands.dispatch, files.close)
        self._pages = ttk.Frame(self._main)
        self._pages.pack(fill="both", expand=True)
        self.bind("<Configure>", lambda event: self._size_folder())

    @property
    def view(self) -> MapView | None:
        return self.page if isinstance(self.page, MapView) else None

    def take_focus(self) -> None:
        if self.page and not is_dialog_open(self._theme.root):
            self.page.take_focus()

    def refresh(self) -> None:
        self._follow_folder()
        self._follow_run()
        self._follow_tabs()
        if view := self.view:
            view.canvas.grid_lines = self._session.preferences.grid
        for panel in (self.tabs, self.view, self.folder, self.output):
            if panel:
                panel.refresh()

    def _follow_tabs(self) -> None:
        space, before = self._session.current, self.page
        for gone, view in list(self._views.items()):
            if view.is_outdated or gone not in self._session.spaces:
                self._views.pop(gone).destroy()
        if space:
            if space not in self._views:
                self._views[space] = MapView(
                    self._pages, self._theme, space, self._commands.dispatch
                )
            self.page = self._views[space]
        elif not isinstance(before, StartPage):
            self.page = StartPage(self._pages, self._theme, self._session, self._commands)
        if self.page is before or self.page is None:
            return
        self.tabs.pack(fill="x", before=self._pages) if space else self.tabs.pack_forget()
        self.page.place(x=0, y=0, relwidth=1, relheight=1)
        if isinstance(before, StartPage):
            before.destroy()
        elif before and before.winfo_exists():
            before.place_forget()
        self.take_focus()

    def _follow_folder(self) -> None:
        wanted = self._session.folder if self._session.preferences.folder_panel else None
        if wanted is (self.folder and self.folder.folder):
            return
        if self.folder:
            self.folder.destroy()
            self._edge.pack_forget()
        self.folder = self._new_folder_panel() if wanted else None
        if self.folder:
            self._size_folder()
            self.folder.pack(side="left", fill="y", before=self._main)
            self._edge.pack(side="left", fill="y", before=self._main)

    def _size_folder(self) -> None:
        px = self._theme.px
        if self.folder:
            self.folder.configure(
                width=px(224 if self._theme.root.winfo_width() > px(_ROOMY) else 196)
            )

    def _follow_run(self) -> None:
        if self._session.run is (self.output and self.output.run):
            return
        if self.output:
            self.output.destroy()
            self.output = None
        if self._session.run:
            self.output = OutputPanel(self._main, self._theme, self._session, self._commands)
            self.output.pack(side="bottom", fill="x", before=self._pages)
