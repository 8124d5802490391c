"""Check, solve and trial-fix a document on workers, while it is being edited."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from mapkit.check.fixer import can_repair
from mapkit.check.verdict import MAX_TRIED_CELLS
from mapkit.core.errors import MapkitError
from mapkit.core.solver import Route
from mapkit.core.words import counted
from mapkit.tasks.background_solver import RouteSearch
from mapkit.tasks.solve import first_state
from mapkit_editor.model.background import Worker
from mapkit_editor.model.document import Document
from mapkit_editor.model.problems import (
    Analysis,
    FileVerdict,
    Overlays,
    Problem,
    ProblemCache,
    analyse,
    check_level,
)

_LARGE_MAP_CELLS = 250_000
# A worker competes with painting for the GIL, so slow jobs wait for a pause in the edits.
_PAUSE_ON_LARGE_MAPS = 0.15
_PAUSE_BEFORE_SLOW_JOBS = 0.25
_PAUSE_BEFORE_OTHER_LEVELS = 0.6
_SECONDS_PER_BATCH = 0.1


class LiveChecks:
    """The main loop calls `poll` often, which starts jobs and collects them without waiting."""

    def __init__(self, document: Document, clock: Callable[[], float] = time.monotonic) -> None:
        self.overlays = Overlays()
        self.result: Analysis | None = None
        """The latest analysis of the current level. It lags behind the edits."""
        self.can_fix_all: bool | None = None
        """Whether fixing leaves no error in `result`; None until that has been tried."""
        self._document = document
        self._clock = clock
        self._analyser: Worker[Analysis] = Worker()
        self._fix_trial: Worker[bool] = Worker()
        self._other_levels: Worker[None] = Worker()
        self._cache: tuple[object, ProblemCache] | None = None
        self._verdict: tuple[object, FileVerdict] = None, FileVerdict()
        self._result_version: object = None
        self._result_index = document.index
        self._version = self._document_version()
        self._changed_at = -float("inf")
        self._search: RouteSearch | None = None
        self._why_no_route: str | None = None

    @property
    def up_to_date(self) -> bool:
        """Whether `result` describes the current level as it is now."""
        return self._analyser.finished_key == self._analysis_key()

    @property
    def verdict(self) -> FileVerdict:
        """The problems that have been found so far, in all levels."""
        strict = self._document.settings.strict
        key = self._document_version(), self.result, len(self._problem_cache()), strict
        if key != self._verdict[0]:
            by_level = self._known_problems()
            complete = None not in by_level and self._result_version == self._document_version()
            unchecked = {index for index, problems in enumerate(by_level) if problems is None}
            self._verdict = key, FileVerdict(_numbered(by_level), complete, strict, unchecked)
        return self._verdict[1]

    def verdict_on_saving(self, path: str) -> FileVerdict:
        """Judge the whole file under that name. This waits for the levels that are not cached."""
        file, cache = self._document.file(), self._problem_cache()
        # The current level is always checked, since the name may break a rule.
        current = check_level(replace(file.level, filename=path), file.settings.ignore).problems
        by_level = [
            current if index == file.index else cache.check(level, path)
            for index, level in enumerate(file.levels)
        ]
        return FileVerdict(_numbered(by_level), True, file.settings.strict)

    @property
    def route(self) -> Route | None:
        """The best route so far for the map as it is now."""
        is_current = self._version == self._document_version()
        return self._search.best if self._search and is_current else None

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
        """Collect finished jobs and start those that are due. Returns True if `result` is new."""
        if self._version != self._document_version():
            self._version, self._changed_at = self._document_version(), self._clock()
            self._stop_search()
        is_new, quiet_for = self._collect_analysis(), self._clock() - self._changed_at
        if self.up_to_date:
            is_paused = quiet_for >= _PAUSE_BEFORE_SLOW_JOBS
            self._check_other_levels(quiet_for >= _PAUSE_BEFORE_OTHER_LEVELS)
            self._solve(is_paused)
            self._try_fixing(is_paused)
        elif not self._is_large or quiet_for >= _PAUSE_ON_LARGE_MAPS:
            level, ignore = self._document.level(), self._document.settings.ignore
            connected = self.result.connected if self.result else None
            job = partial(analyse, level, ignore, self.overlays, self._drawn_route(), connected)
            self._analyser.start(self._analysis_key(), job)
        return is_new

    def pause(self) -> None:
        """Stop an unfinished search for a route. The next `poll` starts it again."""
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

    def _analysis_key(self) -> object:
        return self._document_version(), self.overlays, self._drawn_route()

    def _collect_analysis(self) -> bool:
        job, document = self._analyser.finished(), self._document
        if job is None or not self.up_to_date:
            return False
        self.result, self._result_index = job.result(), document.index
        if self._result_version != self._version:
            self._result_version, self.can_fix_all = self._version, None
        if document.level_count > 1:  # cache it for when the user turns to another level
            self._problem_cache().put(document.level(), document.filename, self.result.problems)
        return True

    def _problem_cache(self) -> ProblemCache:
        document = self._document
        key = document.game, document.options, document.settings.ignore
        if self._cache is None or self._cache[0] != key:
            self._cache = key, ProblemCache(document.settings.ignore)
        return self._cache[1]

    def _known_problems(self) -> list[Sequence[Problem] | None]:
        """List the problems of each level, with None for a level that is not checked yet."""
        cache, filename = self._problem_cache(), self._document.filename
        known = {
            index: cache.get(level, filename)
            for index, level in self._document.hidden_levels().items()
        }
        current = self.result if self._result_index == self._document.index else None
        problems = current.problems if current else None
        return [known.get(index, problems) for index in range(self._document.level_count)]

    def _check_other_levels(self, is_paused: bool) -> None:
        if job := self._other_levels.finished():
            job.result()  # raises what the job raised
        if is_paused and not self.verdict.complete:
            cache, filename = self._problem_cache(), self._document.filename
            levels = self._document.hidden_levels().values()
            unchecked = [level for level in levels if cache.get(level, filename) is None]
            batch = partial(cache.check_for, _SECONDS_PER_BATCH, unchecked, filename)
            self._other_levels.start((self._version, unchecked), batch)

    def _try_fixing(self, is_paused: bool) -> None:
        if (job := self._fix_trial.finished()) and self._fix_trial.finished_key == self._version:
            self.can_fix_all = job.result()
        result, ignore = self.result, self._document.settings.ignore
        if result is None or len(result.level.grid.cells) > MAX_TRIED_CELLS:
            return
        if is_paused and any(fault.fix for fault in result.faults):
            trial = partial(can_repair, result.level, result.faults, ignore)
            self._fix_trial.start(self._version, trial)

    def _solve(self, is_paused: bool) -> None:
        if self._search or self.result is None:
            return
        if not self.result.playable or self._document.game.solver is None:
            self._why_no_route = ""
        elif self._is_large and not self.overlays.route:
            self._why_no_route = "Show the route to solve"
        elif is_paused and self._why_no_route != "":
            try:
                self._search, self._why_no_route = RouteSearch(first_state(self.result.level)), None
            except MapkitError:
                self._why_no_route = ""

    def _stop_search(self) -> None:
        if self._search:
            self._search.stop()
        self._search = self._why_no_route = None


def _numbered(by_level: Sequence[Sequence[Problem] | None]) -> list[tuple[int, Problem]]:
    return [(index, each) for index, problems in enumerate(by_level) for each in problems or ()]
