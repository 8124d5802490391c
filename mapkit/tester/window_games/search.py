"""Try a program on random maps until one fails, and shrink that one to a small map."""

import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.words import counted
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.plan import Check
from mapkit.tester.window_games.planner import Planner

Rows = list[str]
Cell = tuple[int, int]
"""A row and a column."""

VALID = "valid"

_DRAWS_PER_MAP = 30
_SECONDS_PER_MAP, _SHARE_OF_A_START = 0.015, 0.15
"""A refusal is slow if it takes longer than these seconds plus this share of opening a window."""
_SHRINK_SECONDS = 8


class Draft(NamedTuple):
    """A file's lines. Only the rows are shrunk."""

    rows: Rows
    header: Sequence[str] = ()


class Search(NamedTuple):
    rule: str
    """The one rule that each map breaks, or `VALID`."""
    maps: int
    draw: Callable[[Chance], Draft]
    """Draws a map. One that the validator does not confirm is dropped."""


Write = Callable[[str, Sequence[str]], Case]
"""A callback that makes a case with the validator's verdict, from its name and its lines."""


def search_checks(planner: Planner, write: Write, searches: Iterable[Search]) -> Iterator[Check]:
    """A check for each search. There is none where the game's options leave no such map."""
    for search in searches:
        searcher = Searcher(search, write, planner.request.seed)
        for _, first in islice(searcher.maps(), 1):
            yield Check(first, partial(_run, planner, searcher))


class Searcher(NamedTuple):
    search: Search
    write: Write
    seed: int

    def maps(self) -> Iterator[tuple[Draft, Case]]:
        """The different maps that the validator confirms, always the same for one seed."""
        search, seen = self.search, set()
        chance = Chance(Chance(self.seed).below(1 << 64) ^ zlib.crc32(search.rule.encode()))
        for _ in range(_DRAWS_PER_MAP * search.maps):
            draft = search.draw(chance)
            if (case := self._confirmed(draft)) and case.data not in seen:
                seen.add(case.data)
                yield draft, case
                if len(seen) == search.maps:
                    return

    def smaller(self, draft: Draft) -> Iterator[tuple[Draft, Case]]:
        """The confirmed maps that lack some adjacent rows or columns, the smallest first."""
        rows = draft.rows
        cuts = {(*rows[:start], *rows[end:]) for start, end in _spans(len(rows))}
        for start, end in _spans(max(map(len, rows))):
            cuts.add(tuple(row[:start] + row[end:] for row in rows))
        for cut in sorted(cuts, key=lambda cut: (len("\n".join(cut)), cut)):
            smaller = draft._replace(rows=list(cut))
            if case := self._confirmed(smaller):
                yield smaller, case

    def _confirmed(self, draft: Draft) -> Case | None:
        rule = self.search.rule
        if not any(map(str.strip, draft.rows)):
            return None
        case = self.write(f"{rule}/random", [*draft.header, *draft.rows])
        return (
            case if (case.expect == "accept" if rule == VALID else case.rules == {rule}) else None
        )


def _spans(length: int) -> Iterator[tuple[int, int]]:
    return ((start, end) for start in range(length) for end in range(start + 1, length + 1))


def _run(planner: Planner, searcher: Searcher, _first: Case) -> Verdict:
    # A plain run tries half of the maps, and fewer still on a program that is slow to refuse.
    request, search = planner.request, searcher.search
    hurried = not (request.only or request.play or request.leaks)
    seconds = _SECONDS_PER_MAP + _SHARE_OF_A_START * planner.control.seen.seconds
    busy = max(1.0, os.getloadavg()[0] / (os.cpu_count() or 1))
    deadline, least = time.monotonic() + search.maps * seconds * busy, max(3, search.maps // 4)
    verdicts = []
    for draft, case in islice(searcher.maps(), search.maps // 2 if hurried else None):
        verdict = planner.run(case)
        # A message in the wrong form is no reason to stop looking for a wrong verdict.
        if verdict.failed and verdict.result not in ("bad-message", "leak"):
            return _shrunk(planner, searcher, draft, verdict)
        verdicts.append(verdict)
        if hurried and len(verdicts) >= least and time.monotonic() > deadline:
            break
    for verdict in verdicts:
        if verdict.result != "pass":
            return verdict
    detail = f"{verdicts[0].detail}, for each of {counted(len(verdicts), 'random map')}"
    return verdicts[0]._replace(detail=detail)


def _shrunk(planner: Planner, searcher: Searcher, draft: Draft, failure: Verdict) -> Verdict:
    """The failure on the smallest map that is found, in limited time, to fail in the same way."""
    deadline, smallest = time.monotonic() + _SHRINK_SECONDS, None
    candidates = searcher.smaller(draft)
    while time.monotonic() < deadline and (candidate := next(candidates, None)):
        if failure.result == "accepted-invalid":
            # Watching a window for a late refusal is slow, so only the last map gets that.
            fails = planner.run(replace(candidate[1], expect="accept")).result == "pass"
        else:
            fails = planner.run(candidate[1]).result == failure.result
        if fails:
            candidates, smallest = searcher.smaller(candidate[0]), candidate[1]
    confirmed = planner.run(smallest) if smallest else failure
    return confirmed if confirmed.result == failure.result else failure


def put(rows: Rows, cell: Cell, symbol: str) -> Rows:
    """The rows with `symbol` at a row and column. A row that is too short is padded."""
    row, column = cell
    text = rows[row].ljust(column)
    return [*rows[:row], text[:column] + symbol + text[column + 1 :], *rows[row + 1 :]]


def cells_of(rows: Rows, symbols: str) -> list[Cell]:
    return [(y, x) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in symbols]


def index_near_ends(chance: Chance, first: int, last: int) -> int:
    """A number from `first` to `last`. The ends are favoured, since loops go wrong there."""
    return chance.pick((first, last, chance.between(first, last), chance.between(first, last)))


def turned(rows: Rows, chance: Chance) -> Rows:
    """The map in one of its eight orientations."""
    width = max(map(len, rows))
    rows = [row.ljust(width) for row in rows]
    if chance.happens(0.5):
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    if chance.happens(0.5):
        rows = [row[::-1] for row in rows]
    return [row.rstrip() for row in (rows[::-1] if chance.happens(0.5) else rows)]


def with_blank_line(rows: Rows, chance: Chance) -> Rows:
    index = index_near_ends(chance, 1, len(rows) - 1)
    return [*rows[:index], *[""] * chance.pick((1, 1, 2)), *rows[index:]]
