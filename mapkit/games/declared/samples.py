"""Examples for `mapkit rules`, typed in the game's own symbols."""

from contextlib import suppress

from mapkit.core.errors import MapkitError
from mapkit.core.parts import rules_of
from mapkit.core.rule import Sample, Samples
from mapkit.core.tiles import Role
from mapkit.formats.cells import grid_of_codes
from mapkit.formats.level_io import blank_level, level_text, read_level
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.game import game_of
from mapkit.games.declared.tiles import usual_tiles

_ROLES: dict[str, Role] = {
    "#": "solid",
    " ": "floor",
    "P": "player",
    "C": "collect",
    "E": "exit",
    "B": "push",
    "G": "goal",
}
"""The role that each character of a sketch stands for. One that the game lacks becomes floor."""

_GOOD = "########/#P B G #/# #  # #/#C    E#/########"
_BAD = {
    "empty-file": "",
    "blank-line": "########/#P B G #//# #  # #/#C    E#/########",
    "whitespace": "########/#P B G #\t/# #  # #/#C    E#/########",
    "not-rectangular": "########/#P B G #/# #  # #/#C    E#/#######",
    "unknown-tile": "########/#P B G #/# #? # #/#C    E#/########",
    "too-small": "########/#PB GCE#",
    "open-border": "### ####/#P B G #/# #  # #/#C    E#/########",
    "open-map": "#### ###/#P B G #/# #  # #/#C    E#/########",
    "missing-piece": "########/#  B G #/# #  # #/#C    E#/########",
    "extra-piece": "########/#P B G #/# #P # #/#C    E#/########",
    "unreachable": "########/#P B G #/## # ###/#C#  #E#/########",
    "goal-count": "########/#P B G #/# #G # #/#C    E#/########",
    "dead-box": "########/#P   GB#/# #  # #/#C    E#/########",
    "unwinnable": "########/#PBB GG#/# ######/#C    E#/########",
    "nothing-to-do": "########/#P     #/# #  # #/#      #/########",
}


def samples_for(declaration: Declaration) -> Samples:
    """Keep the sketches that still raise their own rule first, given the table's limits."""
    game, tiles = game_of(declaration), usual_tiles(declaration)
    stray = next((char for char in "?x!~" if not tiles.is_tile(char)), "\N{SECTION SIGN}")
    chosen = {mark: tiles.having([role]) or tiles.floor for mark, role in _ROLES.items()}
    symbols = {mark: tile.symbol for mark, tile in chosen.items()} | {"?": stray, "\t": "\t"}
    blank = blank_level(game, game.configure())

    def sample(sketch: str) -> Sample:
        if any(declaration.storage):  # the format writes the level, so it cannot be mistyped
            rows = [
                bytes(chosen.get(m, tiles.floor).code for m in row) for row in sketch.split("/")
            ]
            grid = grid_of_codes([row.decode("latin-1") for row in rows], tiles.filler.code)
            return Sample(sketch and level_text(blank.edited(grid)))
        rows_typed = sketch.translate(str.maketrans(symbols | {"/": "\n"}))
        return Sample(sketch and "\n" * declaration.header_lines + rows_typed + "\n")

    def first_rule(sample: Sample) -> str | None:
        with suppress(MapkitError):
            level = read_level(sample.text.encode(), game, game.configure())
            return next((rule.name for rule in rules_of(game).rules if rule.faults(level)), None)
        return None

    good = sample(_GOOD)
    sketches = _BAD | {"out-of-reach": _ledge(declaration.jump.up + 1 if declaration.jump else 1)}
    bad = {} if first_rule(good) else {name: sample(sketch) for name, sketch in sketches.items()}
    return Samples(good, {name: one for name, one in bad.items() if first_rule(one) == name})


def _ledge(height: int) -> str:
    return "/".join(["########", "#    CE#", *["#   ####"] * (height - 1), "#P  ####", "########"])
