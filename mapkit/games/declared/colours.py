"""The colour of a tile whose table gives none: what its name suggests, or else an unused one."""

import re
from collections.abc import Sequence
from itertools import cycle

from mapkit.core.tiles import Role
from mapkit.games.declared.declaration import TileEntry

_RED, _ORANGE, _GOLD, _GREEN = "#e0443e", "#ee7f22", "#f0b01c", "#3aa655"
_BLUE, _PURPLE, _LEAF, _STONE = "#2f8fe8", "#9b4fd8", "#3f8f56", "#8a8f9c"

PALETTES: dict[Role, tuple[str, ...]] = {
    "floor": ("#e9dfc7", "#bfdc9c", "#c9d6e6", "#e6c9a0"),
    "solid": ("#55627e", _LEAF, _STONE, "#a5573f"),
    "goal": ("#2fb457",),
    "exit": ("#b5651d", "#8650e0"),
    "deadly": (_RED, _ORANGE, _PURPLE),
    "door": (_GOLD,),
    "collect": (_GOLD, "#3fc6e8", "#e5347f", _GREEN),
    "key": (_GOLD, _RED, _BLUE, _GREEN, _PURPLE, _ORANGE),
    "push": ("#cf9048", "#8fa3bd"),
    "patrol": (_PURPLE, _RED, _GREEN, _ORANGE),
    "player": (_BLUE,),
}

_SUGGESTED = {
    "red ruby": _RED,
    "orange": _ORANGE,
    "yellow gold golden": _GOLD,
    "green emerald": _GREEN,
    "cyan": "#3fc6e8",
    "blue sapphire": _BLUE,
    "purple violet": _PURPLE,
    "pink": "#ee7fc0",
    "brown bronze copper": "#b5651d",
    "white": "#f4f4f0",
    "grey gray silver iron": "#aab2c5",
    "black": "#3a3d4a",
    "water river lake sea": "#4aa3df",
    "tree bush hedge": _LEAF,
    "grass": "#bfdc9c",
    "lava fire flame": _ORANGE,
    "acid": "#8fd12f",
    "boulder rock": _STONE,
    "coin": _GOLD,
}
"""Colours come before things, so that a silver coin is silver."""


def is_called(name: str, words: str) -> bool:
    """Whether one of the words is in the name, also as a plural."""
    typed = re.findall(r"[a-z]+", name.lower())
    return any(word in typed or f"{word}s" in typed for word in words.split())


def usual_colours(entries: Sequence[TileEntry]) -> dict[tuple[str, Role], str]:
    """A colour for each tile name and role. Names of a role differ until its palette runs out."""
    colours: dict[tuple[str, Role], str] = {}
    for role, palette in PALETTES.items():
        asked = {e.name: _asked_for(e, entries) for e in entries if role in e.roles}
        free = cycle([colour for colour in palette if colour not in asked.values()] or palette)
        colours |= {(name, role): colour or next(free) for name, colour in asked.items()}
    return colours


def _asked_for(entry: TileEntry, entries: Sequence[TileEntry]) -> str | None:
    """The colour that a tile's entry gives or its name suggests. A key may take its door's."""
    doors = [door for door in entries if "key" in entry.roles and door.key == entry.name]
    # The name of a tile with several roles may describe either thing, so it is not used.
    sources = [entry, *doors] if len(entry.roles) == 1 else doors
    given = (each.colour for each in sources)
    suggested = (
        colour
        for each in sources
        for words, colour in _SUGGESTED.items()
        if is_called(each.name, words)
    )
    return next(filter(None, (*given, *suggested)), None)
