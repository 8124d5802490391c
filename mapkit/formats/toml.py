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


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put a file or a key before the message of any mistake."""
    try:
        yield
    except (MapkitError, ValueError, RecursionError) as error:
        raise MapkitError(f"{visible(place)}: {error}") from None
