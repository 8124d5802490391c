"""Run jobs on worker threads. A job must never touch Tk."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


def in_background(job: Callable[[], T]) -> Future[T]:
    """Run a job on a daemon thread. An executor's threads would delay the program's exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class Worker(Generic[T]):
    """Runs one job at a time, for an input that keeps changing. A key identifies that input."""

    def __init__(self) -> None:
        self.finished_key: object = None
        """The key of the last job that `finished` returned."""
        self._running: tuple[object, Future[T]] | None = None

    def start(self, key: object, job: Callable[[], T]) -> None:
        """Start the job, unless another is running or the last one had the same key."""
        if self._running is None and key != self.finished_key:
            self._running = key, in_background(job)

    def finished(self) -> Future[T] | None:
        """Return the job that has ended since the last call, if one has."""
        if self._running is None or not self._running[1].done():
            return None
        (self.finished_key, future), self._running = self._running, None
        return future
