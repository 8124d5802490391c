"""Validate files, and the companions that configurations name."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mapkit.check.findings import Finding
from mapkit.check.verdict import Verdict, judge, tried, unchecked
from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.map_file import MapFile
from mapkit.tasks.companions import companion_path, load_companion, may_be_shown
from mapkit.tasks.load import Loader


def validate_file(
    loader: Loader, path: str, data: bytes | None = None, *, try_fixes: bool = True
) -> Verdict:
    """A file that cannot be read gets a verdict too.

    Turn `try_fixes` off if the findings' `fix` is not shown: trying costs more than checking.
    """
    try:
        verdict = judge(loader.open(path, data))
    except LoadError as error:
        game = loader.game_of(path)
        return unchecked(path, game.name if game else None, error, loader.expect(path))
    return with_working_fixes(verdict, loader) if try_fixes else verdict


def with_working_fixes(verdict: Verdict, loader: Loader) -> Verdict:
    """Keep only the fixes that `mapkit fix` would make, and the options that would help."""
    file, findings = verdict.file, verdict.report.findings
    if not findings:
        return verdict
    if not (isinstance(file, MapFile) and any(finding.fix for finding in findings)):
        return tried(verdict)
    from mapkit.tasks.fix import is_from_tiled, reason_to_leave

    if verdict.named_by:
        file = replace(file, guessed=not loader.game_of(file.path or ""))
    return tried(verdict, may_fix=not (is_from_tiled(file) or reason_to_leave(file, loader)))


def validate_companion(
    loader: Loader, file: GameFile | None, data: bytes | None = None, *, try_fixes: bool = True
) -> Verdict | None:
    """The verdict on the file that `file` names, under what it asks of it.

    `data` is used in place of that file's bytes.
    """
    if not isinstance(file, Configuration) or (path := companion_path(file)) is None:
        return None
    if data is None and not os.path.isfile(path):
        return None
    try:
        companion = load_companion(loader, file, path, data)
        verdict = judge(companion)._replace(named_by=file.path)
        if not may_be_shown(file, companion):
            return _without_content(verdict, file)
        return with_working_fixes(verdict, loader) if try_fixes else verdict
    except LoadError as error:
        return unchecked(path, file.game.name, error, loader.expect(path))
    except MapkitError as error:  # its folder's `mapkit.toml` is wrong
        return unchecked(path, file.game.name, LoadError("unreadable", str(error)))


def _without_content(verdict: Verdict, naming: Configuration) -> Verdict:
    """Keep only the first finding's rule, since messages, places and fixes all tell of the text."""
    noun = naming.request.noun
    findings = tuple(
        Finding(
            rule=finding.rule,
            severity=finding.severity,
            message=f"this file is not a {noun}; it lies outside the project, so it is not shown",
            hint=f"make the configuration name the {noun}'s file",
        )
        for finding in verdict.report.findings[:1]
    )
    return Verdict(replace(verdict.report, findings=findings))


def validate_files(
    loader: Loader, paths: Iterable[str], alone: bool = False, *, try_fixes: bool = True
) -> Iterator[Verdict]:
    """Each file's verdict, then its companion's. If `alone`, a broken `mapkit.toml` is raised."""
    for path in paths:
        try:
            verdict = validate_file(loader, path, try_fixes=try_fixes)
        except MapkitError as error:
            if alone:
                raise
            # One folder's wrong `mapkit.toml` must not stop the maps of the others.
            verdict = unchecked(path, None, LoadError("unreadable", str(error)))
        yield verdict
        if companion := validate_companion(loader, verdict.file, try_fixes=try_fixes):
            yield companion._replace(named_by=path)
