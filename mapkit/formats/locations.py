"""Find a project's root folder and the user's data folder."""

import os

CONFIG_NAME = "mapkit.toml"


def find_config(folder: str) -> str | None:
    """The nearest `mapkit.toml`, from `folder` upward."""
    folder = os.path.abspath(folder)
    while not os.path.isfile(path := os.path.join(folder, CONFIG_NAME)):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return None
    return path


def project_root(folder: str) -> str:
    """The folder of the nearest `mapkit.toml`, else the repository's, else `folder` itself."""
    if config := find_config(folder):
        return os.path.dirname(config)
    start = above = os.path.abspath(folder)
    home = os.path.expanduser("~")  # a repository of dotfiles is no project
    while above != home and os.path.dirname(above) != above:
        if os.path.lexists(os.path.join(above, ".git")):
            return above
        above = os.path.dirname(above)
    return start


def data_folder(*parts: str) -> str:
    from platformdirs import user_data_dir

    return os.path.join(os.environ.get("MAPKIT_DATA") or user_data_dir("mapkit", False), *parts)
