"""Find the maps in folders."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from mapkit.config.project import Project, Projects
from mapkit.core.errors import MapkitError
from mapkit.core.format import LIKELY
from mapkit.core.game import Game
from mapkit.core.registry import Registry
from mapkit.core.text import Text
from mapkit.core.words import listed, visible
from mapkit.formats.disk import read_file, walk
from mapkit.formats.locations import CONFIG_NAME, find_config, relative_path
from mapkit.games import BUILT_IN
from mapkit.tasks.load import STDIN


class FoundMaps(NamedTuple):
    paths: list[str]
    """Includes what could not be searched, such as a broken `mapkit.toml`: loading it says why."""
    other_files: int = 0
    complaint: MapkitError | None = None
    """Set if a folder holds no map."""


def find_maps(
    paths: Iterable[str], force_exclude: bool = False, games: Registry = BUILT_IN
) -> FoundMaps:
    """Replace each folder by the maps in and below it, hidden and excluded ones aside.

    A path that is given is taken even if `exclude` matches it, unless `force_exclude`.
    """
    search = _Search(Projects(games))
    maps: list[str] = []
    empty_folders = []
    for path in paths:
        is_folder = path != STDIN and os.path.isdir(path)
        if force_exclude and path != STDIN and search.excludes(path, is_folder):
            continue
        found = search.maps_in(path) if is_folder else [path]
        if not found and search.excludes(os.path.join(path, "*"), False):  # as by `maps/**`
            if force_exclude:
                continue
            found = search.maps_in(path, everything=True)
        maps += found
        if not found:
            empty_folders.append(path)
    complaint = None
    if empty_folders:
        known = search.project(empty_folders[0]).games
        extensions = listed([ending for game in known for ending in game.extensions], "or", 16)
        folders = listed([visible(folder) for folder in empty_folders])
        message = f"no {extensions} files in {folders}"
        if unmarked := [game.name for game in known if not game.extensions]:
            message += f", and no [[files]] block names any there as {listed(unmarked, 'or')}"
        complaint = MapkitError(message)
    return FoundMaps(list(dict.fromkeys(maps)), search.other_files, complaint)


def natural_order(path: str) -> list[tuple[str, int, str]]:
    """A sort key that puts `level2` before `level10`."""
    parts = re.findall(r"([^0-9]*)0*([0-9]*)", os.path.splitext(path)[0].casefold())
    return [(text, len(digits), digits) for text, digits in parts]


class _Search:
    def __init__(self, projects: Projects) -> None:
        self.other_files = 0
        self._projects = projects

    def project(self, folder: str) -> Project:
        """The folder's project, or the defaults if its `mapkit.toml` is broken."""
        with suppress(MapkitError):
            return self._projects.of(folder)
        return self._projects.none

    def projects_around(self, folder: str) -> list[Project]:
        """The folder's project and those that enclose it, innermost first."""
        projects = []
        while config := find_config(folder):
            projects.append(self.project(root := os.path.dirname(config)))
            if (folder := os.path.dirname(root)) == root:
                break
        return projects

    def excludes(self, path: str, is_folder: bool) -> bool:
        path = os.path.abspath(path)
        projects = self.projects_around(os.path.dirname(path))
        return any(project.excludes(path, is_folder) for project in projects)

    def maps_in(self, top: str, everything: bool = False) -> list[str]:
        """The maps under `top`, then each broken `mapkit.toml` and unreadable folder."""
        everything = everything or self.excludes(top, True)
        enclosing = {top: self.projects_around(top)}
        maps: list[str] = []
        configs = [relative_path(config)] if (config := find_config(top)) else []
        unlisted: list[OSError] = []
        for folder, folders, names in walk(top, unlisted.append):
            project, projects = self.project(folder), enclosing.pop(folder)
            if project.documents and project not in projects:
                projects = [project, *projects]
            if projects and not everything:
                folders[:] = _not_excluded(projects, folder, folders, True)
                names = _not_excluded(projects, folder, names, False)
            enclosing |= {os.path.join(folder, name): projects for name in folders}
            if CONFIG_NAME in names and folder != top:
                configs.append(os.path.join(folder, CONFIG_NAME))
            own = tuple(ending for game in project.games for ending in game.extensions)
            for name in names:
                path = os.path.join(folder, name)
                if not _is_special(path) and (
                    name.lower().endswith(own) or game_of_other_file(path, project)
                ):
                    maps.append(path)
                else:
                    self.other_files += 1
        return [*maps, *self._broken(configs, maps), *(error.filename for error in unlisted)]

    def _broken(self, configs: list[str], maps: list[str]) -> list[str]:
        """The broken `mapkit.toml` files that govern no map, and so would go unreported."""
        broken = [path for path in configs if not self.project(os.path.dirname(path)).documents]
        if broken:
            reported = {find_config(folder) for folder in set(map(os.path.dirname, maps))}
            return [path for path in broken if os.path.abspath(path) not in reported]
        return []


def _not_excluded(
    projects: list[Project], folder: str, names: list[str], are_folders: bool
) -> list[str]:
    paths = ((name, os.path.join(folder, name)) for name in names)
    return [
        name for name, path in paths if not any(p.excludes(path, are_folders) for p in projects)
    ]


def game_of_other_file(
    path: str,
    project: Project,
    read: Callable[[str], bytes | None] = read_file,
    least: float = LIKELY,
) -> Game | None:
    """The game of a file with no game's own extension, by a block or by its content, if any.

    `least` is the lowest score from `sniff` at which the content counts.
    """
    name = os.path.basename(path).lower()
    if name.startswith(".") or name == CONFIG_NAME:
        return None
    if game := project.game(project.matches(path)):
        return game
    if not any(name.endswith(game.shared_extensions) for game in project.games):
        return None
    try:
        game, likelihood = project.games.likeliest(Text.decode(read(path) or b"").string)
    except MapkitError:
        return None
    return game if likelihood >= least and name.endswith(game.shared_extensions) else None


def _is_special(path: str) -> bool:
    """Whether the path is a pipe or device, which a search skips since a read could block."""
    return not os.path.isfile(path) and os.path.exists(path)
