"""What a table gets from the built-in game that it is `like`, worked out once.

A table that is like no built-in game gets an empty `Inheritance`, so no other file tells the two
cases apart.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from mapkit.core.game import Game, Part
from mapkit.core.options import Option, Options
from mapkit.core.parts import engine_of, rules_of
from mapkit.core.rule import Rulebook
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.start import START, start_options
from mapkit.games.roles.tiles import RoleTiles

_NEVER_IN_THE_WAY = {"floor", "patrol", "push", "goal", "key"}
"""The roles that a check of reach treats as floor."""


class Inheritance(NamedTuple):
    name: str | None = None
    options: Sequence[Option] = ()
    size: tuple[int, int] = (15, 11)
    tiles: Callable[[Options], RoleTiles | None] = lambda options: None
    rules: Callable[[], Rulebook] = lambda: Rulebook([])
    echoes_moves: Callable[[], bool] = lambda: False
    art: Part | None = None
    generator: Part | None = None
    """The parent's generator, if the table's pieces can simply be added to its levels."""
    keeps_reach: bool = False
    """Whether the parent's check of what can be reached is still right for this game."""
    unchanged: Mapping[str, Part | None] = {}
    """By name, the parts that the table does not affect, which are used as they are."""


def can_be_parent(game: Game) -> bool:
    """Whether a table can be `like` a game that is written in Python."""
    return not game.fingerprint and isinstance(game.tiles(game.configure()), RoleTiles)


@lru_cache(maxsize=256)
def inheritance_of(declaration: Declaration) -> Inheritance:
    if (parent := declaration.parent) is None:
        has_player = "player" in declaration.roles
        return Inheritance(options=start_options(declaration) if has_player else (START,))
    tiles = cast(Callable[[Options], RoleTiles], parent.tiles)
    win, parent_win = set(declaration.conditions), set(tiles(parent.configure()).win)
    moves_alike = not any(declaration.movement)
    keeps_reach = (
        moves_alike and win - {"cover-goals"} == parent_win and not _adds_obstacles(declaration)
    )
    unchanged: dict[str, Part | None] = {}
    if moves_alike and win == parent_win and not declaration.tiles:
        unchanged |= {"engine": parent.engine, "art": parent.art, "generator": parent.generator}
    if not _changes_reading(declaration):
        unchanged["format"] = parent.format
    return Inheritance(
        name=parent.name,
        options=parent.options,
        size=parent.size,
        tiles=tiles,
        rules=lambda: rules_of(parent),
        echoes_moves=lambda: engine_of(parent).echoes_moves,
        art=parent.art,
        generator=parent.generator if keeps_reach and win == parent_win else None,
        keeps_reach=keeps_reach,
        unchanged=unchanged,
    )


def _adds_obstacles(declaration: Declaration) -> bool:
    """Whether the table gives a parent's tile another role, or adds one that affects reach."""
    roles = {entry.symbol: entry.roles for entry in declaration.parent_tiles}
    return any(
        entry.roles != roles[entry.symbol]
        if entry.symbol in roles
        else not _NEVER_IN_THE_WAY.issuperset(entry.roles)
        for entry in declaration.tiles
    )


def _changes_reading(declaration: Declaration) -> bool:
    return bool(
        declaration.short_rows
        or declaration.other
        or declaration.comment
        or declaration.header_lines
        or declaration.several_levels
        or any(declaration.storage)
        or declaration.has_words
        or any(entry.numbers for entry in declaration.tiles)
        # The parent's reader takes these characters for typing slips.
        or any(entry.symbol in " ,;" for entry in declaration.tiles)
    )
