"""Check what a move must cause: a new picture, and a count of moves on the terminal."""

import re

from mapkit.tester.cases import Result
from mapkit.tester.running.run import Run
from mapkit.tester.window_games.player import (
    ENDING_SECONDS,
    QUICK,
    SETTLE_SECONDS,
    SLOW,
    Keys,
    output_mark,
    picture,
    picture_changes,
    printed_since,
)

_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")
_FIRST_COUNTS = (1, 0)
"""The counts that the first move may print. Some programs print before they add one."""
_PRINT_SECONDS = 1.5


def changes_picture(keys: Keys, run: Run) -> tuple[Result, str]:
    if not (before := picture(run)):
        return "not-checked", "no picture can be seen in the window"
    run.press([keys.right], SLOW)
    if picture_changes(run, before, ENDING_SECONDS):
        return "pass", "the picture changed"
    return "wrong-play", "the picture stayed the same after a move"


def counts_moves(keys: Keys, run: Run) -> tuple[Result, str]:
    """Check the printed count. Move right, left and right, so that no coordinate passes for it."""
    counts, views = [], []
    for key in (keys.right, keys.left, keys.right):
        counts.append(_numbers_after(run, key))
        views.append((picture(run), (window := run.window()) and window.title()))
    if any(all(first + n in counts[n] for n in range(3)) for first in _FIRST_COUNTS):
        return "pass", "the count rose by one a move"
    if any(counts):
        said = "; ".join(" ".join(map(str, numbers[:4])) or "nothing" for numbers in counts)
        return "wrong-play", f"three moves printed these numbers: {said}"
    if views[0] != views[2] or not views[0][0]:
        return "not-checked", "no move count is printed, and one in the window cannot be read"
    return "wrong-play", "no move count is printed, and none is drawn in the window"


def ignores_blocked_moves(keys: Keys, run: Run) -> tuple[Result, str]:
    first, second = (_numbers_after(run, key) for key in (keys.right, keys.left))
    count = next((n + 1 for n in _FIRST_COUNTS if n in first and n + 1 in second), None)
    if count is None:
        return "not-checked", "there is no printed count that rises by one a move"
    run.press([keys.up] * 2, SLOW)
    after = _numbers_after(run, keys.right)
    if count + 1 in after and count + 3 not in set(after) - {*first, *second}:
        return "pass", "two steps into a wall were not counted"
    said = " ".join(map(str, after[:4])) or "nothing"
    return "wrong-play", f"after {count}, two steps into a wall and one move, it printed {said}"


def _numbers_after(run: Run, key: str) -> list[int]:
    mark = output_mark(run)

    def numbers() -> list[int]:
        found = _NUMBER.findall("\n".join(printed_since(run, mark)))
        return list(dict.fromkeys(map(int, found)))

    run.press([key], QUICK)
    run.wait(_PRINT_SECONDS, numbers)
    run.wait(SETTLE_SECONDS)
    return numbers()
