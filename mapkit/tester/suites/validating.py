"""What a case expects, as the validator sees it."""

from collections.abc import Collection
from dataclasses import replace

from mapkit.check.checker import check
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.formats.level_io import read_level
from mapkit.tester.cases import Case


def as_validated(case: Case, game: Game, options: Options, ignore: Collection[str] = ()) -> Case:
    """A file with an error must be refused, and one with a warning may be."""
    level = read_level(case.data or b"", game, options, case.filename or None)
    # The line ends are the program's own choice.
    faults = check(level, {"line-endings", *ignore})
    if errors := [fault for fault in faults if fault.is_error]:
        return replace(case, expect="reject", why=errors[0].message)
    return replace(case, expect="either", why=faults[0].message) if faults else case
