"""The maps of a folder, which a worker thread checks and follows as they change on disk."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from PIL import Image

from mapkit.check.findings import Finding, Report
from mapkit.check.verdict import unchecked
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.words import counted, visible
from mapkit.formats.disk import stamp
from mapkit.tasks.background_solver import RouteSearch
from mapkit.tasks.find import find_maps, natural_order
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import first_state
from mapkit.tasks.validate import validate_files
from mapkit_editor.model.pictures import Skins
from mapkit_editor.model.storage import ConfigWatch

_SECONDS_BETWEEN_SCANS = 1.0
_SOLVING_SECONDS = 2.0
_REST_SECONDS = 0.002
_IDLE_SECONDS = 0.05

Tone = Literal["muted", "good", "warning", "error"]


@dataclass(frozen=True, eq=False)
class MapInfo:
    """What the worker has found out about one map so far."""

    path: str
    stamp: object = None
    report: Report | None = None
    levels: int = 1
    thumbnail: Image.Image | None = None
    drawn: bool = False
    route: str | None = None
    """The shortest route's length in words: empty if there is none to show, None until solved."""

    @property
    def verdict(self) -> tuple[str, Tone]:
        report = self.report
        if report is None:
            return "Checking...", "muted"
        errors = sum(finding.severity == "error" for finding in report.findings)
        warnings = counted(len(report.findings) - errors, "warning")
        if report.expected != "valid":
            if report.ok:
                return "Invalid, as expected", "good"
            return f"Expected: {report.expected}", "error"
        if not report.valid:
            return counted(errors, "error") if errors else warnings, "error"
        extent = counted(self.levels, "level") if self.levels > 1 else self.route
        text = ", ".join(filter(None, [warnings if report.findings else "Valid", extent]))
        return text, "warning" if report.findings else "good"

    @property
    def findings(self) -> Sequence[Finding]:
        """The findings to list, which leaves out those that `mapkit.toml` expects."""
        report = self.report
        if report is None or report.expected == "valid":
            return report.findings if report else ()
        if report.ok:
            return ()
        wish = "be invalid" if report.expected == "invalid" else f"raise '{report.expected}'"
        return [Finding(rule="expect", severity="error", message=f"the map should {wish}")]


Job = Callable[[MapInfo], MapInfo]


class Folder:
    """An open folder. Its worker only swaps immutable entries, so reading needs no lock."""

    def __init__(self, path: str, loader: Loader) -> None:
        self.path = os.path.abspath(path)
        self.name = visible(os.path.basename(self.path) or self.path)
        self.paths = self._find()
        self.revision = 0
        self.visible: Sequence[str] = ()
        """The maps that the panel shows. They are checked first; no others are drawn or solved."""
        self.thumbnail_size = (56, 40)
        self._entries: dict[str, MapInfo] = {}
        self.loader = self._loader = loader
        self._skins = Skins()
        self._watches: dict[str, ConfigWatch] = {}
        self._unchecked: list[str] = []
        self._search: tuple[MapInfo, RouteSearch] | None = None
        self._next_scan = 0.0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if search := self._search:
            search[1].stop()

    def rescan(self) -> None:
        self._next_scan = 0.0

    def entry(self, path: str) -> MapInfo:
        return self._entries.get(path) or MapInfo(path)

    def name_of(self, path: str) -> str:
        return visible(path[len(os.path.join(self.path, "")) :])

    @property
    def is_checked(self) -> bool:
        return all(self.entry(path).report for path in self.paths)

    def findings(self) -> list[tuple[str, Finding]]:
        """List the findings of all maps, each with its map's path."""
        return [(path, finding) for path in self.paths for finding in self.entry(path).findings]

    def _find(self) -> list[str]:
        return sorted(find_maps([self.path]).paths, key=natural_order)

    def _work(self) -> None:
        pause = _IDLE_SECONDS
        # The pause between jobs leaves the GIL to the main loop.
        while not self._closed.wait(pause):
            if time.monotonic() >= self._next_scan:
                self._scan()
            job = self._next_job()
            pause = _REST_SECONDS if job else _IDLE_SECONDS
            if job:
                self._keep(_done(*job))
        self.close()

    def _scan(self) -> None:
        self._next_scan = started = time.monotonic()
        paths = self._find()
        for folder in {os.path.dirname(path) for path in paths} - self._watches.keys():
            self._watches[folder] = ConfigWatch(folder)
        changed = [watch for watch in self._watches.values() if watch.changed()]
        if changed or not self._entries:
            self._entries, self._skins = {}, Skins()
            with suppress(MapkitError):  # --game may name a game that is no longer declared
                self._loader = replace(self.loader)
        entries = {}
        for path in paths:
            now, known = stamp(path), self._entries.get(path)
            entries[path] = known if known and known.stamp == now else MapInfo(path, now)
        if entries != self._entries or paths != self.paths:
            self._entries, self.paths = entries, paths
            self._unchecked = [path for path in reversed(paths) if not entries[path].report]
            self.revision += 1
        if self._next_scan:  # zero if `rescan` was called during this scan
            self._next_scan += max(_SECONDS_BETWEEN_SCANS, 20 * (time.monotonic() - started))

    def _next_job(self) -> tuple[Job, MapInfo] | None:
        shown = [self._entries[path] for path in self.visible if path in self._entries]
        for entry in shown:
            if not entry.drawn:
                return self._drawn if entry.report else self._checked, entry
        if self._search and self._search[1].done:
            return self._solved, self._search[0]
        for entry in shown:
            if entry.route is None and not self._search:
                return self._solving, entry
        while self._unchecked:
            if not (entry := self._entries[self._unchecked.pop()]).report:
                return self._checked, entry
        return None

    def _keep(self, entry: MapInfo) -> None:
        if self.entry(entry.path).stamp == entry.stamp:
            self._entries[entry.path] = entry
            self.revision += 1

    def _checked(self, entry: MapInfo) -> MapInfo:
        verdict = next(validate_files(self._loader, [entry.path], try_fixes=False))
        levels = len(verdict.file.subjects) if verdict.file else 1
        return replace(entry, report=verdict.report, levels=levels)

    def _drawn(self, entry: MapInfo) -> MapInfo:
        with suppress(MapkitError):
            file = self._loader.load(entry.path)
            entry = replace(entry, thumbnail=self._skins.thumbnail(file, *self.thumbnail_size))
        return replace(entry, drawn=True)

    def _solving(self, entry: MapInfo) -> MapInfo:
        entry = replace(entry, route="")
        with suppress(MapkitError):
            if entry.levels == 1 and entry.report and entry.report.valid:
                state = first_state(self._loader.load(entry.path).level)
                self._search = entry, RouteSearch(state, _SOLVING_SECONDS)
        return entry

    def _solved(self, entry: MapInfo) -> MapInfo:
        assert self._search
        search, self._search = self._search[1], None
        if self.entry(entry.path) is not entry:
            return self.entry(entry.path)
        if route := search.best:
            words = f"{'' if route.optimal else '<= '}{counted(len(route.steps), 'move')}"
            return replace(entry, route=words)
        return replace(entry, route="" if search.error else "no route")


def _done(job: Job, entry: MapInfo) -> MapInfo:
    """Run a job. If it crashes, that becomes the map's verdict and the other maps go on."""
    try:
        return job(entry)
    except Exception as error:
        cause = LoadError("unreadable", f"mapkit hit an internal error: {visible(repr(error))}")
        return replace(
            entry, report=unchecked(entry.path, None, cause).report, drawn=True, route=""
        )
