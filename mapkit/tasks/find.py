"""Find the maps in folders."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from mapkit.config.project import Project, Projects
from mapkit.core.errors import MapkitError
from mapkit.core.format import LIKELY
from mapkit.core.registry import Registry
from mapkit.core.text import Text
from mapkit.core.words import listed, visible
from mapkit.formats.disk import read_file
from mapkit.formats.locations import CONFIG_NAME
from mapkit.games import BUILT_IN
from mapkit.tasks.load import STDIN


class Found(NamedTuple):
    paths: list[str]
    other_files: int
    complaint: MapkitError | None
    """Set if a folder holds no map."""


def find_maps(
    paths: Iterable[str], force_exclude: bool = False, games: Registry = BUILT_IN
) -> Found:
    """Replace each folder by the maps in and below it, hidden and excluded ones aside.

    What is named is taken even if `exclude` matches it, unless `force_exclude`.
    """
    search = _Search(Projects(games))
    maps: list[str] = []
    empty_folders = []
    for path in paths:
        is_folder = path != STDIN and os.path.isdir(path)
        excluded = (
            (force_exclude or is_folder) and path != STDIN and search.excludes(path, is_folder)
        )
        if excluded and force_exclude:
            continue
        found = list(search.maps_in(path, everything=excluded)) if is_folder else [path]
        maps += found
        empty_folders += [] if found else [path]
    complaint = None
    if empty_folders:
        known = search.project(empty_folders[0]).games
        extensions = listed([ending for game in known for ending in game.extensions], "or", 16)
        folders = listed([visible(folder) for folder in empty_folders])
        complaint = MapkitError(f"no {extensions} files in {folders}")
    return Found(list(dict.fromkeys(maps)), search.other_files, complaint)


def natural_order(path: str) -> list[tuple[str, int, str]]:
    """A sort key that puts `level2` before `level10`."""
    parts = re.findall(r"([^0-9]*)0*([0-9]*)", os.path.splitext(path)[0].casefold())
    return [(text, len(digits), digits) for text, digits in parts]


class _Search:
    def __init__(self, projects: Projects) -> None:
        self.other_files = 0
        self._projects = projects

    def project(self, folder: str) -> Project:
        """A wrong `mapkit.toml` is reported with each map under it, and stops no other."""
        with suppress(MapkitError):
            return self._projects.of(folder)
        return self._projects.none

    def excludes(self, path: str, is_folder: bool) -> bool:
        """Whether its own project or one around that excludes the path."""
        path = os.path.abspath(path)
        folder = os.path.dirname(path)
        while config := (project := self.project(folder)).path:
            if project.excludes(path, is_folder):
                return True
            root = os.path.dirname(config)
            if (folder := os.path.dirname(root)) == root:
                break
        return False

    def maps_in(self, top: str, everything: bool) -> Iterator[str]:
        unlisted: list[OSError] = []
        for folder, folders, names in os.walk(top, onerror=unlisted.append):
            project = self.project(folder)
            filters = bool(project.documents) and not everything
            folders[:] = sorted(
                name
                for name in folders
                if not name.startswith(".")
                and not (filters and project.excludes(os.path.join(folder, name), True))
            )
            own = tuple(ending for game in project.games for ending in game.extensions)
            for name in sorted(names):
                path = os.path.join(folder, name)
                if filters and project.excludes(path):
                    continue
                if not _is_special(path) and (name.lower().endswith(own) or _is_map(path, project)):
                    yield path
                else:
                    self.other_files += 1
        yield from (error.filename for error in unlisted)  # to be reported as unreadable


def _is_map(path: str, project: Project) -> bool:
    """Whether a file with no game's own extension is a map all the same."""
    name = os.path.basename(path).lower()
    if name.startswith(".") or name == CONFIG_NAME:
        return False
    if project.game(project.matches(path)):
        return True
    if not any(name.endswith(game.shared_extensions) for game in project.games):
        return False
    try:
        game, likelihood = project.games.likeliest(Text.decode(read_file(path)).string)
    except MapkitError:
        return False
    return likelihood >= LIKELY and name.endswith(game.shared_extensions)


def _is_special(path: str) -> bool:
    """A pipe or device that merely lies in a folder must not make the run wait for ever."""
    return not os.path.isfile(path) and os.path.exists(path)
