"""Read the move count that so_long prints, and check that it rises once for each move."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from mapkit.tester.cases import Result
from mapkit.tester.observation import record_output
from mapkit.tester.running.run import Run
from mapkit.tester.window_games.player import QUICK, SETTLE_SECONDS, SLOW, Keys

_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")
_CURSOR_MOVE = re.compile(rb"\x1b\[[0-9;]*[AFHJ]|\x1bc")
_FIRST_COUNTS = (1, 0)
"""The counts that the first move may print. Some programs print before they add one."""
_PRINT_SECONDS = 1.5
_IDLE_KEYS = ("k", "7", "Shift_L")
"""Keys that games leave unused. Others may pause, restart or attack."""
_NO_COUNT = "there is no printed count that rises by one a move"


def counts_moves(keys: Keys, run: Run) -> tuple[Result, str]:
    """Check the printed count. Move right, left and right, so that no coordinate passes for it."""
    said, views = [], []
    for key in (keys.right, keys.left, keys.right):
        said.append(_printed_after(run, key, _numbers))
        views.append((run.picture(), (window := run.window()) and window.title()))
    counts = list(map(_numbers, said))
    for first in _FIRST_COUNTS:
        if all(first + n in counts[n] for n in range(3)):
            if all(_is_printed_twice(first + n, said[n], run) for n in range(3)):
                return "wrong-play", "each move printed its count twice"
            return "pass", "the count rose by one a move"
    if any(counts):
        shown = "; ".join(" ".join(map(str, numbers[:4])) or "nothing" for numbers in counts)
        return "wrong-play", f"three moves printed these numbers: {shown}"
    if views[0] != views[2] or not views[0][0]:
        return "not-checked", "no move count is printed, and one in the window cannot be read"
    return "wrong-play", "no move count is printed, and none is drawn in the window"


class MoveCount:
    """Follows the printed count, which the word before it tells from other numbers."""

    def __init__(self, run: Run, keys: Keys, label: str, value: int) -> None:
        self.run, self.keys, self.value = run, keys, value
        self._label = label
        self.said = ""
        """What the last key printed."""

    def after(self, key: str) -> int:
        """Press a key, and return the count, which stays as it was if none is printed."""
        self.said = _printed_after(self.run, key, lambda text: self._read(text) != self.value)
        self.value = self._read(self.said)
        return self.value

    def _read(self, text: str) -> int:
        return dict(_labelled_numbers(text)).get(self._label, self.value)

    @property
    def printed_twice(self) -> bool:
        return _is_printed_twice(self.value, self.said, self.run)


CountScript = Callable[[MoveCount], tuple[Result, str]]


def with_count(script: CountScript, keys: Keys, run: Run) -> tuple[Result, str]:
    """Find the count in four moves that lead back to the start, and then run `script`."""
    moves = [keys.right, keys.left] * 2
    # The first move is left out, as it may say "move" where the others say "moves".
    _, *readings = (dict(_labelled_numbers(_printed_after(run, key, _numbers))) for key in moves)
    for label, last in readings[-1].items():
        rises = [reading.get(label) for reading in readings] == [last - 2, last - 1, last]
        if rises and last - 3 in _FIRST_COUNTS:
            result, detail = script(MoveCount(run, keys, label, last))
            return (result, detail) if run.window() else ("not-checked", "the game ended early")
    return "not-checked", _NO_COUNT


def ignores_walls(count: MoveCount) -> tuple[Result, str]:
    return _ignores(count, [count.keys.up] * 2, "two steps into a wall")


def ignores_other_keys(count: MoveCount) -> tuple[Result, str]:
    return _ignores(count, _IDLE_KEYS, "three keys that are no moves")


def _ignores(count: MoveCount, keys: Sequence[str], what: str) -> tuple[Result, str]:
    before = count.value
    count.run.press(keys, SLOW)
    if (after := count.after(count.keys.right)) > before + 1:
        return "wrong-play", f"after {before}, {what} and one move, it printed {after}"
    if after <= before:
        return "not-checked", _NO_COUNT
    return "pass", f"{what} were not counted"


ROUND = "P0C 000 CE"
"""The rows for `counts_every_move`."""


def counts_every_move(count: MoveCount) -> tuple[Result, str]:
    up, left, down, right = count.keys
    for key, move in (
        (right, "right"),
        (right, "onto a collectible"),
        (down, "down"),
        (left, "left"),
        (up, "up"),
        (right, "to where a collectible was"),
    ):
        before = count.value
        if count.after(key) == before and before + 1 in _numbers(count.said):
            count.value += 1  # This move is told in other words.
        if count.value == before:
            return "wrong-play", f"a move {move} printed no new count"
        if count.value != before + 1:
            return "wrong-play", f"a move {move} took the count from {before} to {count.value}"
        if count.printed_twice:
            return "wrong-play", f"a move {move} printed its count twice"
    return "pass", "each move was counted once"


BESIDE_THE_EXIT = "EP00 1C"
"""The rows for `counts_at_the_exit`."""


def counts_at_the_exit(count: MoveCount) -> tuple[Result, str]:
    """Step at the closed exit, and then walk to the far wall, to learn whether that step moved."""
    before = count.value
    at_exit = count.after(count.keys.left)
    if at_exit > before and count.printed_twice:
        return "wrong-play", "a move onto the closed exit printed its count twice"
    counts = [count.after(count.keys.right) for _ in range(3)]
    rises = [value - before for value in counts]
    if rises == [1, 2, 2]:
        return "pass", "the closed exit stops the player, and that step was not counted"
    if rises == [2, 3, 4]:
        return "pass", "the move onto the closed exit was counted once"
    if rises == [2, 3, 3]:
        return "wrong-play", "the closed exit stops the player, but that step was counted"
    if rises != [1, 2, 3] and rises[0] <= 2:
        return "not-checked", "the count at the closed exit cannot be followed"
    shown = ", ".join(map(str, [at_exit, *counts]))
    return "wrong-play", f"after {before}, a move onto the closed exit and three more gave {shown}"


def _printed_after(run: Run, key: str, is_complete: Callable[[str], object]) -> str:
    output = record_output(run)
    run.press([key], QUICK)
    run.wait(_PRINT_SECONDS, lambda: is_complete("\n".join(output())))
    run.wait(SETTLE_SECONDS)
    return "\n".join(output())


def _numbers(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, _NUMBER.findall(text))))


def _labelled_numbers(text: str) -> Iterator[tuple[str, int]]:
    """Each number with the word before it, or the word after it if it starts its line."""
    for line in text.splitlines():
        between = _NUMBER.split(line)
        for before, number, after in zip(between, _NUMBER.findall(line), between[1:], strict=False):
            yield "".join(before.split()[-1:] or after.split()[:1]), int(number)


def _is_printed_twice(count: int, text: str, run: Run) -> bool:
    """Whether a line with the count stands twice. One that is redrawn in place is seen once."""
    if any(map(_CURSOR_MOVE.search, run.streams)):
        return False
    lines = Counter(line.strip() for line in text.split("\n") if count in _numbers(line))
    return 2 in lines.values()
