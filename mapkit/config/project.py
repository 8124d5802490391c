"""What the `mapkit.toml` that governs a folder says about each map in it."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from mapkit.config.document import Choices, Document, Unsaved, read_documents
from mapkit.config.own_games import OwnGames
from mapkit.core.game import Game
from mapkit.core.map_file import Settings
from mapkit.core.registry import Registry
from mapkit.formats.disk import file_id, walk
from mapkit.formats.locations import CONFIG_NAME, find_config

Matches = tuple[tuple[int, int], ...]
"""The `[[files]]` blocks that apply to a map: for each, which document and which block of it."""


class Project:
    """A `mapkit.toml` and the files that it extends. With no documents it gives the defaults."""

    def __init__(self, documents: Sequence[Document], games: Registry) -> None:
        self.documents = documents
        self.games = documents[-1].games if documents else games
        self.own_games = documents[-1].own_games if documents else OwnGames(games)
        self._clues = [
            (clue, (number, index))
            for number, document in enumerate(documents)
            for index, block in enumerate(document.blocks)
            for clue in block.patterns.clues
        ]
        self._prefixes: dict[str, list[str | None]] = {}

    @property
    def path(self) -> str | None:
        return self.documents[-1].path if self.documents else None

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        return any(
            relative is not None and document.exclude.match(relative, is_folder)
            for document, relative in zip(self.documents, self._relative(path), strict=True)
        )

    def matches(self, path: str | None) -> Matches:
        if path is None or not self._clues:
            return ()
        paths = self._relative(path)
        whole = "/".join(filter(None, paths))
        likely = dict.fromkeys([block for clue, block in self._clues if clue in whole])
        return tuple(
            (number, index)
            for number, index in likely
            if (relative := paths[number]) is not None
            and self.documents[number].blocks[index].patterns.match(relative)
        )

    def game(self, matches: Matches) -> Game | None:
        """The game that the last matching block names, if any does."""
        game = next((c.game for c in reversed(self._choices(matches)) if c.game), None)
        return game and self.games.named(game.name)

    def expect(self, matches: Matches) -> str:
        return next((c.expect for c in reversed(self._choices(matches)) if c.expect), "valid")

    @cached_property
    def expected_failures(self) -> dict[object, str]:
        """The paths of the files that are expected to fail, by `file_id`."""
        expects = {block.choices.expect for each in self.documents for block in each.blocks}
        if self.path is None or expects <= {None, "valid"}:
            return {}
        root, paths = os.path.dirname(self.path), []
        for folder, folders, names in walk(root):
            if CONFIG_NAME in names and folder != root:  # another project
                folders.clear()
            else:
                paths += [os.path.join(folder, name) for name in names]
        failing = (path for path in paths if self.expect(self.matches(path)) != "valid")
        return {identity: path for path in failing if (identity := file_id(path))}

    def settings(self, game: Game, matches: Matches = ()) -> Settings:
        """Merge each document's top and its table for the game, and then the matching blocks."""
        settings = Settings(game.configure(), expect=self.expect(matches))
        for document in self.documents:
            own = document.tables.get(game.name, Choices({}, {}))
            shared = document.top.shared | own.shared
            shared["ignore"] = {*document.top.shared.get("ignore", ()), *shared.get("ignore", ())}
            settings = _under(settings, own._replace(shared=shared), document)
        for (number, _), choices in zip(matches, self._choices(matches), strict=True):
            settings = _under(settings, choices, self.documents[number])
        declared = self.own_games.sprite_files(game)
        return replace(settings, sprite_files={**declared, **settings.sprite_files})

    def _choices(self, matches: Matches) -> list[Choices]:
        return [self.documents[number].blocks[index].choices for number, index in matches]

    def _relative(self, path: str) -> list[str | None]:
        """The path from each document's folder; None where it lies outside."""
        folder, name = os.path.split(path)
        if folder not in self._prefixes:
            self._prefixes[folder] = [prefix_in(doc.path, folder) for doc in self.documents]
        return [None if prefix is None else prefix + name for prefix in self._prefixes[folder]]


def prefix_in(config: str, folder: str) -> str | None:
    """`folder` as a pattern in `config` would spell it: `maps/bonus/`."""
    root = os.path.join(os.path.dirname(config), "")
    inner = os.path.join(os.path.abspath(folder), "")
    return inner[len(root) :].replace(os.sep, "/") if inner.startswith(root) else None


def _under(settings: Settings, choices: Choices, document: Document) -> Settings:
    """`settings`, overridden by one table's choices."""
    shared, sprites, files = choices.shared, settings.sprites, settings.sprite_files
    if "sprites" in shared:  # the files named so far lay in the other folder
        sprites, files = os.path.join(os.path.dirname(document.path), shared["sprites"]), {}
    own = {name: value for name, value in choices.options.items() if name in settings.options}
    return replace(
        settings,
        options=settings.options.updated(own),
        strict=shared.get("strict", settings.strict),
        ignore=settings.ignore.union(shared.get("ignore", ())),
        sprites=sprites,
        sprite_files={**files, **shared.get("sprite-files", {})},
        black_is_transparent=shared.get("black-is-transparent", settings.black_is_transparent),
    )


class Projects:
    """Finds each folder's project, and reads each `mapkit.toml` once."""

    def __init__(self, games: Registry, unsaved: Unsaved | None = None) -> None:
        self.none = Project([], games)
        self._unsaved = unsaved
        self._by_folder: dict[str, Project] = {}
        self._by_config: dict[str | None, Project] = {None: self.none}

    def of(self, folder: str) -> Project:
        if folder not in self._by_folder:
            parent, name = os.path.split(folder)
            inherits = parent in self._by_folder and name != os.pardir
            if inherits and not os.path.lexists(os.path.join(folder, CONFIG_NAME)):
                return self._by_folder.setdefault(folder, self._by_folder[parent])
            path, games = find_config(folder), self.none.games
            if path is not None and path not in self._by_config:
                self._by_config[path] = Project(read_documents(path, games, self._unsaved), games)
            self._by_folder[folder] = self._by_config[path]
        return self._by_folder[folder]
