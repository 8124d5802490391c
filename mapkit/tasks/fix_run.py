"""One run of `mapkit fix`: fix many files, keep their old bytes, and replace them."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from mapkit.core.configuration import Configuration
from mapkit.core.errors import MapkitError, with_flag_hint
from mapkit.core.words import visible
from mapkit.formats.disk import file_id, write_file
from mapkit.formats.level_io import map_bytes
from mapkit.formats.locations import project_root
from mapkit.tasks.companions import load_companion, with_companions
from mapkit.tasks.fix import FixedFile, expected_failure, fix_file
from mapkit.tasks.load import STDIN, Loader
from mapkit.tasks.undo import Journal

_BATCH_SECONDS = 0.25
"""Files are fixed for this long and then backed up together, which waits for the disk once."""


@dataclass
class FixJob:
    """One file of a run, and what became of it."""

    path: str
    named_by: Configuration | None = None
    passed_over: str = ""
    """Why the file was not even read."""
    fixed: FixedFile | None = None
    error: MapkitError | None = None


@dataclass
class FixRun:
    loader: Loader
    named: Sequence[str]
    """The files and folders that the user named. Only such a file may be a link to anywhere."""
    repair: bool
    final_newline: bool | None
    writes: bool
    warn: Callable[[str], None]
    can_undo: bool = field(default=False, init=False)
    """Whether a file has been replaced and its old bytes kept."""
    _journal: Journal = field(default_factory=Journal, init=False)
    _roots: dict[str, str] = field(default_factory=dict, init=False)

    def jobs(self, paths: Sequence[str]) -> Iterator[FixJob]:
        """Fix the files and their companions. A job is yielded once its file is written."""
        jobs = [FixJob(*pair) for pair in with_companions(self.loader, paths)]
        failing = self._expected_failures(jobs)
        batch: dict[object, FixJob] = {}
        started = time.monotonic()
        for job in jobs:
            identity = file_id(job.path) or job.path
            # A second name of a file must see the fixes that were made under the first.
            if identity in batch or time.monotonic() - started > _BATCH_SECONDS:
                yield from self._written(list(batch.values()))
                batch, started = {}, time.monotonic()
            if not job.passed_over and (other := failing.get(identity)):
                job.passed_over = f"it is also {visible(other)}, which is expected to fail"
            batch[identity] = self._fixed(replace(job))  # `jobs` must not keep every map alive
        yield from self._written(list(batch.values()))

    def _expected_failures(self, jobs: Sequence[FixJob]) -> dict[object, str]:
        """Mark the jobs that are expected to fail, and return their paths by `file_id`."""
        for job in jobs:
            try:
                job.passed_over = expected_failure(job.path, self.loader)
            except MapkitError as error:
                job.error = error
        return {file_id(job.path): job.path for job in jobs if job.passed_over}

    def _fixed(self, job: FixJob) -> FixJob:
        loader, path, naming = self.loader, job.path, job.named_by
        if job.passed_over or job.error:
            return job
        try:
            file = load_companion(loader, naming, path) if naming else loader.open(path)
            if naming and not loader.game_of(path):  # then its content must show what it is
                file = replace(file, guessed=True)
            job.fixed = fix_file(file, loader, repair=self.repair, final_newline=self.final_newline)
        except MapkitError as error:
            job.error = error
        return job

    def _written(self, batch: list[FixJob]) -> list[FixJob]:
        """Back up and replace the changed files. With no backup, only safe fixes are written."""
        files = {
            job.path: map_bytes(job.fixed.after)
            for job in batch
            if self.writes and job.fixed and job.fixed.changes and job.path != STDIN
        }
        with ExitStack() as stack:
            failure = None
            try:
                stack.enter_context(self._journal.keeping(files))
            except MapkitError as error:
                failure = error
                if not self.repair:
                    self.warn(f"these fixes cannot be undone: {with_flag_hint(error)}")
            for job in (job for job in batch if job.path in files):
                try:
                    if failure and self.repair:
                        raise failure
                    write_file(job.path, files[job.path], within=self._limit(job.path))
                    self.can_undo |= failure is None
                except MapkitError as error:
                    job.error = error
        return batch

    def _limit(self, path: str) -> str | None:
        """The folder that a write to `path` must not leave; None if the user named the file."""
        if path in self.named:
            return None
        if (folder := os.path.dirname(path)) not in self._roots:
            searched = (top for top in self.named if path.startswith(os.path.join(top, "")))
            self._roots[folder] = project_root(os.path.realpath(folder), next(searched, None))
        return self._roots[folder]
