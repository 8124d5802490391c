"""Reading TOML, and saying where in it a mistake is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible


def parse_toml(string: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    return tomllib.loads(string)


class BlamedError(MapkitError):
    """A mistake, with the file and the keys that lead to it, outermost first."""

    def __init__(self, places: tuple[str, ...], cause: str) -> None:
        super().__init__(places, cause)
        self.places, self.cause = places, cause

    def __str__(self) -> str:
        return ": ".join([*map(visible, self.places), self.cause])


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put a file or a key before the message of any mistake."""
    try:
        yield
    except BlamedError as error:
        raise BlamedError((place, *error.places), error.cause) from None
    except (MapkitError, ValueError, RecursionError) as error:
        raise BlamedError((place,), str(error)) from None
