"""A declaration as a game. What a table leaves as it is in a built-in game stays that game's."""

from functools import cache, lru_cache, partial
from importlib import import_module
from zlib import crc32

from mapkit.core.game import Game, Part
from mapkit.core.words import listed, sentence
from mapkit.games.declared.declaration import ROLES_TO_WIN, Condition, Declaration
from mapkit.games.declared.tiles import entries_of, tiles_under

_USUAL_SIZE = (15, 11)
_SIZE_FOR_BOXES = (10, 9)
_AIMS: dict[Condition, str] = {
    "collect-all": "collect everything",
    "cover-goals": "push a box onto every goal",
    "reach-exit": "reach the exit",
}


@lru_cache(maxsize=256)
def game_of(declaration: Declaration) -> Game:
    def own(module: str) -> Part:
        return cache(
            lambda: getattr(import_module(f"{__package__}.{module}"), f"{module}_for")(declaration)
        )

    base, win = declaration.base, conditions(declaration)
    # The built-in game, if this one is played exactly as it is.
    same = base if plays_as_base(declaration) else None
    size = _SIZE_FOR_BOXES if "cover-goals" in win else base.size if base else _USUAL_SIZE
    return Game(
        name=declaration.name,
        title=declaration.title or declaration.name,
        summary=declaration.summary or aim(win),
        origin=partial(game_of, declaration),
        extensions=declaration.extensions,
        tiles=partial(tiles_under, declaration),
        options=base.options if base else (),
        size=declaration.size or size,
        fixed_size=declaration.size is not None,
        fingerprint=_fingerprint(declaration, win),
        format=base.format if base and reads_as_base(declaration) else own("format"),
        rules=own("rules"),
        samples=own("samples"),
        engine=same.engine if same else own("engine"),
        art=same.art if same else own("art"),
        generator=own("generator"),
        solver=same.solver if same else own("solver") if win else None,
        editing=own("editing"),
        why_no_solver="has no way to win: none of its tiles is an exit, a goal or to collect",
    )


def aim(win: tuple[Condition, ...]) -> str:
    return sentence(listed([text for way, text in _AIMS.items() if way in win]) or "walk about")


def plays_as_base(declaration: Declaration) -> bool:
    win = declaration.win
    usual = conditions(declaration._replace(win=None))
    return bool(declaration.base) and not declaration.tiles and set(win or usual) == set(usual)


def reads_as_base(declaration: Declaration) -> bool:
    """A built-in game's reader takes spaces, commas and semicolons for slips."""
    return bool(declaration.base) and not (
        declaration.short_rows
        or declaration.other
        or declaration.comment
        or declaration.header_lines
        or declaration.several_levels
        or any(entry.symbol in " ,;" for entry in declaration.tiles)
    )


def conditions(declaration: Declaration) -> tuple[Condition, ...]:
    roles = {role for entry in entries_of(declaration) for role in entry.roles}
    return declaration.win or tuple(way for way, role in ROLES_TO_WIN.items() if role in roles)


def _fingerprint(declaration: Declaration, win: tuple[Condition, ...]) -> str:
    """Of what a saved game's keys would do. Names, colours and sprites may change freely."""
    entries = entries_of(declaration)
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
    facts = declaration.base and declaration.base.name, sorted(win), reading, tiles
    return f"{crc32(ascii(facts).encode()):08x}"
