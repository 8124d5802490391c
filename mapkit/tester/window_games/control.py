"""Run the control case: find a way of writing a valid map that the program accepts."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mapkit.tester.cases import Case
from mapkit.tester.observation import Observation, Watch, observe
from mapkit.tester.plan import Request
from mapkit.tester.running.runner import Runner

FileStyle = TypeVar("FileStyle")
"""A way to write the game's files, such as their line ends and their textures' format."""

LATE_SECONDS = 2.5
"""How long a window is watched where a refusal or a crash may still come."""

_SETTLE_SECONDS = 0.4


@dataclass(frozen=True)
class Control(Generic[FileStyle]):
    style: FileStyle
    case: Case
    seen: Observation

    @property
    def accepted(self) -> bool:
        return self.seen.running or self.seen.ended_quietly


def find_control(
    request: Request,
    runner: Runner,
    rounds: Iterable[Sequence[FileStyle]],
    write: Callable[[FileStyle], Case],
) -> Control[FileStyle]:
    """Find the first style that the program accepts, or else return the first that was tried.

    This also sets where `runner` runs the program. One that is built into `bin/` looks for its
    files from where its author starts it, and one that looks above its folder finds nothing from a
    copy.
    """
    rounds, own = list(rounds), runner.folder
    late = min(LATE_SECONDS, request.timeout)
    unseen = request.timeout if runner.screen else late
    watch = Watch(request.timeout, _SETTLE_SECONDS, late, unseen if request.native_window else None)

    def attempt(style: FileStyle) -> Control[FileStyle]:
        case = write(style)
        with runner.running(case, terminal=request.native_window) as run:
            return Control(style, case, observe(run, watch))

    def best_style() -> Control[FileStyle]:
        tried: list[Control[FileStyle]] = []
        for styles in rounds:
            tried += runner.in_parallel(attempt, styles)
            if any(c.seen.running for c in tried) or all(c.seen.behaviour == "hang" for c in tried):
                break
        return min(tried, key=lambda control: (not control.seen.running, not control.accepted))

    places = [(own, True), (os.curdir, True), (own, False)]
    if os.path.samefile(own, os.curdir):
        del places[1]
    refused = []
    for runner.folder, runner.in_copy in places:
        control = best_style()
        if control.accepted:
            return control
        refused.append(control)
        if control.seen.behaviour == "hang" or not (runner.screen or request.native_window):
            break
    runner.folder, runner.in_copy = own, True
    return refused[0]
