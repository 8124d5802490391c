"""Compare what a window showed at two times, without knowing its sprites."""

from typing import Any

from mapkit.tester.screen.window import Picture

_TOP_TILES = 4
"""How many rows of tiles are compared: the corridor's, with room for a status bar above it."""


def moved_to(before: Picture | None, after: Picture | None, column: int, columns: int) -> bool:
    """Whether that column of tiles changed near the top, and those beside it hardly did."""
    import numpy as np

    if not (before and after and before[:2] == after[:2]):
        return False
    different = (_rows(before) != _rows(after))[: _TOP_TILES * before.width // columns]
    changed = [int(part.sum()) for part in np.array_split(different, columns, axis=1)]
    return changed[column] > 4 * max(changed[column - 1], changed[column + 1])


def drawn_again(before: Picture, after: Picture | None) -> bool:
    """Whether most of the picture is back. It need not be equal, since games are animated."""
    import numpy as np

    if not (after and before[:2] == after[:2]):
        return False
    old, new = _rows(before), _rows(after)
    colours, counts = np.unique(new, return_counts=True)
    background = colours[counts.argmax()]
    drawn = old != background
    return bool((drawn & (new == background)).sum() <= drawn.sum() / 2)


def _rows(picture: Picture) -> Any:
    import numpy as np

    return np.frombuffer(picture.pixels, np.uint32).reshape(picture.height, picture.width)
