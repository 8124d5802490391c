"""Typed access to a game's parts. A part that a job needs and the game lacks is a MapkitError."""

from typing import TYPE_CHECKING, Any, cast

from mapkit.core.configuration import Configurations
from mapkit.core.errors import MapkitError
from mapkit.core.format import Format
from mapkit.core.game import Game, Part
from mapkit.core.rule import Rule, Rulebook, Samples

if TYPE_CHECKING:  # checking a map needs none of these, and starts sooner without them
    from mapkit.core.art import Art
    from mapkit.core.editing import Editing
    from mapkit.core.engine import Engine
    from mapkit.core.generator import Converter, Generator
    from mapkit.core.solver import Solver
    from mapkit.core.thin_walls import ThinWalls


def _load(game: Game, part: Part | None, lack: str) -> object:
    if part is None:
        raise MapkitError(f"{game.title} {lack}")
    return part()


def format_of(game: Game) -> Format:
    return cast(Format, game.format())


def rules_of(game: Game) -> Rulebook:
    return cast(Rulebook, game.rules())


def configurations_of(game: Game) -> Configurations:
    return cast(Configurations, _load(game, game.configurations, "has no configuration files"))


def all_rules(game: Game) -> list[Rule[Any]]:
    """The rules for the game's levels, and for its configurations if it has any."""
    for_configurations = configurations_of(game).rules if game.configurations else ()
    return [*for_configurations, *rules_of(game).rules]


def thin_walls_of(game: Game) -> "ThinWalls | None":
    return cast("ThinWalls", game.thin_walls()) if game.thin_walls else None


def samples_of(game: Game) -> Samples:
    return cast(Samples, _load(game, game.samples, "has no examples"))


def engine_of(game: Game) -> "Engine[Any]":
    return cast("Engine[Any]", _load(game, game.engine, "cannot be played in mapkit"))


def generator_of(game: Game) -> "Generator":
    return cast("Generator", _load(game, game.generator, "has no generator of levels"))


def solver_of(game: Game) -> "Solver[Any]":
    return cast("Solver[Any]", _load(game, game.solver, game.why_no_solver))


def converter_of(game: Game) -> "Converter":
    return cast("Converter", _load(game, game.converter, "takes no levels of other games"))


def art_of(game: Game) -> "Art":
    """A game with no art is drawn plainly, from the colours and symbols of its tiles."""
    from mapkit.core.art import NO_ART

    return cast("Art", game.art()) if game.art else NO_ART


def editing_of(game: Game) -> "Editing":
    from mapkit.core.editing import Editing

    return cast(Editing, game.editing()) if game.editing else Editing()
