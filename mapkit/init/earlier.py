"""The settings that are there already: in a folder above, and in the file to be replaced."""

import os

import tomlkit

from mapkit.config.project import Project, Projects
from mapkit.core.errors import MapkitError
from mapkit.formats.disk import read_file
from mapkit.formats.locations import CONFIG_NAME, find_config
from mapkit.games import BUILT_IN
from mapkit.init.ci import repository_root
from mapkit.init.draft import Table
from mapkit.init.maps import text_of


def project_around() -> Project:
    """What governs the working folder from above, within its repository."""
    projects = Projects(BUILT_IN)
    config = None if os.path.lexists(".git") else find_config(os.pardir)
    root = os.path.abspath(repository_root(os.curdir))
    if config is None or (root != os.getcwd() and not config.startswith(root + os.sep)):
        return projects.none
    return projects.of(os.pardir)


def project_replaced(around: Project) -> tuple[Project, list[Table]]:
    """A user's own games cannot be guessed again, so their tables are carried over."""
    if not os.path.isfile(CONFIG_NAME):
        return around, []
    try:
        project = Projects(BUILT_IN).of(os.curdir)
    except MapkitError:
        return around, []
    old = tomlkit.parse(text_of(read_file(CONFIG_NAME)))
    if "games" not in old:
        return around, []
    return project, [Table("", verbatim=tomlkit.dumps({"games": old["games"]}).strip())]
