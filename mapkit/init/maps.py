"""Find the maps of a repository, and check them under options that are being tried."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from mapkit.check.checker import check
from mapkit.config.project import Project
from mapkit.core.configuration import Subject
from mapkit.core.errors import MapkitError
from mapkit.core.format import SURE
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.map_file import Settings
from mapkit.core.options import Value
from mapkit.core.parts import format_of
from mapkit.core.rule import Fault
from mapkit.core.text import Text
from mapkit.formats.level_io import read_game_file
from mapkit.formats.source_tokens import LANGUAGES
from mapkit.init.intent import sounds_broken
from mapkit.init.tree import Tree, text_of
from mapkit.tasks.find import game_of_other_file

_NEVER_MAPS = (
    *LANGUAGES, ".ts", ".jsx", ".tsx", ".mjs", ".go", ".rs", ".rb", ".php", ".kt", ".kts", ".swift",
    ".scala", ".sbt", ".gradle", ".hs", ".gd", ".dart", ".asm", ".s", ".m", ".cxx", ".sh", ".bat",
    ".html", ".css", ".xml", ".svg", ".md", ".rst", ".toml", ".yml", ".yaml", ".lock", ".o", ".a",
    ".d", ".pdf", ".png", ".xpm", ".xpm42", ".jpg", ".gif", ".log", ".out", ".supp", "makefile",
    ".jpeg", ".bmp", ".ppm", ".wav", ".ogg", ".mp3", ".mp4", ".mov", ".ttf", ".zip", ".jar", ".exe",
    ".dll", ".class",
)  # fmt: skip


@dataclass(eq=False)
class Map:
    path: str
    game: Game
    data: bytes | None
    """None if it is too large or could not be read."""
    inherited: Settings
    misnamed: bool = False
    """Whether a folder search finds it only if a block names its game."""
    given: dict[str, Value] = field(default_factory=dict)
    """The options that `init` has chosen for the map so far."""

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    def levels(self) -> list[Level]:
        return [subject for subject in self._subjects() if isinstance(subject, Level)]

    def _subjects(self, more: Mapping[str, object] | None = None) -> tuple[Subject, ...]:
        """The file's levels or its configuration; nothing if it cannot be read as text."""
        if self.data is None:
            return ()
        try:
            options = self.inherited.options.updated({**self.given, **(more or {})})
            text, settings = Text.decode(self.data), Settings(options)
            return read_game_file(text, self.game, settings, self.path, self.path).subjects
        except MapkitError:
            return ()

    def faults(self, more: Mapping[str, object] | None = None) -> list[Fault]:
        ignore = self.inherited.ignore
        return [fault for level in self._subjects(more) for fault in check(level, ignore)]

    def fails(self, more: Mapping[str, object] | None = None) -> bool:
        levels, ignore = self._subjects(more), self.inherited.ignore
        return not levels or any(f.is_error for level in levels for f in check(level, ignore))


def maps_in(tree: Tree, project: Project) -> list[Map]:
    """The maps that a folder search finds, and those that are misnamed on purpose."""
    maps, strays = [], []
    for path in tree.files:
        if game := project.games.for_filename(path):
            game = project.game(project.matches(path)) or game
        if game := game or game_of_other_file(path, project, tree.read):
            maps.append(new_map(project, path, game, tree.read(path)))
        elif could_be_map(path) and sounds_broken(path):
            strays.append(path)
    return [*maps, *_misnamed(tree, project, strays, maps)]


def maps_by_content(tree: Tree, project: Project) -> list[Map]:
    """Files of any name that are surely a known game's, if most of them are good maps of it."""
    maps = []
    for path in filter(could_be_map, tree.files):
        data = tree.read(path)
        game, likelihood = project.games.likeliest(text_of(data))
        if likelihood >= SURE:
            maps.append(new_map(project, path, game, data, misnamed=True))
    good = good_maps(maps)
    spoilt = [found for found in good if any(fault.spoils_play for fault in found.faults())]
    return maps if 2 * len(spoilt) < len(good) else []


def good_maps(maps: Iterable[Map]) -> list[Map]:
    """The maps that are meant to be valid, going by their names."""
    return [found for found in maps if not sounds_broken(found.path)]


def could_be_map(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return not name.startswith(".") and not name.endswith(_NEVER_MAPS)


def new_map(
    project: Project, path: str, game: Game, data: bytes | None, misnamed: bool = False
) -> Map:
    return Map(path, game, data, project.settings(game, project.matches(path)), misnamed)


def _misnamed(tree: Tree, project: Project, paths: list[str], maps: list[Map]) -> Iterator[Map]:
    games = list(dict.fromkeys(found.game for found in maps if found.game.extensions))
    for path in paths if games else ():
        data = tree.read(path)
        text = text_of(data)
        for game in games:
            nearly = any(ending in posixpath.basename(path).lower() for ending in game.extensions)
            if data is not None and (nearly or format_of(game).sniff(text, game) >= SURE):
                found = new_map(project, path, game, data, misnamed=True)
                if found.fails():
                    yield found
                break
