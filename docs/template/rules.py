"""Dash's rules: one of its own, and some that games share."""

from collections.abc import Iterator

from mapkit.check.rules import pieces, shape
from mapkit.check.rules.unknown_tiles import unknown_tile
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, Rule, Rulebook

from .format import USUAL_HEADER, allowed_moves


def _bad_header(level: Level) -> Iterator[Fault]:
    if allowed_moves(level.header) is None:
        yield Fault(
            "the first line does not say how many moves are allowed",
            f"write '{USUAL_HEADER}'",
            positions=[(1, 1)],
            repair=lambda level: [Fix(level.with_header(USUAL_HEADER), "wrote the first line")],
        )


RULES = Rulebook(
    [
        Rule("bad-header", "The first line is not `moves N`.", _bad_header, title="Bad header"),
        unknown_tile(),
        shape.TOO_SMALL,
        shape.OPEN_BORDER,
        pieces.missing_piece(),
        pieces.EXTRA_PIECE,
    ]
)
