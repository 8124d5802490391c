"""Build a `Game` from a declaration."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib import import_module
from zlib import crc32

from mapkit.core.game import Game, Package, Part
from mapkit.core.words import listed, sentence
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.inheritance import inheritance_of
from mapkit.games.declared.tiles import tiles_under
from mapkit.games.roles.tiles import Condition

_SIZE_FOR_BOXES = (10, 9)
_SIZE_FOR_JUMPS = (48, 14)
_AIMS: dict[Condition, str] = {
    "collect-all": "collect everything",
    "cover-goals": "push a box onto every goal",
    "reach-exit": "reach the exit",
}
_NO_WAY_TO_WIN = "has no way to win: none of its tiles is an exit, a goal or to collect"
_PLAYED_IN_REAL_TIME = "is played with jumps in real time, so it has no shortest route"


@lru_cache(maxsize=256)
def game_of(declaration: Declaration) -> Game:
    inherited, win = inheritance_of(declaration), declaration.conditions

    def part(name: str, make: Callable[[Declaration], object] | None = None) -> Part:
        """By default a part is made by a function of its module: `art_for` in `art.py`."""

        def load() -> object:
            maker = make or getattr(import_module(f"{__package__}.{name}"), f"{name}_for")
            return maker(declaration)

        return inherited.unchanged.get(name) or cache(load)

    aims = listed([text for condition, text in _AIMS.items() if condition in win])
    usual_size = _SIZE_FOR_BOXES if "cover-goals" in win else inherited.size
    has_routes = win and not declaration.jump
    return Game(
        name=declaration.name,
        title=declaration.title or declaration.name,
        summary=declaration.summary or sentence(aims or "walk about"),
        origin=partial(game_of, declaration),
        extensions=declaration.extensions,
        tiles=partial(tiles_under, declaration),
        options=inherited.options,
        size=declaration.size or (_SIZE_FOR_JUMPS if declaration.jump else usual_size),
        fixed_size=declaration.size is not None,
        embedded=declaration.storage.embedded,
        fingerprint=_fingerprint(declaration),
        format=part("format", _format),
        rules=part("rules"),
        samples=part("samples"),
        engine=part("engine", _engine),
        art=part("art"),
        generator=part("generator"),
        solver=Package("mapkit.games.roles").part("solver") if has_routes else None,
        editing=part("editing", _editing),
        why_no_solver=_PLAYED_IN_REAL_TIME if win else _NO_WAY_TO_WIN,
    )


def _format(declaration: Declaration) -> object:
    if declaration.storage.embedded:
        from mapkit.games.declared.embedded_format import EmbeddedFormat

        return EmbeddedFormat(declaration, game_of)
    if declaration.has_words:
        from mapkit.games.declared.word_format import DeclaredWordFormat

        return DeclaredWordFormat(declaration, game_of)
    if declaration.reads_sok:
        from mapkit.games.declared.sok_format import SokFormat

        return SokFormat(declaration)
    from mapkit.games.declared.format import DeclaredFormat

    return DeclaredFormat(declaration)


def _engine(declaration: Declaration) -> object:
    from mapkit.games.roles.engine import RoleEngine

    if declaration.jump:
        from mapkit.games.roles.side.engine import SideEngine

        return SideEngine()
    engine = RoleEngine()
    engine.echoes_moves = inheritance_of(declaration).echoes_moves()
    return engine


def _editing(declaration: Declaration) -> object:
    if declaration.jump:
        from mapkit.games.roles.side.shading import JumpShading

        return JumpShading()
    from mapkit.games.roles.dead_box import DeadSquareShading

    return DeadSquareShading()


def _fingerprint(declaration: Declaration) -> str:
    """A checksum of all that decides what a key does. Names, colours and sprites are left out.

    Saved games and best results are stored with it, so for today's tables it must never change.
    """
    entries = declaration.entries
    tiles = sorted(
        (
            entry.symbol,
            sorted(entry.roles),
            entry.heading or "",
            sorted(key.symbol for key in entries if key.name == entry.key and "key" in key.roles),
        )
        for entry in entries
    )
    reading = declaration.short_rows, declaration.other, declaration.header_lines
    facts: tuple[object, ...]
    facts = inheritance_of(declaration).name, sorted(declaration.conditions), reading, tiles
    if stored := {key: value for key, value in declaration.storage._asdict().items() if value}:
        facts = (*facts, stored)
    if any(declaration.movement):
        facts = (*facts, declaration.wrap, declaration.slide, tuple(declaration.jump or ()))
    return f"{crc32(ascii(facts).encode()):08x}"
