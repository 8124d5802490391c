"""The colour of a tile whose table gives none: what its name suggests, or else an unused one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from colorsys import hsv_to_rgb
from itertools import count, cycle

from mapkit.core.tiles import Movement, Role
from mapkit.games.declared.declaration import TileEntry

_RED, _ORANGE, _GOLD, _GREEN = "#e0443e", "#ee7f22", "#f0b01c", "#3aa655"
_BLUE, _PURPLE, _LEAF, _STONE = "#2f8fe8", "#9b4fd8", "#3f8f56", "#8a8f9c"
_WOOD, _STEEL, _EARTH, _BRICK = "#c98a45", "#8fa3bd", "#9a6a3f", "#b9573b"
_ICE = ("#b4e1f5", "#b9efe6", "#c9d3fa")

PAVING = "#e9dfc7"

_PALETTES: dict[Role, tuple[str, ...]] = {
    "floor": (PAVING, "#bfdc9c", "#c9d6e6", "#e6c9a0"),
    "solid": ("#55627e", _LEAF, _STONE, "#a5573f"),
    "goal": ("#2fb457",),
    "exit": ("#b5651d", "#8650e0"),
    "deadly": (_RED, _ORANGE, _PURPLE),
    "door": (_GOLD,),
    "collect": (_GOLD, "#3fc6e8", "#e5347f", _GREEN),
    "key": (_GOLD, _RED, _BLUE, _GREEN, _PURPLE, _ORANGE),
    "push": ("#cf9048", _STEEL),
    "patrol": (_PURPLE, _RED, _GREEN, _ORANGE),
    "player": (_BLUE,),
    "ice": _ICE,
    "one-way": ("#f2c230", "#4fc3a1", "#ee7fc0"),
    "breakable": ("#cf8a5b", "#b3a58c", "#a58ac4"),
    "platform": (_WOOD, _STEEL, _RED),
    "ladder": ("#d9a75e", _STEEL, _GREEN),
}
_FROM_THE_SIDE: dict[Role, tuple[str, ...]] = {
    "floor": ("#c4e6fa", "#aed6f2", "#d9d3f5", "#f5e3c8"),
    "solid": (_EARTH, _STONE, _BRICK, "#55627e"),
}

_COLOUR_WORDS = {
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
}
_THINGS = {
    "water river lake sea": "#4aa3df",
    "tree bush hedge": _LEAF,
    "grass": "#bfdc9c",
    "lava fire flame": _ORANGE,
    "acid": "#8fd12f",
    "boulder rock": _STONE,
    "coin": _GOLD,
}
"""A word for a colour comes before these, so that a silver coin is silver."""
_MATERIALS: dict[Role, dict[str, str]] = {
    "ice": {"snow frost": "#f1f7fc", "oil grease": "#8d86a3", "slime": "#a9dd7a"},
    "breakable": {"dirt earth soil mud": _EARTH, "sand": "#dcb86a", "glass ice window": "#8fd0ea"},
    "platform": {"cloud": "#ffffff", "metal steel": _STEEL},
    "ladder": {"vine ivy beanstalk": _GREEN, "chain": _STEEL, "rope": "#d9b98a"},
    "floor": {"cloud": "#ffffff", "grass plant": _LEAF},
    "solid": {
        "ground dirt earth grass": _EARTH,
        "brick": _BRICK,
        "stone": _STONE,
        "metal steel": _STEEL,
        "box crate": _WOOD,
        "pipe": _GREEN,
        "ice": "#8fd0ea",
    },
}
"""Words that suggest a colour for one role. Those of floor and solid are for a side view."""


def is_called(name: str, words: str) -> bool:
    """Whether one of the words is in the name, also as a plural."""
    typed = re.findall(r"[a-z]+", name.lower())
    return any(word in typed or f"{word}s" in typed for word in words.split())


def usual_colours(entries: Sequence[TileEntry], movement: Movement) -> dict[tuple[str, Role], str]:
    """A colour for each symbol and role. Names of a role differ until its palette runs out."""
    palettes = _PALETTES | (_FROM_THE_SIDE if movement.jump else {})
    if movement.slide:
        palettes["floor"] = _ICE
    colours: dict[tuple[str, Role], str] = {}
    for role in {role for entry in entries for role in entry.roles}:
        words = _suggestions(role, movement)
        # Tiles of one name share a colour, except that each pair of teleports needs its own.
        kinds = {e: e.symbol if role == "teleport" else e.name for e in entries if role in e.roles}
        asked = {kind: _asked_for(entry, entries, words) for entry, kind in kinds.items()}
        if palette := palettes.get(role):
            free: Iterator[str] = cycle([c for c in palette if c not in asked.values()] or palette)
        else:
            free = _hues()
        chosen = {kind: colour or next(free) for kind, colour in asked.items()}
        colours |= {(entry.symbol, role): chosen[kind] for entry, kind in kinds.items()}
    return colours


def _hues() -> Iterator[str]:
    """Bright colours without end. A turn by the golden angle keeps each far from those before."""
    for turn in count():
        channels = hsv_to_rgb((0.78 + 0.382 * turn) % 1, 0.78, 0.92 - 0.2 * (turn // 5 % 2))
        yield "#" + bytes(round(255 * channel) for channel in channels).hex()


def _suggestions(role: Role, movement: Movement) -> Mapping[str, str]:
    """The colours that words suggest for a tile with the role, the strongest first."""
    is_plain_ground = role in ("floor", "solid") and not movement.jump
    materials = {} if is_plain_ground else _MATERIALS.get(role, {})
    return _COLOUR_WORDS | materials | {w: c for w, c in _THINGS.items() if w not in materials}


def _asked_for(
    entry: TileEntry, entries: Sequence[TileEntry], suggestions: Mapping[str, str]
) -> str | None:
    """The colour that a tile's entry gives or its name suggests. A key may take its door's."""
    doors = [door for door in entries if "key" in entry.roles and door.key == entry.name]
    # The name of a tile with several roles may describe either thing, so it is not used.
    sources = [entry, *doors] if len(entry.roles) == 1 else doors
    given = (each.colour for each in sources)
    suggested = (
        colour
        for each in sources
        for words, colour in suggestions.items()
        if is_called(each.name, words)
    )
    return next(filter(None, (*given, *suggested)), None)
