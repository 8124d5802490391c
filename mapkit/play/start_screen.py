"""The menus before a game: a random level, a saved game, or a file or folder to open."""

import os
from collections.abc import Callable
from functools import partial
from typing import Protocol

from mapkit.core.errors import MapkitError, reason
from mapkit.core.game import Game
from mapkit.core.parts import engine_of
from mapkit.core.words import visible
from mapkit.play import saves
from mapkit.play.menus import Choice, Field, Menu, answers
from mapkit.tasks.find import natural_order
from mapkit.tasks.generate import Recipe, recipe_form, recipe_from_form
from mapkit.tasks.load import Loader

PathDialog = Callable[[bool], str | None]
"""A callback that asks for a file, or for a folder if given True. It returns None on Cancel."""


class Host(Protocol):
    """What the start screen needs of the controller."""

    loader: Loader
    menu: Menu | None
    path_dialog: PathDialog | None

    def begin_random(self, recipe: Recipe) -> None: ...
    def open(self, path: str) -> None: ...
    def resume(self, save: str) -> None: ...
    def quit(self) -> None: ...


class StartScreen:
    def __init__(self, host: Host) -> None:
        self._host = host

    def show(self) -> None:
        host = self._host
        save = saves.newest(host.loader.named_game)
        choices = [
            Choice("New Game", self._show_games),
            Choice("Resume Game", partial(host.resume, save) if save else None),
            Choice("Open a File", partial(self._ask_for_path, False)),
            Choice("Play a Folder", partial(self._ask_for_path, True)),
            Choice("Exit", host.quit),
        ]
        host.menu = Menu("mapkit", choices, host.quit)

    def _show_games(self) -> None:
        games = [self._game_entry(game) for game in self._host.loader.games()]
        self._host.menu = Menu("New Game", [Choice("Back", self.show)], self.show, entries=games)

    def _game_entry(self, game: Game) -> Choice:
        def choose() -> None:
            engine_of(game)
            self._show_options(game) if game.generator else self._ask_for_path(False)

        note = "cannot be played" if not game.engine else "" if game.generator else "from a file"
        return Choice(visible(game.title), choose, visible(game.summary), note)

    def _show_options(self, game: Game) -> None:
        options = self._host.loader.settings(game).options
        fields = [Field.of(option, options.get(option.name)) for option in recipe_form(game)]

        def start() -> None:
            self._host.begin_random(recipe_from_form(game, options, answers(fields)))

        choices = [Choice("Start", start), Choice("Back", self._show_games)]
        self._host.menu = Menu(game.title, choices, self._show_games, fields)

    def _ask_for_path(self, wants_folder: bool) -> None:
        if self._host.path_dialog is None:
            self._browse(os.curdir, wants_folder)
        elif path := self._host.path_dialog(wants_folder):
            self._host.open(path)

    def _browse(self, folder: str, wants_folder: bool) -> None:
        """Browse for a file or a folder with menus, for a front end that has no file dialog."""
        folder, host = os.path.abspath(folder), self._host
        try:
            names = sorted((n for n in os.listdir(folder) if n[0] != "."), key=natural_order)
        except OSError as error:
            raise MapkitError(f"cannot read {visible(folder)}: {reason(error)}") from None
        paths = {visible(name): os.path.join(folder, name) for name in [*names, os.pardir]}
        entries = [
            Choice(f"{name}/", partial(self._browse, path, wants_folder))
            for name, path in paths.items()
            if os.path.isdir(path)
        ]
        if wants_folder:
            entries.insert(0, Choice("Play this folder", partial(host.open, folder)))
        else:
            maps = {name: path for name, path in paths.items() if self._may_be_map(path)}
            entries[:0] = [Choice(name, partial(host.open, path)) for name, path in maps.items()]
        title = "Play a Folder" if wants_folder else "Open a File"
        back = [Choice("Back", self.show)]
        host.menu = Menu(title, back, self.show, lines=[visible(folder)], entries=entries)

    def _may_be_map(self, path: str) -> bool:
        if not os.path.isfile(path):
            return False
        loader = self._host.loader
        shared = tuple(ending for game in loader.games(path) for ending in game.shared_extensions)
        return path.lower().endswith(shared) or loader.game_of(path) is not None
