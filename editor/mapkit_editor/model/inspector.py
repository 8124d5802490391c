"""Live checks. They run off the main loop, and a result for an older map is dropped."""

import time
from collections.abc import Callable
from functools import partial

from mapkit.check.fixer import can_repair
from mapkit.check.verdict import MAX_TRIED_CELLS
from mapkit.core.errors import MapkitError
from mapkit.core.solver import Route
from mapkit.core.words import counted
from mapkit.tasks.background_solver import RouteSearch
from mapkit.tasks.solve import first_state
from mapkit_editor.model.background import Latest
from mapkit_editor.model.document import Document
from mapkit_editor.model.inspection import Inspection, Overlays, inspect

_LARGE_MAP_CELLS = 250_000
_PAUSE_ON_LARGE_MAPS = 0.15
_PAUSE_BEFORE_SOLVING = 0.25


class Inspector:
    """Call `poll` often. It never waits."""

    def __init__(self, document: Document, clock: Callable[[], float] = time.monotonic) -> None:
        self.overlays = Overlays()
        self.result: Inspection | None = None
        self.can_fix_all: bool | None = None
        """Whether fixing leaves no error in `result`; None until that has been tried."""
        self._document = document
        self._clock = clock
        self._checks: Latest[Inspection] = Latest()
        self._trials: Latest[bool] = Latest()
        self._result_version: object = None
        self._version = self._document_version()
        self._changed_at = -float("inf")
        self._search: RouteSearch | None = None
        self._why_no_route: str | None = None

    @property
    def up_to_date(self) -> bool:
        return self._checks.answered == self._question()

    @property
    def route(self) -> Route | None:
        """The best route so far for the map as it is now."""
        current = self._search and self._version == self._document_version()
        return self._search.best if self._search and current else None

    def route_summary(self) -> str:
        if self._why_no_route is not None:
            return self._why_no_route
        search, route = self._search, self.route
        if route and route.optimal:
            return f"Winnable in {counted(len(route.steps), 'move')}"
        if route:
            return f"Winnable in {route.lower_bound:,} to {len(route.steps):,} moves"
        if search and search.done:
            return "No route was found" if search.error else "No route wins"
        return "Solving..." if search else ""

    def poll(self) -> bool:
        """Whether there is a new `result`."""
        if self._version != self._document_version():
            self._version, self._changed_at = self._document_version(), self._clock()
            self._stop_search()
        question, quiet_for = self._question(), self._clock() - self._changed_at
        job, fresh = self._checks.finished(), False
        if job and (fresh := self._checks.answered == question):
            self.result = job.result()
            if self._result_version != self._version:
                self._result_version, self.can_fix_all = self._version, None
        # On a large map a check would take the interpreter from the brush, so it waits for a pause.
        pause = _PAUSE_ON_LARGE_MAPS if self._is_large else 0
        if self._checks.answered == question:
            self._consider_solving(quiet_for)
            self._consider_fixing(quiet_for)
        elif quiet_for >= pause:
            level, ignore = self._document.level(), self._document.settings.ignore
            work = partial(inspect, level, ignore, self.overlays, self._drawn_route())
            self._checks.start(question, work)
        return fresh

    def rest(self) -> None:
        """Stop a search that is under way. The next `poll` starts it again."""
        if self._search and not self._search.done:
            self._stop_search()

    @property
    def _is_large(self) -> bool:
        return self._document.codes.size > _LARGE_MAP_CELLS

    def _document_version(self) -> object:
        return self._document.revision, self._document.path, self._document.settings.ignore

    def _drawn_route(self) -> Route | None:
        route = self.route if self.overlays.route else None
        return route and route._replace(lower_bound=0)  # a better bound needs no redraw

    def _question(self) -> object:
        return self._document_version(), self.overlays, self._drawn_route()

    def _consider_fixing(self, quiet_for: float) -> None:
        if (trial := self._trials.finished()) and self._trials.answered == self._version:
            self.can_fix_all = trial.result()
        result, ignore = self.result, self._document.settings.ignore
        if result is None or len(result.level.grid.cells) > MAX_TRIED_CELLS:
            return
        if quiet_for >= _PAUSE_BEFORE_SOLVING and any(fault.fix for fault in result.faults):
            work = partial(can_repair, result.level, result.faults, ignore)
            self._trials.start(self._version, work)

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
