"""Check, mend, solve, generate and draw maps for so_long and other grid games.

The names in `__all__` are the public API. Everything else in the package is internal.
"""

from typing import TYPE_CHECKING

__version__ = "0.3.0"

__all__ = [
    "Finding",
    "Fixed",
    "LoadError",
    "Map",
    "MapkitError",
    "Report",
    "Solution",
    "export",
    "fix",
    "generate",
    "load",
    "loads",
    "solve",
    "validate",
]

if TYPE_CHECKING:
    from mapkit.api import (
        Finding,
        Fixed,
        LoadError,
        Map,
        MapkitError,
        Report,
        Solution,
        export,
        fix,
        generate,
        load,
        loads,
        solve,
        validate,
    )
else:

    def __getattr__(name: str) -> object:
        # Importing the API only when it is asked for keeps it out of each command's start-up.
        if name not in __all__:
            raise AttributeError(f"module 'mapkit' has no attribute {name!r}")
        from mapkit import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
