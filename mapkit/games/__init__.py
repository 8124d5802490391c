"""The built-in games: each package in this folder defines `GAME`, or several as `GAMES`."""

import pkgutil
from functools import cache, partial
from importlib import import_module

from mapkit.core.game import Game
from mapkit.core.registry import Registry

_DEFAULT = "so_long"
_READ_FROM_TOML = "declared"  # last, so that finding another game never waits for a parser


@cache
def _games_in(package: str) -> tuple[Game, ...]:
    module = import_module(f"{__name__}.{package}")
    return tuple(module.GAMES) if hasattr(module, "GAMES") else (module.GAME,)


def _packages() -> list[str]:
    names = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return sorted(names, key=lambda name: (name != _DEFAULT, name == _READ_FROM_TOML, name))


BUILT_IN = Registry([partial(_games_in, package) for package in _packages()])
