"""The built-in games: each package here but `roles` defines `GAME`, or several as `GAMES`."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from mapkit.core.game import Game
from mapkit.core.registry import Registry

_DEFAULT = "so_long"
_SHARED_CODE = "roles"
_READ_FROM_TOML = "declared"  # last, so that finding another game never waits for a parser


@cache
def _games_in(package: str) -> tuple[Game, ...]:
    module = import_module(f"{__name__}.{package}")
    return tuple(module.GAMES) if hasattr(module, "GAMES") else (module.GAME,)


@cache
def _other_packages() -> list[str]:
    import pkgutil

    found = {module.name for module in pkgutil.iter_modules(__path__) if module.ispkg}
    return [*sorted(found - {_DEFAULT, _SHARED_CODE, _READ_FROM_TOML}), _READ_FROM_TOML]


def _games() -> Iterator[Game]:
    """The games, each imported when it is reached. The default one needs no look at the folder."""
    yield from _games_in(_DEFAULT)
    for package in _other_packages():
        yield from _games_in(package)


BUILT_IN = Registry([_games])
