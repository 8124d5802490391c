"""Find a project's root folder and the user's data folder."""

import os

CONFIG_NAME = "mapkit.toml"


def find_config(folder: str) -> str | None:
    """The nearest `mapkit.toml`, from `folder` upward."""
    folder = os.path.abspath(folder)
    while not os.path.lexists(path := os.path.join(folder, CONFIG_NAME)):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return None
    return path


def project_root(folder: str, default: str | None = None) -> str:
    """The folder of the nearest `mapkit.toml`, else the repository's, else `default or folder`."""
    if config := find_config(folder):
        return os.path.dirname(config)
    return repository_root(folder) or os.path.abspath(default or folder)


def repository_root(folder: str) -> str | None:
    """The top folder of the git repository that `folder` is in, if any."""
    above = os.path.abspath(folder)
    home = os.path.expanduser("~")  # a repository of dotfiles is no project
    while above != home and os.path.dirname(above) != above:
        if os.path.lexists(os.path.join(above, ".git")):
            return above
        above = os.path.dirname(above)
    return None


def stays_within(path: str, root: str) -> bool:
    """Whether `path` is `root` or lies under it, once the symbolic links in both are resolved."""
    real_path, real_root = (os.path.join(os.path.realpath(each), "") for each in (path, root))
    return real_path.startswith(real_root)


def relative_path(path: str, start: str = os.curdir) -> str:
    """The path from `start`, or the absolute path if it is on another of Windows's drives."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return os.path.abspath(path)


def data_folder(*parts: str) -> str:
    from platformdirs import user_data_dir

    return os.path.join(os.environ.get("MAPKIT_DATA") or user_data_dir("mapkit", False), *parts)
