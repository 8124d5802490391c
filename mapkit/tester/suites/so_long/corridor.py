"""Walk a corridor key by key, to learn the program's keys and whether each moves one tile."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mapkit.tester.cases import Case, Result, Verdict, join_lines
from mapkit.tester.running.run import Run
from mapkit.tester.screen.pictures import moved_to
from mapkit.tester.suites.so_long.maps import Maps
from mapkit.tester.window_games.player import (
    ARROWS,
    ENDING_SECONDS,
    QUICK,
    SLOW,
    WASD,
    ZQSD,
    Keys,
    Player,
    picture,
    window_closes,
)

_LONGEST = 13
_LOOK_AFTER = 5
_NOT_BY_TILES = "the player does not move one tile for each key"


class CorridorResult(NamedTuple):
    verdict: Verdict
    """The verdict on the walk to the exit."""
    keys: Keys | None
    """The keys that move the player, or None if no key moves the player by one tile."""


def play_case(maps: Maps, name: str, expected: str, rows: str) -> Case:
    """A case of `rows`, padded with walls to the control map's size, which the program accepts."""
    width, height = maps.size
    lines = ["", *rows.split(), *[""] * height][:height]
    text = join_lines(f"1{line}".ljust(width, "1") for line in lines)
    return replace(maps.case(f"play/{name}", text), expected=expected)


@dataclass(frozen=True)
class Corridor:
    player: Player
    maps: Maps

    @property
    def steps(self) -> int:
        return min(_LONGEST, self.maps.size[0]) - 3

    @property
    def _look_after(self) -> int:
        """The steps after which the picture is compared with the first."""
        return min(_LOOK_AFTER, self.steps - 2)

    def case(self, name: str = "corridor", expected: str = "") -> Case:
        expected = expected or f"the keys {'d' * self.steps} win on the last"
        return play_case(self.maps, name, expected, "P" + "0" * (self.steps - 3) + "C0E")

    def find_controls(self) -> CorridorResult:
        for keys in (WASD, ARROWS):
            controls = self._try(keys)
            if controls.verdict.detail != _NOT_BY_TILES:
                break
        return controls

    def _try(self, keys: Keys) -> CorridorResult:
        found: list[Keys] = []

        def walk(run: Run) -> tuple[Result, str]:
            ended_on, by_tiles = self._walk(run, keys.right)
            if by_tiles or ended_on in (self.steps, self.steps - 2):
                found.append(keys)
            if ended_on == self.steps:
                return "pass", "the game ended on the last move"
            if not found:
                return "not-checked", _NOT_BY_TILES
            if ended_on:
                return "wrong-play", f"the game ended on move {ended_on} of {self.steps}"
            return self._still_open(run, keys)

        verdict = self.player.play(walk, self.case())
        if found == [WASD] and not self._goes_left(WASD) and self._goes_left(ZQSD):
            return CorridorResult(verdict, ZQSD)
        return CorridorResult(verdict, keys if found else None)

    def _walk(self, run: Run, key: str) -> tuple[int | None, bool]:
        """The step on which the game ended, and whether the player was seen to move by tiles."""
        before, by_tiles = picture(run), False
        for step in range(1, self.steps + 1):
            run.press([key], QUICK)
            if window_closes(run, ENDING_SECONDS if step == self.steps else SLOW):
                return step, by_tiles
            if step == self._look_after:
                by_tiles = moved_to(before, picture(run), 1 + step, self.maps.size[0])
        return None, by_tiles

    def _still_open(self, run: Run, keys: Keys) -> tuple[Result, str]:
        """Judge a window that is still open at the exit, by trying to walk back.

        A victory screen takes no more moves, but a game that missed the exit does.
        """
        column = 1 + self.steps - self._look_after
        for back in (keys.left, ZQSD.left):
            before = picture(run)
            run.press([back] * self._look_after, SLOW)
            after = picture(run)
            # The player may have been kept off the exit.
            if any(moved_to(before, after, at, self.maps.size[0]) for at in (column, column - 1)):
                return "wrong-play", "the game went on after the player reached the exit"
        why = "the game stops on the exit but keeps its window, and mapkit sees only a window close"
        return "not-checked", why

    def _goes_left(self, keys: Keys) -> bool:
        """Whether `keys.left` moves the player. It gets its own run, as a wrong key may quit."""

        def walk(run: Run) -> tuple[Result, str]:
            before = picture(run)
            for step in range(1, 5):
                run.press([keys.left], QUICK)
                if window_closes(run, ENDING_SECONDS / 2 if step == 4 else SLOW):
                    return "pass" if step > 1 else "not-checked", ""
                if step == 2 and moved_to(before, picture(run), 3, self.maps.size[0]):
                    return "pass", ""
            return "not-checked", ""

        case = play_case(self.maps, "leftward", "", "E0C0P")
        return self.player.play(walk, case).result == "pass"
