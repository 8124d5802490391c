"""Run a game's solver in the background, where it can be watched and stopped.

The solver libraries cannot be interrupted, so a long search runs in a process of its own.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.parts import solver_of
from mapkit.core.solver import Route, out_of_time
from mapkit.tasks.processes import start_python, take_over

DEFAULT_SECONDS = 10.0

_GRACE_SECONDS = 0.15
_START_UP_SECONDS = 2.0
_SERVE = f"from {__name__} import serve; serve()"


class RouteSearch:
    """A search that starts when it is created. Any thread may read `best` and `error`."""

    def __init__(self, state: State, seconds: float = DEFAULT_SECONDS) -> None:
        solver = solver_of(state.level.game)
        self.best: Route | None = None
        self.error: MapkitError | None = None
        self._deadline = time.monotonic() + seconds
        self._ended = threading.Event()
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        quick = solver.is_quick(state)
        self._can_overrun = not quick
        routes = solver.routes(state, self._deadline) if quick else self._from_worker(state)
        threading.Thread(target=self._collect, args=(routes,), daemon=True).start()

    @property
    def done(self) -> bool:
        """Whether the search has ended. With no route and no error, the game cannot be won."""
        patience = _GRACE_SECONDS if self.best else _START_UP_SECONDS
        if self._can_overrun and time.monotonic() > self._deadline + patience:
            self.stop(out_of_time())
        return self._ended.is_set()

    def wait(self, seconds: float = 0.05) -> bool:
        self._ended.wait(seconds)
        return self.done

    def stop(self, error: MapkitError | None = None) -> None:
        with self._lock:
            if not self._ended.is_set() and self.best is None:
                self.error = error or MapkitError("the search was stopped before it found a route")
            self._ended.set()
            if self._worker:
                self._worker.kill()

    def _collect(self, routes: Iterator[Route]) -> None:
        error = None
        try:
            for route in routes:
                with self._lock:
                    if not self._ended.is_set():
                        self.best = route
        except MapkitError as refusal:
            error = refusal
        except Exception as failure:
            error = MapkitError(f"the solver failed: {failure!r}")
        with self._lock:
            if not self._ended.is_set() and self.best is None:
                self.error = error
            self._ended.set()

    def _from_worker(self, state: State) -> Iterator[Route]:
        with self._lock:
            if self._ended.is_set():
                return
            self._worker = worker = start_python(_SERVE, talk=subprocess.PIPE)
        assert worker.stdin
        assert worker.stdout
        try:
            pickle.dump((state, self._deadline), worker.stdin)
            worker.stdin.flush()
            while (message := pickle.load(worker.stdout)) is not None:
                if isinstance(message, Exception):
                    raise message
                yield message
        except (EOFError, OSError, pickle.UnpicklingError):  # a closed pipe is EINVAL on Windows
            raise MapkitError("the solver's process ended without an answer") from None
        finally:
            worker.kill()
            with suppress(OSError):
                worker.communicate()


def serve() -> None:
    """The worker: read one job, then write each better route, and None when there is no more."""
    jobs, answers = take_over(sys.stdin.fileno()), os.fdopen(take_over(sys.stdout.fileno()), "wb")
    with open(jobs, "rb", closefd=False) as stream:
        state, deadline = pickle.load(stream)
    threading.Thread(target=_exit_with_parent, args=(jobs,), daemon=True).start()

    def send(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    try:
        for route in solver_of(state.level.game).routes(state, deadline):
            send(route)
    except Exception as error:
        send(error)
    send(None)


def _exit_with_parent(jobs: int) -> None:
    os.read(jobs, 1)
    os._exit(0)
