"""The maps of a repository, and how each fares under some options."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mapkit.check.checker import check
from mapkit.config.project import Project
from mapkit.core.configuration import Subject
from mapkit.core.errors import MapkitError
from mapkit.core.format import LIKELY, SURE
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.map_file import Settings
from mapkit.core.options import Options, Value
from mapkit.core.parts import format_of
from mapkit.core.rule import Fault
from mapkit.core.text import Text
from mapkit.formats.level_io import read_game_file
from mapkit.init.intent import sounds_broken
from mapkit.init.tree import Tree

_NEVER_MAPS = (
    ".c", ".h", ".o", ".a", ".d", ".py", ".sh", ".md", ".toml", ".yml", ".yaml", ".json", ".pdf",
    ".png", ".xpm", ".xpm42", ".jpg", ".gif", ".log", ".out", ".supp", "makefile",
)  # fmt: skip


@dataclass(eq=False)
class Map:
    path: str
    """From the root, which is the working folder."""
    game: Game
    data: bytes | None
    """None if it is too large or could not be read."""
    inherited: Settings
    misnamed: bool = False
    """Whether a folder search finds it only if a block names its game."""
    given: dict[str, Value] = field(default_factory=dict)
    """The options that the blocks so far give it."""

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    def options(self, more: Mapping[str, object] | None = None) -> Options:
        return self.inherited.options.updated({**self.given, **(more or {})})

    def levels(self) -> list[Level]:
        return [subject for subject in self._subjects() if isinstance(subject, Level)]

    def _subjects(self, more: Mapping[str, object] | None = None) -> tuple[Subject, ...]:
        """None at all, if the file is no text."""
        if self.data is None:
            return ()
        try:
            text, settings = Text.decode(self.data), Settings(self.options(more))
            return read_game_file(text, self.game, settings, self.path, self.path).subjects
        except MapkitError:
            return ()

    def faults(self, more: Mapping[str, object] | None = None) -> list[Fault]:
        ignore = self.inherited.ignore
        return [fault for level in self._subjects(more) for fault in check(level, ignore)]

    def fails(self, more: Mapping[str, object] | None = None) -> bool:
        levels, ignore = self._subjects(more), self.inherited.ignore
        return not levels or any(f.is_error for level in levels for f in check(level, ignore))


def maps_in(tree: Tree, project: Project, earlier: Project) -> list[Map]:
    """Those that a folder search finds, and those that are misnamed on purpose.

    `earlier` is the project that is being replaced, whose own games keep their maps.
    """
    maps, strays = [], []
    for path in tree.files:
        full_path = tree.path(path)
        if project.excludes(full_path):
            continue
        game = project.game(project.matches(full_path)) or earlier.games.for_filename(path)
        named = earlier.game(earlier.matches(full_path))
        if named and not game and not project.games.find(named.name) and could_be_map(path):
            maps.append(new_map(tree, project, path, named, tree.read(path), misnamed=True))
        elif game:
            maps.append(new_map(tree, project, path, game, tree.read(path)))
        elif shared := _by_content(tree, project, path):
            maps.append(shared)
        elif could_be_map(path) and sounds_broken(path):
            strays.append(path)
    return [*maps, *_misnamed(tree, project, strays, maps)]


def maps_by_content(tree: Tree, project: Project) -> list[Map]:
    """Files of any name that are surely a known game's, if most of them are good maps of it."""
    maps = []
    for path in filter(could_be_map, tree.files):
        data = tree.read(path)
        game, likelihood = project.games.likeliest(text_of(data))
        if likelihood >= SURE and not project.excludes(tree.path(path)):
            maps.append(new_map(tree, project, path, game, data, misnamed=True))
    good = [found for found in maps if not sounds_broken(found.path)]
    spoilt = [found for found in good if any(fault.spoils_play for fault in found.faults())]
    return maps if 2 * len(spoilt) < len(good) else []


def could_be_map(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return not name.startswith(".") and not name.endswith(_NEVER_MAPS)


def new_map(
    tree: Tree, project: Project, path: str, game: Game, data: bytes | None, misnamed: bool = False
) -> Map:
    settings = project.settings(game, project.matches(tree.path(path)))
    return Map(path, game, data, settings, misnamed)


def text_of(data: bytes | None) -> str:
    """Empty for a file that is no text."""
    try:
        return Text.decode(data or b"").string
    except MapkitError:
        return ""


def _by_content(tree: Tree, project: Project, path: str) -> Map | None:
    name = posixpath.basename(path).lower()
    if name[0] == "." or not any(name.endswith(game.shared_extensions) for game in project.games):
        return None
    data = tree.read(path)
    game, likelihood = project.games.likeliest(text_of(data))
    if likelihood >= LIKELY and name.endswith(game.shared_extensions):
        return new_map(tree, project, path, game, data)
    return None


def _misnamed(tree: Tree, project: Project, paths: list[str], maps: list[Map]) -> Iterator[Map]:
    games = list(dict.fromkeys(found.game for found in maps))
    for path in paths if games else ():
        data = tree.read(path)
        text = text_of(data)
        for game in games:
            nearly = any(ending in posixpath.basename(path).lower() for ending in game.extensions)
            if data is not None and (nearly or format_of(game).sniff(text, game) >= SURE):
                found = new_map(tree, project, path, game, data, misnamed=True)
                if found.fails():
                    yield found
                break
