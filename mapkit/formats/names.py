"""What a file's name says about its format."""

from mapkit.core.game import Game

TILED_EXTENSIONS = (".tmx", ".tmj", ".json")
"""The extensions of a Tiled map that the user names. Folders are not searched for these."""

IMAGE_EXTENSIONS = (".png", ".gif")


def is_tiled(path: str, game: Game | None = None) -> bool:
    """Whether the file is a Tiled map. For a game that embeds its levels, JSON is its own."""
    if game and game.embedded and path.lower().endswith(".json"):
        return False
    return path.lower().endswith(TILED_EXTENSIONS)


def is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_EXTENSIONS)
