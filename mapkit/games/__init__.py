"""The built-in games: each package here but `roles` defines `GAME`, or several as `GAMES`."""

import pkgutil
from functools import cache, partial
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


def _packages() -> list[str]:
    found = {module.name for module in pkgutil.iter_modules(__path__) if module.ispkg}
    return [_DEFAULT, *sorted(found - {_DEFAULT, _SHARED_CODE, _READ_FROM_TOML}), _READ_FROM_TOML]


BUILT_IN = Registry([partial(_games_in, package) for package in _packages()])
