"""Live checks. They run off the main loop, and a result for an older map is dropped."""

import time
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fault
from mapkit.core.solver import Route
from mapkit.files.reader import as_saved
from mapkit.lint.check import check
from mapkit.play.background_solver import RouteSearch
from mapkit.render.overlays import Marks
from mapkit.tasks.export import mark_problems
from mapkit.tasks.solve import first_state
from mapkit_editor.model.document import Document

_LARGE_MAP_CELLS = 250_000
_PAUSE_ON_LARGE_MAPS = 0.15
_PAUSE_BEFORE_SOLVING = 0.25


class Overlays(NamedTuple):
    unreachable: bool = True
    zones: bool = True
    route: bool = False


class Inspection(NamedTuple):
    level: Level
    problems: list[Fault]
    counts: list[int]
    """How many cells hold each code."""
    marks: Marks

    @property
    def playable(self) -> bool:
        return not any(problem.spoils_play for problem in self.problems)


def inspect(
    level: Level, ignore: Collection[str], overlays: Overlays, route: Route | None
) -> Inspection:
    saved = as_saved(level)  # the checks are of the file that a save would write
    level = saved if saved.grid.bounds == level.grid.bounds else level
    problems, marks = check(level, ignore), Marks(level.grid)
    if overlays.unreachable:
        marks.shade_unreached(level)
    for zone in rules_of(level.game).zones(level) if overlays.zones else ():
        marks.add_zone(level, zone)
    if route:
        marks.add_route(route)
    mark_problems(marks, level, problems)
    counts = np.bincount(np.frombuffer(level.grid.cells, np.uint8), minlength=256).tolist()
    return Inspection(level, problems, counts, marks)


class Inspector:
    """Call `poll` often. It never waits."""

    def __init__(
        self, document: Document, overlays: Overlays, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.overlays = overlays
        self.result: Inspection | None = None
        self._document = document
        self._clock = clock
        self._thread = ThreadPoolExecutor(1, "mapkit-check")
        self._running: tuple[object, Future[Inspection]] | None = None
        self._answered: object = None
        self._version = self._document_version()
        self._changed_at = -float("inf")
        self._search: RouteSearch | None = None
        self._why_no_route: str | None = None

    @property
    def up_to_date(self) -> bool:
        return self._answered == self._question()

    @property
    def route(self) -> Route | None:
        """The best route so far for the map as it is now."""
        current = self._search and self._version == self._document_version()
        return self._search.best if self._search and current else None

    def route_summary(self) -> str:
        if self._why_no_route is not None:
            return self._why_no_route
        route, done = self.route, self._search is not None and self._search.done
        if route is None:
            return (
                "Solving..."
                if not done
                else ""
                if self._search and self._search.error
                else "No route wins"
            )
        if route.optimal:
            return f"Shortest route: {len(route.steps):,}"
        return (
            f"Shortest route: {route.lower_bound:,} to {len(route.steps):,}{'' if done else '...'}"
        )

    def poll(self) -> bool:
        """Whether there is a new `result`."""
        if self._version != self._document_version():
            self._version, self._changed_at = self._document_version(), self._clock()
            self._stop_search()
        question, quiet_for = self._question(), self._clock() - self._changed_at
        fresh = False
        if self._running and self._running[1].done():
            (asked, future), self._running = self._running, None
            if fresh := asked == question:
                self._answered = asked
                self.result = future.result()
        # On a large map a check would take the interpreter from the brush, so it waits for a pause.
        pause = _PAUSE_ON_LARGE_MAPS if self._is_large else 0
        if self._answered == question:
            self._consider_solving(quiet_for)
        elif self._running is None and quiet_for >= pause:
            document = self._document
            job = document.level(), document.settings.ignore, self.overlays, self._drawn_route()
            self._running = question, self._thread.submit(inspect, *job)
        return fresh

    def close(self) -> None:
        self._stop_search()
        self._thread.shutdown(cancel_futures=True)

    @property
    def _is_large(self) -> bool:
        return self._document.codes.size > _LARGE_MAP_CELLS

    def _document_version(self) -> object:
        return self._document.revision, self._document.path

    def _drawn_route(self) -> Route | None:
        route = self.route if self.overlays.route else None
        return route and route._replace(lower_bound=0)  # a better bound needs no redraw

    def _question(self) -> object:
        return self._document_version(), self.overlays, self._drawn_route()

    def _consider_solving(self, quiet_for: float) -> None:
        if self._search or self.result is None:
            return
        if not self.result.playable or self._document.game.solver is None:
            self._why_no_route = ""
        elif self._is_large and not self.overlays.route:
            self._why_no_route = "Show the route to solve"
        elif quiet_for >= _PAUSE_BEFORE_SOLVING and self._why_no_route != "":
            try:
                self._search, self._why_no_route = RouteSearch(first_state(self.result.level)), None
            except MapkitError:
                self._why_no_route = ""

    def _stop_search(self) -> None:
        if self._search:
            self._search.stop()
        self._search = self._why_no_route = None
