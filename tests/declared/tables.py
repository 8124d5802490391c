"""Tables and helpers that the tests of declared games share."""

from pathlib import Path

import mapkit
from mapkit.config.own_games import OwnGames
from mapkit.core.parts import engine_of
from mapkit.formats.level_io import read_level
from mapkit.formats.toml import parse_toml
from mapkit.games import BUILT_IN
from tests.support import text_of

TILES = """
"#" = { name = "wall", is = "solid" }
"." = { name = "floor", is = "floor" }
"@" = { name = "hero", is = "player" }
"""
PIECES = {
    "$": '{ name = "gold", is = "collect" }',
    ">": '{ name = "stairs", is = "exit" }',
    "k": '{ name = "key", is = "key" }',
    "D": '{ name = "gate", is = "door", key = "key" }',
    "r": '{ name = "red key", is = "key" }',
    "R": '{ name = "red gate", is = "door", key = "red key" }',
    "^": '{ name = "spikes", is = "deadly" }',
    "b": '{ name = "bat", is = "patrol", heading = "right" }',
    "v": '{ name = "bat", is = "patrol", heading = "down" }',
    "B": '{ name = "box", is = "push" }',
    "o": '{ name = "goal", is = "goal" }',
    "*": '{ name = "box on goal", is = ["goal", "push"] }',
    "+": '{ name = "hero on goal", is = ["goal", "player"] }',
    "%": '{ name = "gold on goal", is = ["goal", "collect"] }',
}


def toml(pieces="$>", keys="", tiles=""):
    """The game `own`, with walls, floor, a hero and those of `PIECES`."""
    lines = "".join(f'"{symbol}" = {PIECES[symbol]}\n' for symbol in pieces)
    return f'[games.own]\nextension = ".own"\n{keys}\n[games.own.tiles]{TILES}{lines}{tiles}\n'


def game_from(text, name="own"):
    return OwnGames(BUILT_IN).plus(parse_toml(text)["games"], "").registry().named(name)


def level_from(text, rows, **options):
    game = game_from(text)
    return read_level(text_of(rows).encode(), game, game.configure(options))


def stored(text, rows, name="map.own"):
    """The path of a map beside that mapkit.toml."""
    Path("mapkit.toml").write_text(text, "utf-8")
    Path(name).write_bytes(text_of(rows).encode())
    return name


def findings(text, rows, name="map.own", **given):
    report = mapkit.validate(stored(text, rows, name), **given)
    return [(finding.rule, finding.line, finding.column) for finding in report.findings]


def played(level, keys):
    engine = engine_of(level.game)
    state = engine.start(level, 0)
    for key in keys:
        state = engine.step(state, key)
    return state
