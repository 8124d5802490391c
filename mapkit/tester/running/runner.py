"""Run cases in parallel. Each job has its own screen and its own copy of the program's folder."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

from mapkit.core.errors import MapkitError, reason
from mapkit.tester.cases import ASSETS, Case, File
from mapkit.tester.running.children import Children
from mapkit.tester.running.folder_copy import FolderCopy
from mapkit.tester.running.run import Run
from mapkit.tester.running.screen import Screen, open_screens

T = TypeVar("T")
R = TypeVar("R")


@dataclass
class _Job:
    scratch: str
    screen: Screen | None
    copies: dict[str, FolderCopy] = field(default_factory=dict)
    """The job's scratch copies, by the folder that was copied."""


class Runner:
    def __init__(
        self, command: list[str], folder: str, scratch: str, screens: Sequence[Screen], jobs: int
    ) -> None:
        self.command = command
        self.folder = folder
        """The folder to run the program in, from which it opens files by relative paths."""
        self.in_copy = True
        """Whether the program runs in a scratch copy of `folder`."""
        self.scratch = scratch
        self.screen = screens[0] if screens else None
        """One of the jobs' screens, which are all alike. None if there is no display."""
        self._jobs = [
            _Job(os.path.join(scratch, f"job-{index}"), screens[index] if screens else None)
            for index in range(len(screens) or jobs)
        ]
        self._free: SimpleQueue[_Job] = SimpleQueue()
        for job in self._jobs:
            self._free.put(job)
        self._cancel = Event()
        self._children = Children()
        self._pool = ThreadPoolExecutor(len(self._jobs), "mapkit-test")

    def close(self) -> None:
        """Stop the runs that are under way, and cancel the rest."""
        self._cancel.set()
        self._pool.shutdown(cancel_futures=True)
        self._children.close()

    def in_parallel(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        for future in [self._pool.submit(work, item) for item in items]:
            # Wake often, since Python handles a signal only when the main thread runs.
            while not wait([future], timeout=0.1).done:
                pass
            yield future.result()

    def files_read(self) -> list[str]:
        """The files of its folder that the program has been seen to read."""
        copies = [job.copies[self.folder] for job in self._jobs if self.folder in job.copies]
        return sorted({name for copy in copies if self.in_copy for name in copy.files_read()})

    @contextmanager
    def running(self, case: Case, terminal: bool = False) -> Iterator[Run]:
        with ExitStack() as cleanup:
            job = self._free.get()
            cleanup.callback(self._free.put, job)
            try:
                folder = self._prepare(job, case, cleanup)
            except OSError as error:
                raise MapkitError(f"cannot write the scratch files: {reason(error)}") from None
            run = cleanup.enter_context(closing(Run(folder, job.scratch, job.screen, self._cancel)))
            command = [*case.wrapper, *self.command, *case.arguments(job.scratch)]
            run.start(command, self._children, terminal)
            yield run

    def _prepare(self, job: _Job, case: Case, cleanup: ExitStack) -> str:
        """Write the case's files, and return the folder to run the program in."""
        folder, assets = self.folder, os.path.join(job.scratch, ASSETS)
        if self.in_copy:
            if folder not in job.copies:
                path = os.path.join(job.scratch, f"copy-{len(job.copies)}")
                job.copies[folder] = FolderCopy(folder, path, self.scratch)
            copy = job.copies[folder]
            cleanup.enter_context(copy.replacing(case.replaced))
            # The user's folder may already have one of that name, saved by `--keep`.
            if not os.path.lexists(os.path.join(folder, ASSETS)):
                assets = os.path.join(copy.path, ASSETS)
            folder = copy.path
        for file in case.files(job.scratch, assets, folder):
            _write(file)
        return folder


def _write(file: File) -> None:
    os.makedirs(file.path if file.data is None else os.path.dirname(file.path), exist_ok=True)
    if file.data is not None and (file.readable or not os.path.exists(file.path)):
        with open(file.path, "wb") as stream:
            stream.write(file.data)
        if not file.readable:
            os.chmod(file.path, 0)


@contextmanager
def open_runner(command: list[str], folder: str, jobs: int) -> Iterator[Runner]:
    with (
        tempfile.TemporaryDirectory(prefix="mapkit-") as scratch,
        open_screens(jobs) as screens,
        closing(Runner(command, folder, scratch, screens, jobs)) as runner,
    ):
        yield runner
