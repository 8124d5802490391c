"""What a file's name says about its format."""

TILED_EXTENSIONS = (".tmx", ".tmj", ".json")
"""The extensions of a Tiled map that the user names. Folders are not searched for these."""

IMAGE_EXTENSIONS = (".png", ".gif")


def is_tiled(path: str) -> bool:
    return path.lower().endswith(TILED_EXTENSIONS)


def is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_EXTENSIONS)
