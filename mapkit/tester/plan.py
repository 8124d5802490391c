"""The contract of a game's suite: it takes the user's request, and returns a plan of checks."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import NamedTuple, Protocol, TypeVar

from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.tasks.load import Loader
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.running.runner import Runner

T = TypeVar("T")


class Request(NamedTuple):
    """What the user asked for."""

    program: str
    loader: Loader
    seed: int
    timeout: float
    jobs: int
    own_maps: str | None = None
    only: Sequence[str] = ()
    leaks: bool = False
    play: bool = False
    native_window: bool = False
    """Whether the program may open a window that cannot be seen through X."""
    strict: bool = False
    """Whether memory that is still reachable at exit is a leak."""
    project: str | None = None
    """The user's folder, if they named one. `program` may then be in a scratch copy of it."""

    def options(self, game: Game) -> Options:
        return self.loader.settings(game, self.project or self.program).options


class Check(NamedTuple):
    case: Case
    run: Callable[[Case], Verdict]
    repeats: str | None = None
    """For a run under valgrind, the case that must first have gone well without valgrind."""


class Plan(NamedTuple):
    control: Verdict
    checks: list[Check]
    notes: list[str]
    obstacle: str | None = None
    """Why no check can be run, if the control case showed that none can."""
    untried: Sequence[str] = ()
    """The flags, such as `--leaks`, that would add checks but that the user did not give."""
    locate: Callable[[Verdict, Check | None], Verdict] | None = None
    """A callback that adds the place in the source to a crash of a check, or of the control."""
    left_out: Sequence[str] = ()
    """What else the plan has no case for, each with the way to have it checked."""


class Suite(Protocol):
    """A module in `mapkit.tester.suites`."""

    def command(self, request: Request) -> list[str]:
        """The command that starts the program. Raises MapkitError if the request does not suit."""

    def plan(self, request: Request, runner: Runner) -> Plan:
        """Run the control case, and write the other cases in the way that the program accepted."""


def skipped(case: Case, why: str) -> Check:
    return Check(case, lambda case: Verdict(case, "not-checked", why))


def once(find: Callable[[], T]) -> Callable[[], T]:
    """Cache a result across threads. The first caller computes it, and the others wait."""
    lock, found = Lock(), list[T]()

    def remembered() -> T:
        with lock:
            if not found:
                found.append(find())
        return found[0]

    return remembered
