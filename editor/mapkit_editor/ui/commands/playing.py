"""The Play menu's actions: play on top of the editor's window, or run the user's program."""

import os
from collections.abc import Callable
from dataclasses import replace

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.words import listed, sentence, visible
from mapkit.formats.locations import project_root
from mapkit.play.campaign import Campaign
from mapkit.play.controller import Controller
from mapkit.play.playthrough import Playthrough
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import first_state
from mapkit_editor.model import fixing, program
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Notice, Workspace
from mapkit_editor.ui.dialogs.dialog import ask
from mapkit_editor.ui.dialogs.file_chooser import ask_to_open
from mapkit_editor.ui.play.player import OwnSkins, Player
from mapkit_editor.ui.theme import Theme


class Playing:
    def __init__(
        self,
        session: Session,
        theme: Theme,
        save_all: Callable[[], bool],
        on_return: Callable[[], None],
    ) -> None:
        self.player: Player | None = None
        self._session, self._theme = session, theme
        self._save_all, self._on_return = save_all, on_return

    def can_toggle(self) -> bool:
        space = self._session.current
        return bool(self.player or (space and space.document.game.engine))

    def toggle(self) -> None:
        space = self._session.current
        if self.player:
            self.stop()
        elif space and (level := fixing.playable(space)):
            needs_start = level.options.get("start") == ""
            self._start(space, level, space.paint_state.free_cell() if needs_start else None)

    def stop(self) -> None:
        if player := self.player:
            self.player = None
            player.destroy()
            self._on_return()

    def play_from_here(self, space: Workspace) -> None:
        if level := fixing.playable(space):
            tile = space.paint_state.tile_at_cursor()
            if tile is None or (
                space.document.paints_tiles
                and tile != level.tiles.floor
                and tile.roles not in (("floor",), ("ice",), ("ladder",))
            ):
                raise MapkitError("point at a free cell to start on, and press Shift+F5")
            self._start(space, level, at=space.paint_state.cell)

    def watch(self, space: Workspace) -> None:
        if not (level := fixing.playable(space)):
            return
        level, checks = first_state(level).level, space.checks
        if route := checks.route:
            self._start(space, level).demonstrate(route.keys)
        else:
            checks.overlays = checks.overlays._replace(route=True)
            space.message = "There is no route so far. Press F6 again if one shows."

    def has_campaign(self) -> bool:
        space = self._session.current
        return bool(self._session.folder or (space and space.document.level_count > 1))

    def play_campaign(self) -> None:
        """Play the current file's levels if it has several, or else the folder's maps."""
        space = self._session.current
        if space and space.document.level_count > 1:
            loader = self._session.loader()
            self._start_campaign(loader, Campaign.of_file(loader, space.document.file()))
        else:
            self.play_folder()

    def play_folder(self) -> None:
        if (folder := self._session.folder) and self._settle_unsaved():
            loader = replace(folder.loader)
            self._start_campaign(loader, Campaign.open(loader, folder.path))

    def _start_campaign(self, loader: Loader, campaign: Campaign) -> None:
        space = self._session.current
        if space and campaign.passed_over:
            text = (
                f"The campaign leaves out {listed(list(map(str, campaign.passed_over)), limit=2)}"
            )
            space.notice = Notice(sentence(text), revision=space.document.revision)
        controller = Controller(loader, embedded=True)
        controller.begin_campaign(campaign)
        self._show(controller, OwnSkins(controller, lambda notice: None))

    def choose_program(self, space: Workspace) -> str | None:
        folder = space.document.folder
        if path := ask_to_open(self._theme, project_root(folder), (), "Choose your program"):
            program.choose_program(self._session.preferences, folder, path)
            space.message = f"F7 runs {visible(os.path.basename(path))} on this project's maps."
        return path

    def run_program(self, space: Workspace) -> None:
        chosen = program.chosen_program(self._session.preferences, space.document.folder)
        if chosen := chosen or self.choose_program(space):
            self._session.end_run()
            self._session.run = program.ProgramRun(chosen, space.document)

    def _settle_unsaved(self) -> bool:
        if not self._session.unsaved:
            return True
        text = "The campaign plays the files on disk, and some maps have unsaved changes."
        answer = ask(self._theme, "Save first?", text, ("Save all", "Play as saved", "Cancel"))
        return self._save_all() if answer == "Save all" else answer == "Play as saved"

    def _start(self, space: Workspace, level: Level, at: int | None = None) -> Controller:
        controller = Controller(self._session.loader(), embedded=True)
        controller.begin(Playthrough(level, fresh_seed(), space.document.name, at))
        self._show(controller, lambda _: space.skin)
        return controller

    def _show(self, controller: Controller, skin_for: Callable[[Level], Skin]) -> None:
        self.player = Player(self._theme.root, self._theme, controller, skin_for, self.stop)
        self.player.place(x=0, y=0, relwidth=1, relheight=1)
        self.player.take_focus()
