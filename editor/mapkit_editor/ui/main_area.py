"""The area under the toolbar: the left column, the tabs, and a map or the start page."""

from functools import partial
from tkinter import ttk

from mapkit_editor.model.movement import keep_movement
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.commands.command import Commands
from mapkit_editor.ui.commands.files import Files
from mapkit_editor.ui.commands.playing import Playing
from mapkit_editor.ui.commands.tiles import set_tile
from mapkit_editor.ui.dialogs.dialog import is_dialog_open
from mapkit_editor.ui.map_view import MapView
from mapkit_editor.ui.panels.folder import FolderPanel
from mapkit_editor.ui.panels.output import OutputPanel
from mapkit_editor.ui.panels.start import StartPage
from mapkit_editor.ui.panels.tabs import Tabs
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.splitter import Pane, Splitter

_ROOMY = 1000


class MainArea(ttk.Frame):
    """Creates and destroys its panels at each `refresh`, to match the session.

    The left column holds the folder panel, above the current tab's palette.
    """

    def __init__(
        self, theme: Theme, session: Session, commands: Commands, files: Files, playing: Playing
    ) -> None:
        super().__init__(theme.root)
        self.page: MapView | StartPage | None = None
        self.folder: FolderPanel | None = None
        self.output: OutputPanel | None = None
        self._theme, self._session, self._commands = theme, session, commands
        self._views: dict[Workspace, MapView] = {}
        column, self._main = ttk.Frame(self), ttk.Frame(self)
        self._main.pack(fill="both", expand=True)
        self._folder_dock, self._palette_dock = ttk.Frame(column), ttk.Frame(column)
        self._folder_dock.pack(fill="both", expand=True)
        self._new_folder_panel = partial(
            FolderPanel, self._folder_dock, theme, session, commands.dispatch, files, playing
        )
        self.tabs = Tabs(self._main, theme, session, commands.dispatch, files.close)
        self._pages, self._output_dock = ttk.Frame(self._main), ttk.Frame(self._main)
        self._pages.pack(fill="both", expand=True)
        split = partial(Splitter, theme, session.preferences)
        self.left_splitter = split(Pane("left", "left", 68, 0.35), column, self._main, self._width)
        self.palette_splitter = split(
            Pane("palette", "bottom", 74, 0.75),
            self._palette_dock,
            self._folder_dock,
            self._palette_height,
        )
        self.output_splitter = split(
            Pane("output", "bottom", 72, 0.6), self._output_dock, self._pages, lambda h: h // 4
        )
        self._is_palette_alone = False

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
        self._lay_out()

    def _lay_out(self) -> None:
        view = self.view
        palette = "" if view is None else "Tiles" if view.space.document.paints_tiles else "Tools"
        folder = "Maps" if self.folder else ""
        self.left_splitter.show(" · ".join(filter(None, [folder, palette])))
        self.output_splitter.show("Output" if self.output else "")
        self.palette_splitter.show(palette if folder else "")
        if self._is_palette_alone != (not folder):
            self._is_palette_alone = not folder
            if not folder:
                self._palette_dock.place(x=0, y=0, relwidth=1, relheight=1)
            elif self._palette_dock.winfo_manager() == "place":
                self._palette_dock.place_forget()

    def _width(self, room: int) -> int:
        px = self._theme.px
        if self.folder:
            return px(216 if room >= px(_ROOMY) else 184)
        return px(180 if room >= px(_ROOMY) else 150)

    def _palette_height(self, room: int) -> int:
        if self.view is None:
            return 0
        palette = self.view.palette  # its list asks for no height of its own
        return min(palette.winfo_reqheight() + palette.list.full_height, room * 45 // 100)

    def _follow_tabs(self) -> None:
        session, before = self._session, self.page
        for gone, view in list(self._views.items()):
            if view.is_outdated or gone not in session.spaces:
                self._views.pop(gone).destroy()
        if space := session.current:
            if space not in self._views:
                self._views[space] = MapView(
                    self._pages,
                    self._palette_dock,
                    self._theme,
                    space,
                    session.preferences,
                    self._commands.dispatch,
                )
                on_settings = partial(set_tile, session, self._theme, space)
                self._views[space].palette.on_settings = on_settings
                if movement := self._views[space].side.movement:
                    movement.keep = partial(keep_movement, session, space)
            self.page = self._views[space]
        elif not isinstance(before, StartPage):
            self.page = StartPage(self._pages, self._theme, session, self._commands)
        if self.page is before or self.page is None:
            return
        if space:
            self.tabs.pack(fill="x", before=self._pages)
            self._views[space].palette.place(x=0, y=0, relwidth=1, relheight=1)
        else:
            self.tabs.pack_forget()
        self.page.place(x=0, y=0, relwidth=1, relheight=1)
        if isinstance(before, StartPage):
            before.destroy()
        elif before and before.winfo_exists():
            before.place_forget()
            before.palette.place_forget()
        self.take_focus()

    def _follow_folder(self) -> None:
        wanted = self._session.folder if self._session.preferences.folder_panel else None
        if wanted is (self.folder and self.folder.folder):
            return
        if self.folder:
            self.folder.destroy()
        self.folder = self._new_folder_panel() if wanted else None
        if self.folder:
            self.folder.pack(fill="both", expand=True)

    def _follow_run(self) -> None:
        if self._session.run is (self.output and self.output.run):
            return
        if self.output:
            self.output.destroy()
            self.output = None
        if self._session.run:
            self.output = OutputPanel(self._output_dock, self._theme, self._session, self._commands)
            self.output.pack(fill="both", expand=True)
            self._session.preferences.panels.fold("output", False)
