"""Work off the main loop. It must never touch Tk."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """On a thread that does not keep the program from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class Latest(Generic[T]):
    """Answers a question that keeps changing, one job at a time. Older ones are passed over."""

    def __init__(self) -> None:
        self.answered: object = None
        self._running: tuple[object, Future[T]] | None = None

    def start(self, question: object, work: Callable[[], T]) -> None:
        """Unless the question has its answer, or a job is under way."""
        if self._running is None and question != self.answered:
            self._running = question, in_background(work)

    def finished(self) -> Future[T] | None:
        """A job that has just ended; `answered` says what it was about."""
        if self._running is None or not self._running[1].done():
            return None
        (self.answered, future), self._running = self._running, None
        return future
