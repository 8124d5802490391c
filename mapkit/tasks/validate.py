"""Judge files, and the files that they name."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mapkit.check.findings import Finding
from mapkit.check.verdict import Verdict, judge, unchecked
from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.errors import LoadError, MapkitError
from mapkit.tasks.companions import companion_path, load_companion, may_be_shown
from mapkit.tasks.load import Loader


def validate_file(loader: Loader, path: str, data: bytes | None = None) -> Verdict:
    """A file that cannot be read gets a verdict too."""
    try:
        return judge_file(loader.open(path, data), loader)
    except LoadError as error:
        game = loader.game_of(path)
        return unchecked(path, game.name if game else None, error, loader.expect(path))


def judge_file(file: GameFile, loader: Loader) -> Verdict:
    """No fix is offered for a file that `fix` would leave alone."""
    verdict = judge(file)
    report = verdict.report
    if not any(finding.fix for finding in report.findings):
        return verdict
    from mapkit.tasks.fix import reason_to_leave

    if not reason_to_leave(file, loader.games(file.path)):
        return verdict
    findings = tuple(replace(finding, fix=None) for finding in report.findings)
    return verdict._replace(report=replace(report, findings=findings))


def validate_companion(
    loader: Loader, file: GameFile | None, data: bytes | None = None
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
        verdict = judge(companion)
        return verdict if may_be_shown(file, companion) else _without_content(verdict, file)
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


def validate_files(loader: Loader, paths: Iterable[str], alone: bool = False) -> Iterator[Verdict]:
    """Each file's verdict, then its companion's."""
    for path in paths:
        try:
            verdict = validate_file(loader, path)
        except MapkitError as error:
            if alone:
                raise
            # One folder's wrong `mapkit.toml` must not stop the maps of the others.
            verdict = unchecked(path, None, LoadError("unreadable", str(error)))
        yield verdict
        if companion := validate_companion(loader, verdict.file):
            yield companion._replace(named_by=path)
