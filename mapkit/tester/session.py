"""A whole test run: the control map first, then every case in the program's own dialect."""

import os
import resource
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.options import Options
from mapkit.core.words import unknown_name, visible
from mapkit.files.writer import level_text
from mapkit.games.so_long import GAME as GAME
from mapkit.tasks.load import Loader
from mapkit.tester import leaks, playing
from mapkit.tester.cases import DIALECTS, Case, Verdict
from mapkit.tester.judging import Observation, judge, observe
from mapkit.tester.runner import Bench
from mapkit.tester.screen import open_screens
from mapkit.tester.suite import CONTROL_SIZES, Suite, generated

CONTROL = "valid/control"

_COMMON_SCREEN = (1920, 1080)
_SETTLE_SECONDS = {"accept": 0.25, "either": 0.25, "reject": 0.6}
_LEAST_TIMEOUT = 2.0


class Control(NamedTuple):
    suite: Suite
    case: Case
    seen: Observation

    @property
    def accepted(self) -> bool:
        return self.seen.behaviour == "window" or self.seen.content


@dataclass
class Session:
    program: str
    loader: Loader
    seed: int
    timeout: float
    jobs: int
    own_maps: str | None = None
    only: str | None = None
    leaks: bool = False
    play: bool = False
    progress: Callable[[float], None] = lambda share: None
    notes: list[str] = field(default_factory=list, init=False)
    """What the reader should know about how the run went."""
    folder: str = field(default="", init=False)
    """Where the program was run."""

    def run(self) -> list[Verdict]:
        name = visible(self.program)
        if not os.path.isfile(self.program):
            raise MapkitError(f"there is no program {name}; build it first, with make")
        if not os.access(self.program, os.X_OK):
            raise MapkitError(f"{name} is not executable")
        # A crash must not leave a core file in the user's folder.
        resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
        with (
            tempfile.TemporaryDirectory(prefix="mapkit-") as scratch,
            open_screens(self.jobs) as screens,
            closing(Bench(self.program, scratch, screens, self.jobs, self.timeout)) as bench,
        ):
            if not screens:
                self.notes.append("There is no display and no Xvfb; install the package xvfb.")
            elif not screens[0].private:
                self.notes.append("Xvfb is not available, so the windows open on your display.")
            return self._test(bench)

    def _test(self, bench: Bench) -> list[Verdict]:
        options = self.loader.settings(GAME, os.path.dirname(self.program)).options
        control = self._find_folder(bench, options)
        suite = control.suite
        cases = [
            *suite.cases(),
            *(suite.own_cases(self.own_maps, self.loader) if self.own_maps else ()),
        ]
        scripts = list(playing.scripts(suite)) if self.play else []
        memory = [
            case
            for case in (control.case, *cases)
            if case.expect == "reject" or case is control.case
        ]
        memory = [leaks.leak_case(case) for case in memory] if self.leaks else []
        names = [case.name for case in (control.case, *cases, *memory, *(s.case for s in scripts))]
        if not any(map(self._wanted, names)):
            raise self._unknown_case(names)
        memory = [case for case in memory if self._wanted(case.name)]
        cases = [
            case for case in cases if self._wanted(case.name) or leaks.leak_case(case) in memory
        ]
        scripts = [script for script in scripts if self._wanted(script.case.name)]

        windowless = control.seen.behaviour != "window"
        verdicts = [judge(control.case, control.seen, windowless)]
        if not control.accepted:
            return self._without_credit(
                bench, verdicts[0], [*cases, *memory, *(s.case for s in scripts)]
            )
        self.notes.append(f"The program reads maps with {suite.dialect}; every case is written so.")
        timeout = min(self.timeout, max(_LEAST_TIMEOUT, 20 * control.seen.seconds))
        slack = min(2.0, 2 * control.seen.seconds)

        def test(case: Case) -> Verdict:
            if case.group == "own" and case.data is None:
                return Verdict(case, "not-checked", case.why)
            with bench.running(case) as run:
                # A large map may take its time, but a refusal should not.
                limit = timeout if case.expect == "reject" else self.timeout
                return judge(
                    case, observe(run, limit, slack + _SETTLE_SECONDS[case.expect]), windowless
                )

        def batches() -> Iterator[Verdict]:
            yield from bench.in_parallel(test, cases)
            yield from self._check_memory(bench, memory, verdicts)
            if windowless:
                yield from _skipped((s.case for s in scripts), "the program opens no window")
            elif scripts:
                yield from playing.play_all(bench, suite, scripts)

        for verdict in batches():
            verdicts.append(verdict)
            self.progress(len(verdicts) / (1 + len(cases) + len(memory) + len(scripts)))
        if any(leaks.STILL_REACHABLE in verdict.detail for verdict in verdicts):
            self.notes.append(
                "Some memory is still reachable at exit. That is not judged here, but an evaluator "
                "may count it; --format json has the amounts."
            )
        return verdicts

    def _unknown_case(self, names: list[str]) -> MapkitError:
        group = (self.only or "").partition("/")[0]
        if group in ("play", "leaks") and not getattr(self, group):
            return MapkitError(f"the {group} cases run only with --{group}")
        groups = [name.partition("/")[0] for name in names]
        return unknown_name("case", self.only or "", names if group in groups else groups)

    def _find_folder(self, bench: Bench, options: Options) -> Control:
        """A program built into `bin/` looks for its sprites from where its author starts it."""
        own_folder, control = bench.folder, self._find_dialect(bench, options)
        gave_up = bench.has_display and not control.accepted and control.seen.behaviour != "hang"
        if gave_up and not os.path.samefile(own_folder, os.curdir):
            bench.folder = os.getcwd()
            if (retried := self._find_dialect(bench, options)).accepted:
                self.notes.append("The program fails in its own folder, so it runs from this one.")
                self.folder = os.curdir
                return retried
        bench.folder, self.folder = own_folder, os.path.dirname(self.program) or os.curdir
        return control

    def _wanted(self, name: str) -> bool:
        return self.only is None or f"{name}/".startswith(f"{self.only.rstrip('/')}/")

    def _find_dialect(self, bench: Bench, options: Options) -> Control:
        """The first way of writing a valid map that the program takes; else the first tried."""

        def attempt(size: tuple[int, int], index: int) -> Control:
            level, dialect = generated(options, self.seed, size), DIALECTS[index]
            case = Case(CONTROL, "accept", "the map is valid", dialect.spell(level_text(level)))
            with bench.running(replace(case, name=f"{CONTROL}-{index}")) as run:
                seen = observe(run, self.timeout, _SETTLE_SECONDS["reject"])
            tile = max(1, seen.window_width // size[0]) if seen.window_width else 32
            columns, rows = (
                max(least, side // tile) for least, side in zip(size, _COMMON_SCREEN, strict=True)
            )
            # A program that refused the first size has limits of its own.
            screen = (columns, rows) if size == CONTROL_SIZES[0] else size
            return Control(Suite(level, dialect, self.seed, screen), case, seen)

        tried: list[Control] = []
        for size in CONTROL_SIZES:
            tried += bench.in_parallel(partial(attempt, size), range(len(DIALECTS)))
            if any(c.seen.behaviour == "window" for c in tried) or all(
                c.seen.behaviour == "hang" for c in tried
            ):
                break
        return min(
            tried, key=lambda control: (control.seen.behaviour != "window", not control.accepted)
        )

    def _without_credit(self, bench: Bench, control: Verdict, cases: list[Case]) -> list[Verdict]:
        """A program that takes no valid map gets nothing for refusing broken ones."""
        if not bench.has_display:
            why = "with no display the program fails on a valid map too, so a refusal shows nothing"
            return list(_skipped([control.case, *cases], why))
        detail = (
            f"{control.detail}, run from {visible(self.folder)}/; "
            "no other line ends, final newline or size did better"
        )
        why = "the program accepts no valid map, so a refusal shows nothing"
        return [control._replace(detail=detail), *_skipped(cases, why)]

    def _check_memory(
        self, bench: Bench, cases: list[Case], earlier: list[Verdict]
    ) -> Iterator[Verdict]:
        obstacle = leaks.why_not(bench) if cases else None
        results = {leaks.leak_case(verdict.case).name: verdict.result for verdict in earlier}

        def test(case: Case) -> Verdict:
            if obstacle or results[case.name] not in ("pass", "bad-message"):
                return Verdict(
                    case, "not-checked", obstacle or "the case did not pass without valgrind"
                )
            return leaks.check_memory(bench, case)

        return bench.in_parallel(test, cases)


def _skipped(cases: Iterable[Case], why: str) -> Iterator[Verdict]:
    return (Verdict(case, "not-checked", why) for case in cases)
