"""Where cases are run: their files, the program, and the screens that take turns."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

from mapkit.files.disk import make_folder
from mapkit.tester.cases import Case
from mapkit.tester.running import Run
from mapkit.tester.screen import Screen

T = TypeVar("T")
R = TypeVar("R")


class Bench:
    def __init__(
        self, program: str, scratch: str, screens: Sequence[Screen], jobs: int, timeout: float
    ) -> None:
        self.program = os.path.abspath(program)
        self.folder = os.path.dirname(self.program)
        """Where the program is run, since it loads its sprites by relative paths."""
        self.scratch = scratch
        self.timeout = timeout
        self.has_display = bool(screens)
        self._cancel = Event()
        self._free: SimpleQueue[Screen | None] = SimpleQueue()
        for index in range(len(screens) or jobs):
            self._free.put(screens[index] if screens else None)
        self._pool = ThreadPoolExecutor(self._free.qsize(), "mapkit-test")

    def close(self) -> None:
        """Ends whatever is still running."""
        self._cancel.set()
        self._pool.shutdown(cancel_futures=True)

    def in_parallel(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        for future in [self._pool.submit(work, item) for item in items]:
            # A signal that lands on another thread is acted on only once this one wakes.
            while not wait([future], timeout=0.1).done:
                pass
            yield future.result()

    @contextmanager
    def running(self, case: Case, wrapper: Sequence[str] = ()) -> Iterator[Run]:
        path = case.path(self.scratch)
        make_folder(path if case.filename.endswith("/") else os.path.dirname(path))
        if case.data is not None:
            with open(path, "wb") as stream:
                stream.write(case.data)
        command = [*wrapper, self.program, *case.arguments(self.scratch)]
        screen = self._free.get()
        try:
            with Run(command, self.folder, screen, self._cancel) as run:
                yield run
        finally:
            self._free.put(screen)
